#pragma once

#include "core/eval/batch_evaluator.h"
#include "core/simulation/compile/model_system.h"
#include "core/simulation/run/time_grid.h"

namespace oscilla {

/// Many states of one smooth system, stepped `batchWidth` at a time by an explicit method. Each gets the same
/// bits as a Run would give it.
class StartBatches {
public:
    static bool suit(const ModelSystem& system, const LaneSpec& lane);

    StartBatches(const ModelSystem& system, const LaneSpec& lane);
    /// Takes on other values, or another system or method that suits.
    void load(const ModelSystem& system, const LaneSpec& lane);
    void add(std::span<const double> state);

    void advance(const TimeGrid& grid, std::int64_t fromTick, std::int64_t toTick);

    const ModelSystem& system() const { return system_; }
    std::size_t size() const { return size_; }
    void read(std::size_t member, std::span<double> state) const;

private:
    ModelSystem system_;
    const Tableau* tableau_;
    BatchEvaluator step_;
    std::size_t width_;
    std::size_t size_ = 0;
    std::vector<Batch> states_; ///< All states of one batch, then of the next.
};

} // namespace oscilla
