#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace oscilla {

struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// Handed to slow work, which calls update() now and then. The default reports nothing and never stops.
struct Progress {
    std::stop_token stop;
    std::function<void(double)> report;

    /// Throws Cancelled once a stop is requested.
    void check() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    void update(double fraction) const {
        check();
        if (report)
            report(fraction);
    }

    /// The progress of a part that takes the whole from `from` to `to`.
    Progress part(double from, double to) const {
        if (!report)
            return *this;
        return {stop, [whole = report, from, to](double fraction) { whole(from + (to - from) * fraction); }};
    }
};

} // namespace oscilla
