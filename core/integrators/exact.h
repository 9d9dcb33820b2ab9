#pragma once

#include "core/integrators/fixed_step.h"
#include "core/linalg/matrix.h"

#include <array>
#include <map>

namespace oscilla {

/// The most states that `exact` takes. A change of a parameter costs their cube, and a step their square.
constexpr std::size_t exactStateLimit = 256;

/// Why `exact` does not apply to this system, or nothing if it does.
std::string obstacleToExact(const System& system);

/// For x' = A x + b: (x, 1) is multiplied by the exponential of h [A b; 0 0]. The work is integrated along
/// the exact path, to rounding, by adaptive quadrature, since an energy need not be quadratic.
class Exact final : public FixedStepper {
public:
    std::unique_ptr<Stepper> clone() const override { return std::make_unique<Exact>(*this); }

private:
    using Vector = std::vector<double>;

    /// The flow over a length of time, and over the three distinct gaps between the quadrature's nodes in it.
    struct Flows {
        Matrix whole;
        std::array<Matrix, 3> gaps;
    };

    struct Panel {
        double start = 0;
        double length = 0;
        int depth = 0;
    };

    std::string prepare(const System& system) override;
    bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                 std::span<double> next) override;

    void readEquations(Probe& probe, double time);
    const Flows& flowsOver(double length);
    double workOver(Probe& probe, const Panel& panel);

    bool equationsRead_ = false;
    bool conservative_ = false;
    bool gapsOmitted_ = false; ///< From the flows, as no work is done.
    Matrix generator_;
    std::map<double, std::shared_ptr<const Flows>> flows_;
    double largestWork_ = 0;
    int panelsLeft_ = 0;
    Vector rates_, node_, nextNode_;
    std::vector<Vector> starts_; ///< (x, 1) at the start of the present panel of each depth.
};

} // namespace oscilla
