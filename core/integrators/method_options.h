#pragma once

namespace oscilla {

/// The settings of all methods; each method reads its own.
struct MethodOptions {
    double rtol = 1e-8;
    double atol = 1e-10;
    double beta = 0.25;
    double gamma = 0.5;
    double rhoInf = 0.8;

    bool operator==(const MethodOptions&) const = default;
};

} // namespace oscilla
