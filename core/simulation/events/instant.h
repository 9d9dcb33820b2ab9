#pragma once

#include "core/simulation/compile/model_system.h"
#include "core/simulation/occurrence.h"

namespace oscilla {

/// A run at a moment at which its state may jump and its modes change.
struct Instant {
    struct Listener {
        /// The state is that just after it.
        virtual void occurred(const Occurrence& occurrence) = 0;

    protected:
        ~Listener() = default;
    };

    ModelSystem& system;
    double time = 0;
    std::span<double> state;
    double window = 0;         ///< What would happen within this time happens now.
    double shortestFlight = 0; ///< A bounce that is over sooner ends in rest.
    Listener* listener = nullptr;

    const Model& model() const { return *system.setup().model; }
    void report(Occurrence::Kind kind, std::size_t source) const {
        if (listener)
            listener->occurred({kind, source, time});
    }
};

} // namespace oscilla
