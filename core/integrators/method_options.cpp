#include "core/integrators/method_options.h"

#include <array>

namespace oscilla {

std::span<const MethodSetting> methodSettings() {
    static constexpr std::array<MethodSetting, 6> settings{{
        {"rtol", "rtol", "Relative tolerance of a step", &MethodOptions::rtol, 1e-15, 1, 1e-13, 1e-1},
        {"atol", "atol", "Absolute tolerance of a step", &MethodOptions::atol, 1e-100, 1e100, 1e-15, 1e-1},
        {"max-step", "max step", "The longest step of an adaptive method", &MethodOptions::maxStep, 1e-100,
         std::numeric_limits<double>::infinity(), 1e-4, 10},
        {"beta", "β", "Weight of the new acceleration in the position; stable at any step from γ/2 up",
         &MethodOptions::beta, 0, 2, 0, 0.6},
        {"gamma", "γ", "Weight of the new acceleration in the velocity; damps above 1/2, excites below",
         &MethodOptions::gamma, 0.001, 2, 0.3, 1},
        {"rho-inf", "ρ∞", "The share of a very fast mode that survives a step", &MethodOptions::rhoInf, 0, 1,
         0, 1},
    }};
    return settings;
}

} // namespace oscilla
