#pragma once

#include <limits>
#include <span>
#include <string_view>

namespace oscilla {

/// The settings of all methods; each method reads its own.
struct MethodOptions {
    double rtol = 1e-8;
    double atol = 1e-10;
    double beta = 0.25;
    double gamma = 0.5;
    double rhoInf = 0.8;
    double maxStep = std::numeric_limits<double>::infinity();

    bool operator==(const MethodOptions&) const = default;
};

/// One member of MethodOptions, described for flags, lane lists and sliders.
struct MethodSetting {
    std::string_view name;   ///< Of its option, and as in "generalized-alpha:rho-inf=0.5".
    std::string_view symbol; ///< For labels: "ρ∞".
    std::string_view meaning;
    double MethodOptions::*member = nullptr;
    double min = 0; ///< The allowed range, both ends included.
    double max = 1;
    double sliderMin = 0;
    double sliderMax = 1;
};

std::span<const MethodSetting> methodSettings();

} // namespace oscilla
