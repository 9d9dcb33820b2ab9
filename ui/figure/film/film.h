#pragma once

#include "ui/figure/figure_layout.h"
#include "ui/figure/panel_list.h"

// A film is made in three steps, since only the UI thread may draw axes: rehearse() and Film::write() are
// slow and may run anywhere, and the Film between them is made on the UI thread.
namespace oscilla::ui {

struct FilmScript {
    static constexpr Range frameRates{1, 120};
    static constexpr std::size_t mostFrames = 100000;

    Experiment experiment;
    PanelList panels{{"scene"}};
    FigureStyle style;
    RichText caption;
    double framesPerSecond = 25;
    double speed = 1; ///< Simulated seconds for each one of film.
    double start = 0;

    /// The simulated time of each frame. Throws InputError if there would be none or too many.
    std::vector<double> frameTimes() const;
};

/// The script after one run through, which tells how far everything moves.
struct Rehearsal {
    FilmScript script;
    std::vector<FramePtr> samples; ///< A few moments, ending with the last.
};

Rehearsal rehearse(FilmScript script, const Progress& progress = {});

class Film {
public:
    explicit Film(Rehearsal rehearsal);

    const Frame& lastFrame() const { return *rehearsal_.samples.back(); }
    QImage imageAt(const FramePtr& frame) const;
    /// See makeEncoder() for the name. Throws InputError or Cancelled.
    void write(const std::filesystem::path& path, const Progress& progress = {}) const;

private:
    Rehearsal rehearsal_;
    FigureLayout layout_;
    QImage backdrop_;
};

} // namespace oscilla::ui
