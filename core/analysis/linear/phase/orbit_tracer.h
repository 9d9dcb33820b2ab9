#pragma once

#include "core/analysis/linear/phase/phase_field.h"

namespace oscilla {

enum class Way { Forward, Backward };

/// A line that ends an orbit which crosses it along its normal, at a point that it accepts.
struct PlaneSection {
    PlanePoint through{};
    PlanePoint normal{};
    std::function<bool(PlanePoint)> accepts = [](PlanePoint) { return true; };
};

struct OrbitLimits {
    PlaneBox view;   ///< The points are close enough to look smooth in this.
    PlaneBox bounds; ///< The orbit ends once it has left this.
    double time = 0;
    double length = INFINITY;  ///< Of its part in view.
    double turning = INFINITY; ///< Of its direction, in radians.
    std::function<bool(PlanePoint)> stopsAt{};
    std::optional<PlaneSection> section{};
};

struct Orbit {
    std::vector<PlanePoint> points; ///< With a NaN where the state jumps.
    double time = 0;
    bool metSection = false;
};

/// Follows the true motion of a two-state setup from t = 0. Forward, that has all the model's events;
/// backward it ends at a wall or an event, behind which the past is not one orbit.
class OrbitTracer {
public:
    /// It refers to the field, which tells where those are.
    OrbitTracer(Setup setup, PhaseField& field);

    Orbit trace(PlanePoint start, Way way, const OrbitLimits& limits);

    Traits traits() const { return systems_[0].traits(); }
    bool hasEvents() const { return systems_[0].outline().hasEvents; }

private:
    std::array<ModelSystem, 2> systems_; ///< By Way.
    PhaseField& field_;
};

} // namespace oscilla
