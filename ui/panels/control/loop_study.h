#pragma once

#include "core/analysis/control/loop_design.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// What a pane of the Control tab can show. The first three come from the run.
enum class LoopView {
    Inputs,
    Tracking,
    EstimateError,
    Gains,
    LoopGain,
    LoopPhase,
    Nyquist,
    RootLocus,
    Step,
    Disturbance
};

struct StudyRequest {
    Setup setup;
    Controller wanted;
    std::optional<std::size_t> movedState; ///< Of the set point; the others may give way to it.
    bool replacesRunning = false;
    std::array<LoopView, 2> views{};
    bool inDecibels = false;
};

/// A design, and the analysis of the loop that runs or else of that design.
struct LoopStudy {
    std::optional<LoopDesign> design;
    std::string refusal; ///< Why there is no design, or no analysis.
    Setup shown;         ///< With no controller where there is nothing to show.
    Chart poles;
    std::array<std::optional<Chart>, 2> charts; ///< For the views that need no run.
    std::string verdict;
    bool isUnstable = false;
    bool hasThinMargins = false;
    bool isDoubtful = false;
    /// The equilibrium of a stable loop, if a nonlinear model or a limit confines that verdict to its
    /// vicinity.
    std::optional<std::vector<double>> stableNear;
    std::vector<std::string> caveats;
};

bool hasLimits(const Controller& controller);

LoopStudy studyLoop(const StudyRequest& request, const Progress& progress = {});

} // namespace oscilla::ui
