#include "core/analysis/comparison/step_departure.h"

#include "core/analysis/comparison/departure_cause.h"
#include "core/base/number_text.h"
#include "core/integrators/true_solution.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/run/run.h"

namespace oscilla {
namespace {

/// Shares of a state's range.
struct ErrorBounds {
    double farOff, stillNear, ownErrorLimit;
    const char* farOffInWords;
};
constexpr ErrorBounds usualBounds{0.1, 0.01, 0.03, "a tenth"};
/// A step that straddles samples errs in a way that looks like the signal itself, so less is let pass.
constexpr ErrorBounds straddlingBounds{0.01, 0.001, 0.003, "a hundredth"};

/// The least and the greatest value of each state so far.
struct StateRanges {
    void cover(std::span<const double> states) {
        low.resize(states.size(), HUGE_VAL);
        high.resize(states.size(), -HUGE_VAL);
        for (std::size_t i = 0; i < states.size(); ++i) {
            low[i] = std::min(low[i], states[i]);
            high[i] = std::max(high[i], states[i]);
        }
    }
    double of(std::size_t state) const { return high[state] - low[state]; }

    /// The ranges, but none so small that it may be mere rounding, or the tolerance of the true solution.
    std::vector<double> scales() const {
        std::vector<double> scales;
        for (std::size_t i = 0; i < low.size(); ++i)
            scales.push_back(of(i));
        const double floor = std::max(1e-10, 1e-6 * largestMagnitude(scales));
        for (std::size_t i = 0; i < low.size(); ++i)
            scales[i] = std::max({scales[i], floor, 1e-7 * std::abs(high[i])});
        return scales;
    }

    std::vector<double> low, high;
};

/// A part of the run, with the true solution's ranges and the largest errors in it.
struct RunStretch {
    std::int64_t firstTick = 0;
    StateRanges ranges;
    std::vector<double> errors;

    void cover(const RunStretch& other) {
        ranges.cover(other.ranges.low);
        ranges.cover(other.ranges.high);
        for (std::size_t i = 0; i < errors.size(); ++i)
            errors[i] = std::max(errors[i], other.errors[i]);
    }
};

/// Where one of two runs has just jumped and the other is about to, they are far apart though neither is
/// wrong.
class JumpWatch {
public:
    /// Call it at each look. It is true for a few looks at most.
    bool isBetweenJumps(const Run& first, const Run& second) {
        const int lead = (first.statistics().cuts != cuts_[0]) - (second.statistics().cuts != cuts_[1]);
        cuts_ = {first.statistics().cuts, second.statistics().cuts};
        if (lead != 0)
            leader_ = leader_ == -lead ? 0 : lead;
        waited_ = leader_ == 0 ? 0 : waited_ + 1;
        if (waited_ > 4)
            leader_ = 0;
        return leader_ != 0 && first.system().outline().hasEvents;
    }

private:
    std::array<std::int64_t, 2> cuts_{};
    int leader_ = 0;
    int waited_ = 0;
};

bool slidesOnASwitch(const Run& run) {
    const ModeSlots& modes = run.system().driven().modes;
    return modes.switches > 0 &&
           std::ranges::any_of(run.system().slotValues().subspan(modes.side(0)),
                               [](double side) { return side == TypedSwitches::sliding; });
}

class DepartureSearch {
public:
    DepartureSearch(const ModelSystem& system, const LaneSpec& lane, double step, double until)
        : system_(system), lane_(lane), grid_{step, until}, lastTick_(grid_.tickAt(until)),
          spacing_(1 + lastTick_ / 2000), affordable_(affordableSteps(system)),
          bounds_(straddlesSamples(system, grid_) ? straddlingBounds : usualBounds) {}

    StepDeparture find() {
        Run own = ownRun();
        Run truth = truthFrom(0, {});
        std::vector<RunStretch> stretches;
        std::int64_t tick = 0;
        const auto beginStretch = [&] {
            stretches.push_back({tick, {}, std::vector<double>(own.modelStates().size())});
            stretches.back().ranges.cover(truth.modelStates());
        };
        JumpWatch jumps;
        std::int64_t slidingLooks = 0;
        double slidesFrom = 0;
        for (beginStretch(); tick < lastTick_ && truth.reach(grid_.timeAt(next(tick)));) {
            own.advanceTo(tick = next(tick));
            auto& [firstTick, ranges, errors] = stretches.back();
            ranges.cover(truth.modelStates());
            if (slidesOnASwitch(truth) && slidingLooks++ == 0)
                slidesFrom = truth.time();
            const bool isBetweenJumps = jumps.isBetweenJumps(own, truth);
            for (std::size_t i = 0; i < errors.size() && !isBetweenJumps; ++i)
                errors[i] = std::max(errors[i], std::abs(own.modelStates()[i] - truth.modelStates()[i]));
            if (tick - firstTick > lastTick_ / 20 + 10 && tick < lastTick_ - lastTick_ / 20)
                beginStretch();
        }
        // A solution that becomes infinite is followed by no step to its very end.
        lastTick_ = truth.failure() ? tick - tick / 10 : tick;
        const StepDeparture departure = departureAmong(stretches, own.failure().has_value());
        const double chattersFrom = slidingLooks > 3       ? slidesFrom
                                    : endsInChatter(truth) ? truth.failure()->time
                                                           : HUGE_VAL;
        if (std::isinf(chattersFrom) || (departure.isFault() && departure.time < chattersFrom))
            return departure;
        return {
            StepDeparture::Kind::Chatters, chattersFrom,
            "from t = " + roundedText(chattersFrom, 3) +
                " a switch in the equations throws the motion back and forth, so a fixed step chatters or "
                "creeps where the motion should stick"};
    }

private:
    struct Moment {
        std::vector<double> states; ///< Empty for the initial ones.
        Run::Memory memory;
    };

    static Moment momentOf(const Run& run) {
        return {{run.modelStates().begin(), run.modelStates().end()}, run.memory()};
    }

    struct Gap {
        double size = 0;
        std::size_t state = 0;
    };

    /// The first rows are passed over: a stiff start may be wrong there and right ever after.
    std::int64_t next(std::int64_t tick) const {
        return std::min(lastTick_, std::max(tick + spacing_, std::min<std::int64_t>(5, lastTick_ / 10)));
    }

    Run ownRun() const {
        const Method& method = methodNamed(lane_.method);
        return {system_, method.make(method, lane_.options), grid_, {}};
    }

    /// It also looks between the rows, for features that are narrower than the step.
    Run truthFrom(std::int64_t tick, const Moment& moment, double end = 0) const {
        const double fineness = lastTick_ <= 20'000 ? 8 : 1;
        Run truth{system_,
                  std::make_unique<TrueSolution>(1e4),
                  {grid_.dt / fineness, std::max(grid_.end, end), grid_.timeAt(tick)},
                  {static_cast<std::int64_t>(affordable_ / 2) + 30 * lastTick_},
                  moment.states};
        if (tick > 0)
            truth.recall(moment.memory);
        return truth;
    }

    /// Whether the true solution gave up at a switch, with steps that had shrunk to nothing.
    bool endsInChatter(const Run& truth) const {
        return truth.failure() && truth.failure()->isFault() && system_.outline().switchesWithState &&
               truth.failure()->kind != Failure::Kind::NotFinite &&
               truth.statistics().lastStep <= 1e-3 * grid_.dt;
    }

    Gap gapBetween(std::span<const double> a, std::span<const double> b) const {
        Gap gap;
        for (std::size_t i = 0; i < a.size(); ++i)
            if (const double size = std::abs(a[i] - b[i]) / scales_[i]; size > gap.size)
                gap = {size, i};
        return gap;
    }

    // A great transient would dwarf all that follows it. So wherever the run has come near again, by the
    // ranges that the motion has from there on, the rest is judged by those.
    StepDeparture departureAmong(const std::vector<RunStretch>& stretches, bool hasFailed) {
        std::vector<RunStretch> rests = stretches;
        for (std::size_t k = rests.size() - 1; k > 0; --k)
            rests[k - 1].cover(rests[k]);
        const std::vector<double> wholeScales = scales_ = rests[0].ranges.scales();
        const std::vector<double> none(scales_.size());
        if (hasFailed || gapBetween(rests[0].errors, none).size > bounds_.farOff)
            return firstDeparture(0);
        for (std::size_t k = 1; k < rests.size(); ++k) {
            scales_ = rests[k].ranges.scales();
            for (std::size_t i = 0; i < scales_.size(); ++i)
                scales_[i] = std::max(scales_[i], 1e-6 * wholeScales[i]);
            if (gapBetween(stretches[k - 1].errors, none).size < bounds_.stillNear &&
                gapBetween(rests[k].errors, none).size > bounds_.farOff)
                return firstDeparture(rests[k].firstTick);
        }
        return {};
    }

    // When the two have parted, a true solution is started from where the run was still near. If the run
    // keeps close to that one, the model has only magnified a small difference, as chaos does.
    StepDeparture firstDeparture(std::int64_t fromTick) const {
        StepDeparture departure;
        Run own = ownRun();
        Run truth = truthFrom(0, {});
        own.advanceTo(fromTick);
        truth.reach(own.time());
        StateRanges ranges;
        ranges.cover(truth.modelStates());
        std::int64_t nearTick = fromTick;
        Moment nearMoment = momentOf(own);
        StateRanges nearRanges = ranges;
        JumpWatch jumps;
        for (std::int64_t tick = fromTick; tick < lastTick_;) {
            tick = next(tick);
            if (!truth.reach(grid_.timeAt(tick)))
                break;
            ranges.cover(truth.modelStates());
            const bool running = own.advanceTo(tick) || !own.failure()->isFault();
            if (running && jumps.isBetweenJumps(own, truth))
                continue;
            const Gap gap = gapBetween(own.modelStates(), truth.modelStates());
            if (running && gap.size > bounds_.farOff) {
                Run near = truthFrom(nearTick, nearMoment);
                const bool merelyGrew = ranges.of(gap.state) > 3 * nearRanges.of(gap.state);
                if (!near.reach(own.time()))
                    break;
                const bool isFirst = departure.kind == StepDeparture::Kind::None;
                const bool magnified = !merelyGrew && gapBetween(own.modelStates(), near.modelStates()).size <
                                                          bounds_.ownErrorLimit;
                if (!isChaos(magnified, isFirst, own.time()))
                    return strayed(gap.state, nearTick, nearMoment, own.time(), farOffText(fromTick));
                departure.kind = StepDeparture::Kind::Chaos;
                truth = truthFrom(tick, momentOf(own));
            } else if (!running) {
                return strayed(gap.state, nearTick, nearMoment, grid_.timeAt(tick),
                               " breaks down, and the true solution does not");
            } else if (gap.size > bounds_.stillNear) {
                continue;
            }
            nearTick = tick;
            nearMoment = momentOf(own);
            nearRanges = ranges;
        }
        return departure;
    }

    // A switch that is just missed magnifies too, but only once, where chaos goes on doing so. And a pendulum
    // that stands upright hangs on the last digits of its start.
    bool isChaos(bool magnified, bool isFirst, double time) const {
        const bool mayMissASwitch =
            isFirst && (system_.outline().switchesWithState || system_.outline().hasEvents);
        return (magnified && (!mayMissASwitch || twinsPart(1e-8, 5 * time))) ||
               (isFirst && twinsPart(1e-12, time));
    }

    std::string farOffText(std::int64_t fromTick) const {
        return std::string(" is off by over ") + bounds_.farOffInWords + " of its range" +
               (fromTick > 0 ? " after t = " + roundedText(grid_.timeAt(fromTick), 2) : "");
    }

    /// Whether two true solutions that start this share of each range apart are no longer near by this time.
    bool twinsPart(double share, double time) const {
        std::vector<double> start = initialState(system_.setup());
        Run truth = truthFrom(0, {start}, time);
        for (std::size_t i = 0; i < start.size(); ++i)
            start[i] += share * scales_[i] * std::cos(static_cast<double>(i * i));
        Run twin = truthFrom(0, {start}, time);
        for (int look = 1; look <= 50 && truth.reach(time * look / 50) && twin.reach(truth.time()); ++look)
            if (gapBetween(twin.modelStates(), truth.modelStates()).size > bounds_.stillNear)
                return true;
        return false;
    }

    StepDeparture strayed(std::size_t state, std::int64_t nearTick, const Moment& nearMoment, double time,
                          const std::string& how) const {
        const auto truth = [&] { return truthFrom(nearTick, nearMoment); };
        return {StepDeparture::Kind::Strays, time,
                "by t = " + roundedText(time, 3) + ", " + system_.setup().model->states[state].name + how +
                    departureCause(system_, grid_, {grid_.timeAt(nearTick), time, nearMoment.states, truth})};
    }

    const ModelSystem& system_;
    const LaneSpec& lane_;
    TimeGrid grid_;
    std::int64_t lastTick_;
    std::int64_t spacing_; ///< Of the rows that are compared.
    double affordable_;
    ErrorBounds bounds_;
    std::vector<double> scales_;
};

} // namespace

std::string remedyFor(const StepDeparture& departure) {
    return departure.kind == StepDeparture::Kind::Chatters
               ? "Shorten ‹dt› to lessen that, or try an adaptive ‹integrator› such as dop853, which slides "
                 "along a switch."
               : "Shorten ‹dt›, or choose an adaptive ‹integrator› such as dop853 (‹max-step› keeps that "
                 "from passing a pulse narrower than dt).";
}

double affordableSteps(const ModelSystem& system) {
    const DrivenModel& driven = system.driven();
    return 2e7 / static_cast<double>(20 + driven.graph.reachableFrom(driven.rates).size());
}

StepDeparture findStepDeparture(const ModelSystem& system, const LaneSpec& lane, double step, double until) {
    return DepartureSearch(system, lane, step, until).find();
}

} // namespace oscilla
