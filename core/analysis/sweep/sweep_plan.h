#pragma once

#include "core/base/errors.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace oscilla {

/// The values that one parameter, initial value or input setting takes.
struct SweepAxis {
    std::string name;
    double from = 0;
    double to = 1;
    std::size_t count = 1;
    bool logarithmic = false;

    /// The first value is exactly `from`, and the last exactly `to`.
    double at(std::size_t index) const;
    bool operator==(const SweepAxis&) const = default;
};

/// One number that sums up a run.
struct Measure {
    enum class Kind { Max, Min, Rms, Final, Mean, Amplitude, Peak, Lyapunov, Stability, ClosedStability };

    Kind kind = Kind::Max;
    std::string column; ///< Or any expression; empty for a kind that takes none.

    bool isOfStability() const { return kind == Kind::Stability || kind == Kind::ClosedStability; }

    bool operator==(const Measure&) const = default;
};

struct MeasureKind {
    Measure::Kind kind;
    std::string_view id;
    std::string_view name;
    bool takesColumn = true;
};

/// In the order of Measure::Kind.
std::span<const MeasureKind> measureKinds();

/// The moments at which a run is sampled.
struct SweepSection {
    enum class Kind { Strobe, Peak, Crossing, Event };

    Kind kind = Kind::Strobe;
    std::string column; ///< The one that peaks, or crosses `level` upward; or else the name of the event.
    double level = 0;
    std::string period;            ///< Of the strobe, as an expression of parameters; empty for the drive's.
    std::vector<std::string> kept; ///< The columns of a sample; empty for the states.

    bool operator==(const SweepSection&) const = default;
};

/// In all but the first, each run starts where its neighbour along the last axis ended.
enum class Direction { None, Up, Down, Both };
std::string_view nameOf(Direction direction);

/// What to vary and what to observe. The model, the integrator, dt and the end time are the setup's.
struct SweepPlan {
    std::vector<SweepAxis> axes;
    std::vector<Measure> measures;
    std::optional<SweepSection> section;
    double settle = 0; ///< Earlier rows are not observed.
    Direction direction = Direction::None;

    /// Points are numbered as nested loops would, with the last axis innermost.
    std::size_t pointCount() const;
    std::vector<std::size_t> indicesAt(std::size_t point) const;
    std::vector<double> valuesAt(std::size_t point) const;
    /// Up and Down for Both; otherwise the direction alone.
    std::vector<Direction> passes() const;
    bool has(Measure::Kind kind) const;
    /// Whether anything is asked beyond linear stability.
    bool needsRuns() const;

    bool operator==(const SweepPlan&) const = default;
};

/// The `index`th, from 1, of `count` consecutive blocks of a table's rows. The table has the points of each
/// pass of each lane in turn, so the shards join to the whole.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;
    std::size_t lane = 0; ///< Of the table's lanes, the one that is swept now.
    std::size_t laneCount = 1;
};

} // namespace oscilla
