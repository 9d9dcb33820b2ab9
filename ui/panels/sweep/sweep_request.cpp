#include "ui/panels/sweep/sweep_request.h"

#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/suggestions.h"
#include "core/analysis/sweep/sweep.h"
#include "core/analysis/sweep/sweep_checks.h"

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

SweepRequest::SweepRequest(Setup given, SweepPlan wanted) : setup(std::move(given)), plan(std::move(wanted)) {
    setup.lanes.resize(1);
    setup.trueSolution = false;
    setup.linearisation.reset();
    notices = addMissingDrives(setup, plan);
    if (!variesShape(setup, plan))
        setup = setupAt(setup, plan, 0);
}

void sweepFamily(const SweepRequest& present, const PinnedRuns& runs, bool keepsTimes,
                 const SweepPictureSoFar& earlier, const Progress& progress,
                 const std::function<void(SweepPictureSoFar)>& deliver) {
    std::vector<SharedSweep> known{earlier.result};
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

} // namespace oscilla::ui
