#include "core/analysis/sweep/step_check.h"

#include "core/analysis/comparison/step_advice.h"
#include "core/analysis/comparison/step_departure.h"
#include "core/analysis/sweep/single_runner.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/integrators/catalogue.h"

namespace oscilla {
namespace {

/// A check is a run at half the step and an adaptive one, which together cost about this many runs.
constexpr double runsInACheck = 4;
constexpr double runsInADiagnosis = 8;
constexpr std::size_t mostCheckedPoints = 12;

bool hasFixedSteps(const LaneSpec& lane) {
    const Method& method = methodNamed(lane.method);
    return !method.adaptive && method.family != Family::Exact;
}

struct FinishedPoint {
    std::size_t number = 0;
    const PointResult* result = nullptr;
};

/// The likeliest to be wrong come first: one that failed, the extremes of the result, the ends, and then ever
/// more between.
std::vector<FinishedPoint> suspectsOf(const SweepResult& result) {
    std::vector<FinishedPoint> all;
    for (std::size_t pass = 0; pass < result.passes.size(); ++pass)
        for (std::size_t number = result.firstPoints[pass]; const PointResult& point : result.passes[pass])
            all.push_back({number++, &point});
    if (all.empty())
        return {};
    const auto size = [](const FinishedPoint& point) {
        const PointResult& found = *point.result;
        const double value =
            found.swings.empty() ? found.measures.empty() ? 0 : found.measures[0] : found.swings[0].size();
        return std::isnan(value) ? 0 : std::abs(value);
    };
    const auto failed = [](const FinishedPoint& point) {
        return point.result->status == PointResult::Status::Failed;
    };
    std::vector<FinishedPoint> suspects;
    const auto add = [&](const FinishedPoint& point) {
        if (suspects.size() < mostCheckedPoints &&
            std::ranges::count(suspects, point.result, &FinishedPoint::result) == 0)
            suspects.push_back(point);
    };
    if (const auto first = std::ranges::find_if(all, failed); first != all.end())
        add(*first);
    for (const FinishedPoint& point :
         {std::ranges::max(all, {}, size), all.back(), all.front(), std::ranges::min(all, {}, size)})
        add(point);
    for (std::size_t parts = 2; parts <= 32; parts *= 2)
        for (std::size_t part = 1; part < parts; part += 2)
            add(all[part * all.size() / parts]);
    return suspects;
}

/// The plan's measures, then the extremes of a section's columns, then the amplitude of each of those
/// columns.
SweepPlan checkingPlan(const SweepResult& result) {
    SweepPlan plan{.measures = result.plan.measures, .settle = result.plan.settle};
    if (result.plan.section)
        for (const std::string& column : keptColumns(*result.plan.section, *result.setup.model))
            plan.measures.insert(plan.measures.end(),
                                 {{Measure::Kind::Min, column}, {Measure::Kind::Max, column}});
    for (const Measure& measure : std::vector(plan.measures))
        plan.measures.push_back({Measure::Kind::Amplitude, measure.column.empty() ? "t" : measure.column});
    return plan;
}

class PointChecker {
public:
    PointChecker(const SweepResult& result, const Structure& outline, const Progress& progress)
        : result_(result), outline_(outline), plan_(checkingPlan(result)), runner_(result.setup, plan_),
          progress_{progress.stop} {}

    std::optional<std::string> check(const FinishedPoint& point, double rows) {
        runsSpent_ += runsInACheck;
        Setup setup = setupAt(result_.setup, result_.plan, point.number);
        std::ranges::copy(point.result->start, setup.initial.begin());
        const LaneSpec lane = setup.lanes.front();
        const double step = lane.dt.value_or(setup.dt);
        std::vector<double> values = point.result->measures;
        for (const Swing& swing : point.result->swings)
            values.insert(values.end(), {swing.low, swing.high});

        if (!hasFixedSteps(lane)) {
            // No simple fraction of the spacing, lest the closer rows fall on the same phase too.
            const std::string difference =
                differenceFrom(run(setup, {lane.method, lane.options, 0.382 * step}, 30'000 + 20 * rows),
                               values, "with closer rows");
            return difference.empty()
                       ? std::nullopt
                       : std::optional("The result depends on the spacing of the rows" +
                                       whereabouts(point.number) + ": " + difference + ". Shorten ‹dt›.");
        }

        // Closer rows also make an adaptive method see narrower pulses.
        const double fineness = outline_.mayHideFeatures && rows <= 20'000 ? 8 : 1;
        runsSpent_ += fineness - 1;
        const char* adaptive = methodNamed(lane.method).implicit ? "radau5" : "dop853";
        const PointResult tight = run(setup, {adaptive, {1e-9, 1e-13}, step / fineness}, 30'000 + 20 * rows);
        std::string difference = differenceFrom(tight, values, "by a tight adaptive method");
        if (difference.empty())
            difference = differenceFrom(run(setup, {lane.method, lane.options, step / 2}, 1e18), values,
                                        "at half the step");
        const bool tightIsDone = tight.status == PointResult::Status::Done;
        if (difference.empty() && tightIsDone && !differsOnItsOwnScale(tight, values))
            return std::nullopt;

        runsSpent_ += runsInADiagnosis + 10'000 / rows;
        if (difference.empty() && !tightIsDone && !outline_.switchesWithState)
            return std::nullopt;
        const StepDeparture departure = findStepDeparture(ModelSystem(setup), lane, step, setup.until);
        if (departure.kind == StepDeparture::Kind::Chaos || (difference.empty() && !departure.isFault()))
            return std::nullopt;
        std::string text = "The result depends on the step" + whereabouts(point.number) + ": " + difference;
        if (departure.isFault())
            text += (difference.empty() ? "" : "; ") + departure.cause;
        return text + ". " + remedyFor(departure);
    }

    double runsSpent() const { return runsSpent_; }

private:
    PointResult run(Setup setup, const LaneSpec& lane, double evaluations) {
        setup.lanes = {lane};
        std::vector<double> carried;
        return runner_.run(setup, carried, {static_cast<std::int64_t>(evaluations), progress_});
    }

    /// The first measure that is clearly not the better run's, in words; empty if there is none.
    std::string differenceFrom(const PointResult& better, std::span<const double> values,
                               const char* how) const {
        const std::size_t count = plan_.measures.size() / 2;
        for (std::size_t i = 0; i < count && better.status == PointResult::Status::Done; ++i) {
            const Measure& measure = plan_.measures[i];
            const double value = i < values.size() ? values[i] : NAN;
            const double right = better.measures[i];
            const double amplitude = better.measures[count + i];
            // An exponent is a growth over the time observed, which is twice the amplitude of t.
            const double tolerance = measure.kind == Measure::Kind::Lyapunov
                                         ? 0.05 * std::abs(right) + 0.1 / amplitude
                                         : 0.05 * amplitude + 1e-3 * std::abs(right) + 1e-11;
            if (std::isfinite(right) && measure.column != "energy_error" &&
                !(std::abs(value - right) <= tolerance))
                return measureText(measure) + " is " + (std::isnan(value) ? "nan" : roundedText(value, 3)) +
                       " by " + methodNamed(result_.setup.lanes.front().method).name + ", but " +
                       roundedText(right, 3) + " " + how;
        }
        return {};
    }

    /// A final value may be far off and yet small beside an early transient.
    bool differsOnItsOwnScale(const PointResult& better, std::span<const double> values) const {
        const std::size_t count = plan_.measures.size() / 2;
        for (std::size_t i = 0; i < std::min(count, values.size()); ++i)
            if (plan_.measures[i].kind == Measure::Kind::Final &&
                plan_.measures[i].column != "energy_error" &&
                std::abs(values[i] - better.measures[i]) >
                    0.1 * std::abs(better.measures[i]) + 1e-6 * better.measures[count + i])
                return true;
        return false;
    }

    std::string whereabouts(std::size_t point) const {
        std::vector<std::string> values;
        for (const double value : result_.plan.valuesAt(point))
            values.push_back(result_.plan.axes[values.size()].name + " = " + roundedText(value, 4));
        return values.empty() ? "" : " at " + joined(values);
    }

    const SweepResult& result_;
    const Structure& outline_;
    SweepPlan plan_;
    SingleRunner runner_;
    Progress progress_;
    double runsSpent_ = 0;
};

} // namespace

std::optional<std::string> checkSweepStep(const SweepResult& result, double runs, const Progress& progress) {
    const LaneSpec& lane = result.setup.lanes.front();
    const std::vector<FinishedPoint> suspects = suspectsOf(result);
    // A disturbance is rescaled at rows, so with other rows an adaptive method would take another chaotic
    // path.
    if (!result.plan.needsRuns() || suspects.empty() ||
        (!hasFixedSteps(lane) && result.plan.has(Measure::Kind::Lyapunov)))
        return std::nullopt;
    const double rows = result.setup.until / lane.dt.value_or(result.setup.dt);
    const ModelSystem system(result.setup);
    const double runsInAMoment = affordableSteps(system) / rows;
    if (std::max(runs, runsInAMoment) < runsInACheck) {
        // The runs are few and long, so only the beginning of one is looked at.
        const std::vector<std::string> advice =
            stepAdvice(setupAt(result.setup, result.plan, suspects[0].number));
        return advice.empty() ? std::nullopt : std::optional(advice[0]);
    }
    PointChecker checker(result, system.outline(), progress);
    for (const FinishedPoint& suspect : suspects) {
        if (auto warning = checker.check(suspect, rows))
            return warning;
        if (checker.runsSpent() + runsInACheck > std::max(runs, runsInAMoment / 4))
            break;
    }
    return std::nullopt;
}

} // namespace oscilla
