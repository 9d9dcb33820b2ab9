#pragma once

#include "core/base/cloned.h"
#include "core/base/progress.h"
#include "core/integrators/stepper.h"
#include "core/simulation/events/transitions.h"
#include "core/simulation/run/faint_swings.h"
#include "core/simulation/run/guard_search.h"
#include "core/simulation/run/ledger.h"
#include "core/simulation/run/time_grid.h"

#include <map>

namespace oscilla {

/// One solution of a system by one method: the only time loop, behind the window, replays, sweeps, fits and
/// comparisons. A copy goes on to the same bits, and stepping allocates nothing. After a failure it stays at
/// its last good moment.
class Run final : GuardSearch::Source, Instant::Listener {
public:
    /// Is shown the run at these moments, as they come.
    struct Observer {
        virtual ~Observer() = default;
        virtual void atRow(Run&) {}
        /// How many of the next rows it need not be shown.
        virtual std::int64_t rowsToSkip(const Run&) const { return 0; }
        virtual void atClock(Run&, std::size_t /*clock*/) {}
        /// Of the blocks' guards.
        virtual void atGuard(Run&, std::size_t /*guard*/, bool /*nowAbove*/) {}
        /// The state may be about to jump.
        virtual void beforeEvents(Run&) {}
        virtual void atEvent(Run&, const Occurrence&) {}
    };

    struct Budget {
        std::int64_t evaluations = std::numeric_limits<std::int64_t>::max(); ///< Past these, the run fails.
        Progress progress; ///< Is told the share of the grid that is done, and may cancel.
    };

    /// Starts at the grid's origin, from the model's states if they are given, or else as the setup says.
    Run(ModelSystem system, std::unique_ptr<Stepper> stepper, const TimeGrid& grid, Budget budget,
        std::span<const double> start = {});

    /// Goes from row to row. Returns false after a failure.
    bool advanceTo(std::int64_t tick, Observer* observer = nullptr);
    bool advanceToEnd(Observer* observer = nullptr) { return advanceTo(grid_.tickAt(grid_.end), observer); }
    /// Goes to any later time, with no rows on the way.
    bool reach(double time);
    /// Lets a copy take a step, so that all is compiled before this one is timed.
    void compileAhead() const { Run(*this).reach(time_ + 1e-9 * grid_.dt); }

    /// Goes on from the same point at a tick of another grid.
    void regrid(const TimeGrid& grid, std::int64_t tick);
    /// Goes on from another point, with no change to the ledger.
    void restartAt(std::int64_t tick, std::span<const double> point);
    /// Goes on with another method, and an energy error that starts from zero.
    void replaceStepper(std::unique_ptr<Stepper> stepper);
    /// Lets `change(system, states)` edit both, and books the jump in energy as work.
    template <class Change>
    void edit(Change change) {
        const double before = system_.observe(time_, states()).energy;
        change(system_, std::span(point_).first(states().size()));
        resumeAfterEdit(before);
    }
    /// Where an edit to these states would leave them: on the constraints, and outside of walls.
    std::vector<double> nearestAllowed(std::vector<double> states) const;
    /// What the blocks remember, by name.
    using Memory = std::map<std::string, double>;
    Memory memory() const;
    /// Gives the blocks these values. What is not among them starts afresh.
    void recall(const Memory& memory);
    /// An edit that may give the system another shape.
    template <class Change>
    void rewire(Change change) {
        const Memory kept = memory();
        edit([&](ModelSystem& system, std::span<double>) {
            change(system);
            restore(kept);
        });
    }
    void fail(std::optional<Failure> failure) { failure_ = std::move(failure); }

    const ModelSystem& system() const { return system_; }
    const TimeGrid& grid() const { return grid_; }
    std::int64_t tick() const { return tick_; }
    double time() const { return time_; }
    /// The model's states, then the blocks', then the work.
    std::span<const double> point() const { return point_; }
    std::span<const double> states() const { return point().first(point_.size() - 1); }
    std::span<const double> modelStates() const { return point().first(system_.setup().initial.size()); }
    double nextClock() const { return nextClock_; }
    const std::optional<Failure>& failure() const { return failure_; }
    const Statistics& statistics() const { return stepper_->statistics(); }

    struct Reading {
        ModelSystem::Observation seen;
        LedgerReading ledger;
    };
    /// The columns and the ledger now. Looking moves nothing, or a replay would differ.
    Reading read(double stateError = NAN);
    std::span<const double> probes() { return evaluate(ModelSystem::Probes, time_, point_); }
    std::span<const double> estimate() { return system_.evaluate(ModelSystem::Estimate, time_, point_); }

private:
    bool mayCut(const Stride& stride) const;
    bool skipRows(std::int64_t most, const Observer* observer);
    bool cross(const Stride& stride, Observer* observer);
    bool step(Stride stride);
    bool takeStep(const Stride& stride);
    bool failIn(Failure failure);
    bool checkBudget();
    bool moveTo(double time);
    bool moveToEnd();
    bool pointAt(double time);
    bool holdEnd();
    bool chooseConstraints();
    bool settleAnew(Observer* observer);
    bool cut(std::span<const char> fired, Observer* observer, double widening = 1);
    bool stopLocating();
    bool closeInOnEdge(const Stride& stride, Observer* observer);
    void occurred(const Occurrence& occurrence) override;
    void bookJump();
    Instant instantAt(double time, std::vector<double>& point);
    bool wantsSwitchesLocated() const;
    void passGuards(Observer* observer);
    void strikeClocks(Observer* observer);
    void windClocks();
    void closeRow(Observer* observer);
    void restart();
    void fitBlockStates();
    void restore(const Memory& memory);
    void resumeAfterEdit(double energyBefore);
    std::span<const double> evaluate(ModelSystem::Part part, double time, std::span<const double> point);
    std::span<const double> guardsAt(double time) override;
    std::span<const Interval> guardsOver(double from, double to) override;
    void startGuards();
    bool failForLostGuard();

    ModelSystem system_;
    Cloned<Stepper> stepper_;
    TimeGrid grid_;
    Budget budget_;
    std::int64_t tick_ = 0;
    double time_ = 0;
    double startedAt_ = 0; ///< When the stepper was last started.
    std::vector<double> point_, trial_;
    std::vector<ModelSystem::HeldValue> updates_;
    Ledger ledger_;
    GuardSearch guards_;
    std::vector<Interval> box_; ///< Of the states, over a stretch of the last step.
    FaintSwings faintSwings_;
    Transitions transitions_;
    bool hasGuards_ = false;
    bool hasModes_ = false;
    bool isUnsettled_ =
        false; ///< Since a start or an edit, events may be due, and switches still to be located.
    bool mayLocate_ = true;
    double trialTime_ = NAN;  ///< Of `trial_`, while that is a point of the last step.
    double bookedEnergy_ = 0; ///< These two hold during a cut.
    Observer* listener_ = nullptr;
    std::vector<char> wasAbove_;
    bool observesError_ = false;
    std::optional<double> kineticAtRow_; ///< If an observer has read it, so that the ledger need not.
    double nextClock_ = 0;
    double nextUpdate_ = 0; ///< The next strike of a clock that changes held values, which no step may pass.
    double horizon_ = INFINITY; ///< After cuts in quick succession, an adaptive step is as short as they are.
    std::optional<Failure> failure_;
};

/// A run by one lane's method from 0 to the end of the system's setup.
Run runOf(const ModelSystem& system, const LaneSpec& lane, Run::Budget budget = {},
          std::span<const double> start = {});

} // namespace oscilla
