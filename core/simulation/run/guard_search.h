#pragma once

#include "core/eval/interval_evaluator.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace oscilla {

/// Copies one number at a time: a wider load would have to wait for the stores that have just made them.
inline void copyFew(std::span<const double> from, std::span<double> to) {
    const volatile double* source = from.data();
    for (double& value : to)
        value = *source++;
}

/// A guard at one moment.
struct GuardReading {
    double value = 0;
    double slope = 0;
};

/// A bound on how far a guard strays from its chord: twice what the cubic through the two readings does.
inline double bendOf(GuardReading first, GuardReading last, double length) {
    const double rise = last.value - first.value;
    return std::max(std::abs(length * first.slope - rise), std::abs(length * last.slope - rise)) / 2;
}

/// Whether a guard that is on one side of 0 may be on the other somewhere between the two readings.
inline bool mayChangeSide(bool above, GuardReading first, GuardReading last, double length) {
    const double bend = bendOf(first, last, length);
    return above ? last.value <= 0 || std::min(first.value, last.value) < bend
                 : last.value > 0 || std::max(first.value, last.value) > -bend;
}

/// Finds the first moment at which one of some guards changes its side of 0, to rounding. A stretch is halved
/// until each guard either keeps clear of 0 in it or runs straight through, so two crossings in one step, and
/// a graze, are found. Values and slopes tell that only for a stretch that is short beside the guard's pace
/// (see guardReadings()). A longer one is halved too, unless bounds on the guard keep it from 0.
class GuardSearch {
public:
    struct Source {
        /// The guards' values, then their slopes, then their paces if they have any.
        virtual std::span<const double> guardsAt(double time) = 0;
        /// Bounds on their values between two times; empty if there are none.
        virtual std::span<const Interval> guardsOver(double /*from*/, double /*to*/) { return {}; }

    protected:
        ~Source() = default;
    };

    /// Starts with each guard on the side that its value says, but those that have a margin start above. A
    /// margin is added to its guard until that is well clear of 0.
    void start(double time, std::span<const double> readings, std::span<const double> margins = {},
               bool hasPaces = false);
    /// Goes on to `limit`, or only to just after a change of side. Returns whether it stopped for one, or
    /// for a guard that it has lost.
    bool advance(Source& source, double limit);

    double time() const { return time_; }
    bool isAbove(std::size_t guard) const { return above_[guard]; }
    /// Whether the last advance() took the guard to its other side.
    bool hasCrossed(std::size_t guard) const { return crossed_[guard]; }
    std::span<const char> crossed() const { return crossed_; }
    /// The size of each guard before the last advance() that stopped.
    std::span<const double> approaches() const { return approaches_; }
    /// A guard that swung too often for the last advance() to follow.
    std::optional<std::size_t> lostGuard() const { return lost_; }

private:
    std::span<double> level(std::size_t depth);
    GuardReading reading(std::span<const double> readings, std::size_t guard) const {
        return {readings[guard], readings[above_.size() + guard]};
    }
    bool isAcross(std::span<const double> readings, std::size_t guard) const {
        return above_[guard] ? readings[guard] <= 0 : readings[guard] > 0;
    }
    bool isOutpaced(std::span<const double> last, std::size_t guard, double length) const {
        const std::size_t pace = 2 * above_.size() + guard;
        return pace < now_.size() && (now_[pace] * length > 1 || last[pace] * length > 1);
    }
    bool keepsSide(std::span<const Interval> bounds, std::size_t guard) const;
    void read(Source& source, double time, std::span<double> readings) const;
    void dropMargins();
    bool search(Source& source, double end, std::size_t depth);
    void closeIn(Source& source, double end, std::size_t depth);

    double time_ = 0;
    double resolution_ = 0;
    int halvingsLeft_ = 0;
    int pacedHalvings_ = 0;
    std::optional<std::size_t> lost_;
    std::vector<double> approaches_;
    std::vector<char> above_, crossed_;
    std::vector<double> margins_; ///< Empty once all are 0.
    std::vector<double> now_;     ///< The readings at `time_`.
    std::vector<double> levels_;  ///< The readings at the end of the present stretch of each depth.
};

} // namespace oscilla
