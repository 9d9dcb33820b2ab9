#include "ui/panels/control/loop_study.h"

#include "core/analysis/control/loop_report.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "ui/figure/control/loop_charts.h"

namespace oscilla::ui {
namespace {

std::optional<Chart> chartOfView(LoopView view, const StudyRequest& request, const Setup& setup,
                                 const LinearLoop& loop, const LoopResponse& response,
                                 const Progress& progress) {
    switch (view) {
    case LoopView::LoopGain: return loopGainChart(response, FrequencyUnit::chosen(), request.inDecibels);
    case LoopView::LoopPhase: return loopPhaseChart(response, FrequencyUnit::chosen());
    case LoopView::Nyquist: return nyquistChart(response);
    case LoopView::RootLocus: return rootLocusChart(loop, progress);
    case LoopView::Step: return referenceStepChart(referenceStep(setup, {}, progress), *setup.model);
    case LoopView::Disturbance:
        return disturbanceChart(disturbanceStep(setup, {}, {}, progress), *setup.model);
    default: return std::nullopt;
    }
}

/// Under 3 dB of gain either way, or under 30° of phase.
bool areThin(const Margins& margins) {
    return (margins.gain && std::abs(20 * std::log10(margins.gain->value)) < 3) ||
           (margins.phase && std::abs(margins.phase->value) < 30);
}

void analyseShown(LoopStudy& study, const StudyRequest& request, const Progress& progress) {
    const LinearLoop loop(study.shown);
    const LoopResponse response = loopResponseOf(loop);
    const Controller& controller = *study.shown.controller;
    const bool isDesign = study.design && study.design->controller == controller;
    study.poles = withLoopRemarks(
        closedLoopChart(loop, isDesign ? study.design->observerPoles : std::vector<Complex>()), loop);
    for (std::size_t k = 0; k < request.views.size(); ++k)
        if (auto chart = chartOfView(request.views[k], request, study.shown, loop, response, progress))
            study.charts[k] = withLoopRemarks(std::move(*chart), loop);
    study.caveats = loopCaveats(study.shown, loop);
    study.isDoubtful = !loop.doubt().empty();
    if (study.isDoubtful)
        return;
    study.isUnstable = loop.stability() == Stability::Unstable;
    const Margins& margins = response.margins;
    const bool isStable = loop.stability() == Stability::Stable;
    study.hasThinMargins = isStable && areThin(margins);
    if (isStable && (!loop.isLinear() || hasLimits(controller)))
        study.stableNear = loop.point().states;
    study.verdict = stabilityText(loop) +
                    (study.hasThinMargins ? ", but with thin margins at " : ". Margins at ") +
                    study.shown.model->inputs[controller.actuators[0]].name + ": gain " +
                    (margins.gain ? gainMarginText(margins, 3) : "none") + ", phase " +
                    (margins.phase ? phaseMarginText(margins, 3) : "none") + ", delay " +
                    (margins.delay ? delayMarginText(margins, loop, 3) : "none") + ".";
}

/// The message of what `work` refuses, or nothing.
template <class Work>
std::string refusalOf(Work work) {
    try {
        work();
        return {};
    } catch (const InputError& error) {
        return error.what();
    } catch (const MathError& error) {
        return error.what();
    }
}

} // namespace

bool hasLimits(const Controller& controller) {
    return !controller.loop.ranges.empty() ||
           std::ranges::any_of(controller.limits, [](double limit) { return std::isfinite(limit); });
}

LoopStudy studyLoop(const StudyRequest& request, const Progress& progress) {
    LoopStudy study{.shown = request.setup};
    study.refusal = refusalOf([&] {
        Controller wanted = request.wanted;
        if (request.movedState) {
            Lineariser lineariser(request.setup, Engine::Tape);
            wanted.setPoint =
                restingPoseWith(lineariser, wanted.setPoint, *request.movedState).value_or(wanted.setPoint);
        }
        study.design = designLoop(request.setup, wanted, progress);
    });
    if (study.design && (request.replacesRunning || !request.setup.controller))
        study.shown.controller = study.design->controller;
    study.poles = {.id = "closed-loop", .title = "Poles", .notice = "There is no loop to show."};
    if (study.shown.controller)
        if (const std::string fault = refusalOf([&] { analyseShown(study, request, progress); });
            study.refusal.empty())
            study.refusal = fault;
    return study;
}

} // namespace oscilla::ui
