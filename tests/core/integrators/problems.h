#pragma once

#include "core/integrators/catalogue.h"

#include <functional>

// Systems written by hand, so that the integrators are tested apart from the model language.
namespace oscilla::test {

using Values = std::vector<double>;

struct Problem final : System {
    using In = std::span<const double>;
    using Out = std::span<double>;

    Structure shape;
    Traits properties;
    Values start;
    Values jumps;
    std::function<double(double, In, Out)> f;
    std::function<void(double, In, Out)> derivatives; ///< By rows, unless the pattern was replaced.
    std::function<double(In)> energy;

    /// With a full pattern. The first states are `pairCount` positions, and their velocities follow.
    Problem(Values initial, std::size_t pairCount);

    const Structure& structure() const override { return shape; }
    Traits traits() const override { return properties; }
    double rates(double time, In state, Out rates) override { return f(time, state, rates); }
    void jacobian(double time, In state, Out values) override { derivatives(time, state, values); }
    double nextJump(double time) const override;
    std::string explainNonFinite(double, In) override { return "the equation for x gives NaN"; }
};

/// x'' + c x' + k x = force(t), from (1, 0).
Problem oscillator(double k, double c = 0, std::function<double(double)> force = {});
Problem pendulum();
/// A mass with cubic damping, a forcing, and a first-order state that pushes it.
Problem rotorLike();
Problem threeSprings();
/// x' = f(t, x), with df/dx.
Problem scalar(double start, const std::function<double(double, double)>& f,
               const std::function<double(double, double)>& slope);
/// Unit masses and springs in a ring, in its mode of this many waves.
Problem ring(std::size_t massCount, int waves);

struct Outcome {
    Values state;
    double work = 0;
    Statistics statistics;
    std::optional<Failure> failure;
};

/// Calls `onRow` after each of the `rows` strides.
Outcome integrate(Integrator& integrator, Problem& problem, double until, int rows,
                  const std::function<void(double, const Outcome&)>& onRow = {});
Outcome integrate(std::string_view id, Problem problem, double until, int rows,
                  const MethodOptions& options = {});

double distance(const Values& a, const Values& b);

bool isAdaptive(const Method& method);
/// Runs `check` as a subcase for each method that `wanted` accepts, and that needs no equations.
void forEachMethod(bool (*wanted)(const Method&), void (*check)(const Method&));

} // namespace oscilla::test
