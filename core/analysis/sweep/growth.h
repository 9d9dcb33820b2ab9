#pragma once

#include <span>

// The largest Lyapunov exponent is the rate at which a small disturbance δ grows, where δ' = (df/dx) δ.
namespace oscilla {

/// The growth of a disturbance that is rescaled on the way. A point holds the states, δ, and the work.
class Growth {
public:
    /// Brings δ back to a length near 1 if it has strayed, and says whether it did. The factor is a power of
    /// two, so this rounds nothing.
    bool rescale(std::span<double> point);

    bool hasBegun() const { return firstTime_ >= 0; }
    void begin(double time, std::span<const double> point);
    double rate(double time, std::span<const double> point) const;

private:
    double logLength(std::span<const double> point) const;

    double doublings_ = 0;
    double firstTime_ = -1;
    double firstLogLength_ = 0;
};

} // namespace oscilla
