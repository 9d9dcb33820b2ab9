#pragma once

#include "core/integrators/integrator.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

/// Time from a count of ticks, so that rounding never adds up. A change of step starts a new grid.
struct TimeGrid {
    double dt = 0;
    double end = std::numeric_limits<double>::infinity();
    double origin = 0;
    std::int64_t originTick = 0;

    /// A remainder shorter than this part of a step joins the step before it.
    static constexpr double sliver = 1e-6;

    double timeAt(std::int64_t tick) const {
        const double time = origin + static_cast<double>(tick - originTick) * dt;
        return tick > originTick && time > end - sliver * dt ? end : time;
    }

    /// The last tick that is not later than `time`, to within a sliver.
    std::int64_t tickAt(double time) const {
        const double steps = std::clamp((std::min(time, end) - origin) / dt + sliver, 0.0, 0x1p60);
        std::int64_t tick = originTick + static_cast<std::int64_t>(steps);
        if (time >= end && timeAt(tick) < end)
            ++tick;
        while (tick > originTick && timeAt(tick - 1) >= end)
            --tick;
        return tick;
    }

    Stride strideFrom(std::int64_t tick) const {
        const double from = timeAt(tick);
        const double to = timeAt(tick + 1);
        const bool whole =
            to < end || std::abs(to - from - dt) <= 4 * std::numeric_limits<double>::epsilon() * to;
        return {from, to, whole ? dt : to - from, end};
    }

    TimeGrid withStep(double step, std::int64_t tick) const { return {step, end, timeAt(tick), tick}; }
};

} // namespace oscilla
