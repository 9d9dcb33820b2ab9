#pragma once

#include "core/simulation/command.h"
#include "core/simulation/run/run.h"

#include <functional>

namespace oscilla {

class Lane;
class Simulation;

/// Takes the rows of the lanes as they step, laid out as Columns::all.
struct RowSink {
    std::function<void(const Lane&, std::span<const double>)> take; ///< May be empty.
    std::int64_t every = 1; ///< Only each Nth row of a lane is made, and its last.
    /// May be empty. Takes a row between the others: just after an occurrence, or with none, just before
    /// some.
    std::function<void(const Lane&, const Occurrence*, std::span<const double>)> takeEvent{};
    /// May be empty. Takes the rows of the traced starts, with those at their events.
    std::function<void(const Lane&, std::span<const double>)> takeStart{};
    /// May be empty. Is shown the run at even intervals, if it has twins or a blob.
    std::function<void(Simulation&)> survey{};
};

/// One of the runs that stand side by side, with its name, its rows, and the hand that pulls it.
class Lane final : Run::Observer {
public:
    /// Tells a lane from all others of its run, and says where it stands among the present ones.
    struct Identity {
        std::uint64_t serial = 0;
        std::size_t position = 0;
        LaneRole role = LaneRole::Method;
    };

    /// Starts at the setup's initial state.
    Lane(const Setup& setup, Identity identity, ModelSystem system, const TimeGrid& grid);

    /// A lane that goes on from this one's state at a tick of the run's grid.
    Lane branch(const Setup& setup, Identity identity, const TimeGrid& grid, std::int64_t tick) const;

    /// Takes every step that ends by the run's tick.
    void advanceTo(const TimeGrid& runGrid, std::int64_t runTick, const RowSink& sink);
    void emitRow(const RowSink& sink);

    // Edits. Each books the jump in energy as work.
    void update(const Setup& setup) { updateLike(setup, nullptr); }
    /// Shares the code of a lane that has had the same edit, where it can.
    void updateLike(const Setup& setup, const Lane* other);
    void setStates(std::span<const StateValue> values);
    void shove(std::span<const StateValue> changes);
    void pull(std::vector<StateValue> targets);
    void followStep(const TimeGrid& runGrid);
    /// Takes the present state for that of a later tick.
    void skipTo(std::int64_t tick) { run_.regrid(run_.grid(), tick); }

    const Identity& identity() const { return identity_; }
    const std::string& id() const { return id_; }
    const std::string& label() const { return label_; }
    double time() const { return run_.time(); }
    const std::optional<Failure>& failure() const { return run_.failure(); }
    const Statistics& statistics() const { return run_.statistics(); }
    /// An observer's estimate of the state at the last row; empty without one.
    std::span<const double> estimate() const { return estimate_; }
    /// NaN after a fault.
    void readState(std::span<double> state) const;
    /// All of a frame but the recording.
    LaneFrame snapshot();

private:
    void takeIdentity(const Setup& setup, Identity identity);
    void matchSetup(const Setup& setup);
    std::int64_t rowsToSkip(const Run& run) const override;
    void atRow(Run&) override;
    void beforeEvents(Run&) override { emitEvent(nullptr); }
    void atEvent(Run&, const Occurrence& occurrence) override;
    void emitEvent(const Occurrence* occurrence);
    bool makeRow();
    void followHand();
    void readEstimate();
    template <class Change>
    void moveStates(Change change);

    Identity identity_;
    LaneSpec spec_;
    std::string id_;
    std::string label_;
    Run run_;
    std::optional<Run> truth_; ///< While the state error is wanted.
    std::vector<StateValue> hand_;
    const RowSink* sink_ = nullptr; ///< During advanceTo().
    std::vector<double> row_, estimate_;
    std::size_t firstForce_;
    std::int64_t impacts_ = 0;
    double stateError_ = NAN;           ///< At the last row.
    std::vector<double> lastGoodPoint_; ///< Of the last finite row, to go back to when the energy overflows.
    std::int64_t lastGoodTick_ = -1;
};

} // namespace oscilla
