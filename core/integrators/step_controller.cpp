#include "core/integrators/step_controller.h"

#include "core/base/elementary/rough.h"

#include <cmath>

namespace oscilla {
namespace {

constexpr double stepSafety = 0.9;
constexpr double strongestShrinking = 0.2;
constexpr double strongestGrowth = 10;

double roughPower(double base, double exponent) {
    return elementary::roughExp2(exponent * elementary::roughLog2(base));
}

} // namespace

// After Hairer, Nørsett and Wanner, Solving Ordinary Differential Equations I, section II.4.
void StepController::begin(Probe& probe, const SmoothPiece& piece, double room, std::span<const double> state,
                           std::span<const double> slope, const MethodOptions& options) {
    const auto norm = [&](std::span<const double> values) {
        return errorNorm(values, state, state, options);
    };
    const double size = norm(state);
    const double speed = norm(slope);
    const bool measurable = size > 1e-5 && speed > 1e-5 && std::isfinite(speed);
    const double small = std::min(measurable ? 0.01 * size / speed : 1e-6, room);

    point_.resize(state.size());
    change_.resize(state.size());
    for (std::size_t i = 0; i < state.size(); ++i)
        point_[i] = state[i] + small * slope[i];
    probe.rates(piece.timeAt(small), point_, change_);
    for (std::size_t i = 0; i < state.size(); ++i)
        change_[i] -= slope[i];
    const double fastest = std::max(norm(change_) / small, speed);

    step_ = std::isfinite(fastest) ? std::min(100 * small, roughPower(0.01 / fastest, exponent_)) : small;
    lastLogError_ = 0;
    justRejected_ = false;
}

// A proportional-integral rule: the last error's part keeps steps from zigzagging at the edge of stability.
void StepController::accept(double step, double error) {
    const double logError = elementary::roughLog2(std::max(error, 1e-30));
    double factor = stepSafety * elementary::roughExp2(exponent_ * (0.2 * lastLogError_ - 0.85 * logError));
    factor = std::clamp(factor, strongestShrinking, justRejected_ ? 1 : strongestGrowth);
    if (prefersSteadyStep_ && factor > 0.95 && factor < 1.2)
        factor = 1;
    step_ = step * factor;
    lastLogError_ = std::max(logError, -13.0);
    justRejected_ = false;
}

void StepController::reject(double step, double error) {
    const double factor = std::isfinite(error) ? stepSafety * roughPower(error, -exponent_) : 0;
    step_ = step * std::max(factor, strongestShrinking);
    justRejected_ = true;
}

} // namespace oscilla
