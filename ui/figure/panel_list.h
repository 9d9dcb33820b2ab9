#pragma once

#include "ui/figure/chart_catalogue.h"
#include "ui/figure/figure.h"

namespace oscilla::ui {

/// Panels by name, as --chart gives them: "scene" or a kind's id, with arguments after colons.
class PanelList {
public:
    /// Throws InputError for an unknown name, for none, and for too many.
    explicit PanelList(const std::vector<std::string>& names, Arguments options = {});

    static std::vector<std::string> knownIds();
    static bool isScene(const std::string& name) { return name == "scene" || name.starts_with("scene:"); }
    /// The names that an experiment asks for, or else the usual three.
    static std::vector<std::string> defaultNames(const Experiment& experiment);

    /// Whether one of the charts reads this option.
    bool reads(const std::string& option) const;
    bool needsRun() const;
    /// The experiment, with the true solution turned on if a chart needs it. It is the one that make() shows.
    Experiment prepared(Experiment experiment);

    /// Makes the panels that may fit values, and returns the setup with those, if any were fitted.
    std::optional<Setup> makeFits(const Setup& setup, const Progress& progress = {});
    /// Makes the panels that are not made yet. `last` is the frame at the end of the run, or null if no panel
    /// needs the run.
    void make(const Setup& setup, const FramePtr& last, const Progress& progress = {});
    /// The panels as made; or, given an earlier frame, with those that show the run taken back to it.
    std::vector<Panel> panels(const FramePtr& earlier = nullptr) const;
    /// What the user should be told about the panels as made.
    std::vector<std::string> notes() const;
    /// The user's words, and the settings behind the panels as made.
    RichText caption(const QString& words, const Experiment& experiment) const;

private:
    struct Entry {
        const ChartKind* kind = nullptr; ///< Null for the scene.
        ChartSpec spec;
        ArrowChoice arrows; ///< Of the scene.
        std::vector<Chart> charts;
        ChartRemarks remarks;
        bool isFitted = false;

        bool showsRun() const { return !kind || kind->needs != ChartKind::Needs::Setup; }
    };

    std::vector<Chart> chartsOf(const Entry& entry, const Setup& setup, const Frame* frame,
                                const Progress& progress, ChartRemarks* remarks = nullptr) const;

    std::vector<Entry> entries_;
    Arguments options_;
    FramePtr last_;
    std::optional<Experiment> experiment_;
};

/// The frame with its charts' time axis set to show all of a run that ends at `end`.
FramePtr showingWholeRun(Frame frame, double end);

} // namespace oscilla::ui
