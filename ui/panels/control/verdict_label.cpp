#include "ui/panels/control/verdict_label.h"

#include "ui/panels/analysis/panel_parts.h"

#include <numbers>

namespace oscilla::ui {
namespace {

/// The largest error of a state, where 1 is far: a radian for a wrapped angle, and otherwise twice the range
/// of its slider. It is 0 under a law or a reference, which may lead far away on purpose.
double strayOf(const Frame& frame, const std::vector<double>& rest) {
    const Loop& loop = frame.setup.controller->loop;
    double stray = 0;
    for (std::size_t i = 0; loop.laws.empty() && loop.references.empty() && i < rest.size(); ++i) {
        const State& state = frame.setup.model->states[i];
        const double error = frame.lanes.front().state[i] - rest[i];
        if (std::ranges::count(loop.wrapped, state.name) > 0)
            stray = std::max(stray, std::abs(std::remainder(error, 2 * std::numbers::pi)));
        else if (state.min && state.max)
            stray = std::max(stray, std::abs(error) / (2 * (*state.max - *state.min)));
    }
    return stray;
}

} // namespace

void VerdictLabel::showStudy(const LoopStudy& study, bool isOpen) {
    verdict_ =
        asSentence(withMinusSigns((isOpen && !study.verdict.empty() ? "once closed: " : "") + study.verdict));
    role_ = study.isUnstable       ? Ink::Role::Danger
            : study.hasThinMargins ? Ink::Role::Warning
                                   : Ink::Role::Text;
    stableNear_ = study.stableNear;
    model_ = study.shown.model;
}

void VerdictLabel::showRun(const Frame& frame) {
    const bool isWatched = stableNear_ && frame.setup.controller && frame.setup.model == model_;
    const double stray = isWatched ? strayOf(frame, *stableNear_) : 0;
    if (stray > 1)
        strayedRun_ = frame.run;
    else if (stray < 0.25)
        strayedRun_.reset();
    const bool hasFailed = isWatched && frame.lanes.front().hasFailed();
    if (!hasFailed && strayedRun_ != frame.run)
        return setNote(verdict_, role_);
    // Without edits, a restart would only repeat this run.
    const QString advice = !frame.edits.empty() ? QString("Press “%1”.").arg(restartClosedText)
                           : hasFailed          ? "Start nearer to it, or try a smaller dt."
                                                : "If so, start nearer to it.";
    setNote((hasFailed ? "The run has blown up: the loop is stable only near the set point. "
                       : "The state may be too far from the set point for the loop to catch it. ") +
                advice,
            hasFailed ? Ink::Role::Danger : Ink::Role::Warning);
}

} // namespace oscilla::ui
