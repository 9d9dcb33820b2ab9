#include "ui/panels/sweep/sweep_request.h"

#include "core/analysis/branches/branches.h"
#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/suggestions.h"
#include "core/analysis/sweep/sweep.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "ui/figure/sweep/branch_pictures.h"

namespace oscilla::ui {
namespace {

using SharedSweep = std::shared_ptr<const SweepResult>;

SharedSweep finishedSweep(const SweepRequest& request, std::span<const SharedSweep> known) {
    for (const SharedSweep& result : known)
        if (result && result->setup == request.setup && result->plan == request.plan &&
            result->count(PointResult::Status::Waiting) == 0)
            return result;
    return nullptr;
}

std::vector<std::string> warningsOn(const SweepResult& result) {
    std::vector<std::string> warnings = result.warnings();
    for (const StabilityCaveat& caveat : stabilityCaveats(result))
        warnings.push_back(caveat.sentence);
    return warnings;
}

} // namespace

SweepRequest::SweepRequest(Setup given, SweepPlan wanted, std::optional<BranchPlan> followed)
    : setup(std::move(given)), plan(std::move(wanted)), branches(std::move(followed)) {
    setup.lanes.resize(1);
    setup.trueSolution = false;
    setup.linearisation.reset();
    setup.starts.clear();
    notices = addMissingDrives(setup, plan);
    if (!variesShape(setup, plan))
        setup = setupAt(setup, plan, 0);
}

void sweepFamily(const SweepRequest& present, const PinnedRuns& runs, bool keepsTimes,
                 const SweepPictureSoFar& earlier, const Progress& progress,
                 const std::function<void(SweepPictureSoFar)>& deliver) {
    std::vector<SharedSweep> known{earlier.diagram ? nullptr : earlier.result};
    for (const PinnedSweep& pin : earlier.pinned)
        known.push_back(pin.result);
    std::vector<std::string> refusals;
    std::vector<SweepRequest> pins;
    for (const auto& run : runs) {
        try {
            Setup setup = run->setup;
            SweepPlan plan = present.plan;
            if (plan.needsRuns()) {
                const SweepTimes times =
                    keepsTimes ? SweepTimes{plan.settle, present.setup.until} : suggestTimes(setup, plan);
                plan.settle = times.settle;
                setup.until = times.until;
            }
            pins.emplace_back(std::move(setup), std::move(plan)).slot = run->slot;
        } catch (const InputError& error) {
            refusals.push_back("A pinned run can't be swept: " + error.cause() + ".");
        }
    }
    const auto show = [&](const SharedSweep& result) {
        SweepPictureSoFar picture{result, {}, {}, warningsOn(*result)};
        for (const SweepRequest& pin : pins)
            if (SharedSweep finished = finishedSweep(pin, known))
                picture.pinned.push_back({pin.slot, std::move(finished)});
        for (const PinnedSweep& pin : picture.pinned)
            if (pin.result->stepWarning && !result->stepWarning)
                picture.warnings.push_back("Of a pinned run: " + *pin.result->stepWarning);
        picture.chart = sweepFamilyPicture(*result, picture.pinned);
        picture.warnings.insert(picture.warnings.end(), refusals.begin(), refusals.end());
        deliver(std::move(picture));
    };

    SharedSweep result = finishedSweep(present, known);
    if (!result) {
        const auto preview = [&](SweepResult partial) {
            show(std::make_shared<const SweepResult>(std::move(partial)));
        };
        result = known.emplace_back(std::make_shared<const SweepResult>(
            runSweep(present.setup, present.plan, {.progress = progress, .preview = preview})));
    }
    show(result);
    for (const SweepRequest& pin : pins) {
        if (finishedSweep(pin, known))
            continue;
        try {
            known.push_back(
                std::make_shared<const SweepResult>(runSweep(pin.setup, pin.plan, {.progress = progress})));
        } catch (const InputError& error) {
            refusals.push_back("A pinned run can't be swept: " + error.cause() + ".");
        }
        show(result);
    }
}

void followBranchFamily(const SweepRequest& present, const PinnedRuns& runs, FrequencyUnit unit,
                        const Progress& progress, const std::function<void(SweepPictureSoFar)>& deliver) {
    SweepPictureSoFar picture{std::make_shared<const SweepResult>(SweepResult{present.setup, present.plan})};
    const auto show = [&](const BranchDiagram& diagram) {
        picture.chart = branchChart(diagram, present.plan.axes.front().logarithmic, unit);
        picture.warnings = warningsOf(diagram);
        picture.diagram = std::make_shared<const BranchDiagram>(diagram);
        deliver(picture);
    };
    show(followBranches(present.setup, *present.branches, progress.part(0, 0.6), show));

    const std::vector<PinStyle> styles = pinStyles(runs, present.setup);
    for (std::size_t k = 0; k < runs.size(); ++k) {
        try {
            addPinnedBranches(picture.chart,
                              followBranches(runs[k]->setup, *present.branches, {progress.stop}), styles[k]);
        } catch (const std::runtime_error& error) {
            picture.warnings.push_back("A pinned run has no branches: " + std::string(error.what()) + ".");
        }
        deliver(picture);
    }

    const SweepResult result =
        runSweep(setupToSweep(*picture.diagram), present.plan, {.progress = progress.part(0.6, 1)});
    addSweptRuns(picture.chart, result);
    std::ranges::copy(result.warnings(), std::back_inserter(picture.warnings));
    deliver(std::move(picture));
}

} // namespace oscilla::ui
