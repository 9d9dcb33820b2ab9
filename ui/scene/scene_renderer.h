#pragma once

#include "ui/scene/contact_signs.h"
#include "ui/scene/lane_rows.h"
#include "ui/scene/motion_arrows.h"
#include "ui/scene/neighbours.h"
#include "ui/scene/scene_options.h"

namespace oscilla::ui {

/// Where a frame's scene lies on the page, and at what scales.
struct SceneLayout {
    QRectF area;
    Viewport view; ///< Of all lanes, unless they have rows.
    std::optional<LaneRows> rows;
    std::vector<double> arrowScales;
    std::vector<Footnote> footnotes;

    const Viewport& viewOf(std::size_t lane) const { return rows ? rows->row(lane) : view; }
};

/// A body to draw more boldly, as it is under the pointer.
struct Highlight {
    std::size_t shape = 0;
    std::size_t lane = 0;
};

/// Paints the frames of one model, to the screen or to a file.
class SceneRenderer {
public:
    explicit SceneRenderer(const ModelPtr& model);

    SceneOptions options;

    /// The evaluator, with the frame's parameters.
    SceneEvaluator& evaluatorFor(const Frame& frame);
    const Neighbours& neighbours() const { return neighbours_; }
    /// The lanes whose motion the view should hold. There is at least one.
    std::vector<std::size_t> fittedLanes(const Frame& frame) const;
    /// Scales for the chosen arrows that hold the frame's last `seconds`.
    std::vector<double> arrowScalesFor(const Frame& frame, double seconds);

    /// Fits `extent` into the part of the area that keys and footnotes leave free.
    SceneLayout fit(const Frame& frame, Extent extent, std::vector<double> arrowScales, const QRectF& area,
                    const Theme& theme);
    void paint(QPainter& painter, const Frame& frame, const SceneLayout& layout, const Theme& theme,
               std::optional<Highlight> highlight = {});

private:
    struct Sheet;

    bool wantsRows(const Frame& frame) const;
    /// Null while none are chosen.
    MotionArrows* arrowsFor(const Frame& frame);
    /// Both return whether bodies have met in a lane that is drawn in full.
    bool paintOverlaid(const Sheet& sheet);
    bool paintInRows(const Sheet& sheet);
    /// Whether a lane's bodies have met lately. The whole of that time is looked through only now and then.
    bool haveMet(const Frame& frame, std::size_t lane);

    struct Meeting {
        std::uint64_t run = 0;
        double lookedAt = INFINITY;
        bool haveMet = false;
    };

    SceneEvaluator evaluator_;
    Neighbours neighbours_;
    ContactSigns signs_;
    bool isOneTrack_;
    LabelCache labels_;
    std::vector<std::size_t> order_;
    std::optional<MotionArrows> arrows_;
    std::map<std::size_t, Meeting> meetings_; ///< By lane.
};

} // namespace oscilla::ui
