#pragma once

#include "core/system/system.h"

// The largest Lyapunov exponent is the rate at which a small disturbance δ grows, where δ' = (df/dx) δ.
namespace oscilla {

/// A disturbance with a part in every direction, so that no symmetry hides the fastest one.
std::vector<double> firstDisturbance(std::size_t stateCount);

/// The growth of a disturbance that is rescaled on the way.
class Growth {
public:
    /// Brings δ back to a length near 1 if it has strayed, and says whether it did. The factor is a power of
    /// two, so this rounds nothing.
    bool rescale(std::span<double> disturbance);

    bool hasBegun() const { return firstTime_ >= 0; }
    void begin(double time, std::span<const double> disturbance);
    double rate(double time, std::span<const double> disturbance) const;

private:
    double logLength(std::span<const double> disturbance) const;

    double doublings_ = 0;
    double firstTime_ = -1;
    double firstLogLength_ = 0;
};

/// A system with δ after its states, for any integrator to advance.
class TangentSystem final : public System {
public:
    explicit TangentSystem(System& base);

    const Structure& structure() const override { return structure_; }
    Traits traits() const override { return base_.traits(); }
    double rates(double time, std::span<const double> state, std::span<double> rates) override;
    /// Leaves out how δ' depends on x. Nothing depends on δ in turn, so Newton's method still converges.
    void jacobian(double time, std::span<const double> state, std::span<double> values) override;
    double nextJump(double time) const override { return base_.nextJump(time); }
    std::string explainNonFinite(double time, std::span<const double> state) override;

private:
    System& base_;
    Structure structure_;
    std::vector<double> slopes_;
};

} // namespace oscilla
