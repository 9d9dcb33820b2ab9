#pragma once

#include "core/analysis/linear/poles/repeated_poles.h"
#include "core/analysis/linear/tangent.h"
#include "core/model/model.h"

namespace oscilla {

/// A real pole, or a complex pair by its upper pole. Its motion is Re(η shape e^(pole t)).
struct Mode {
    Complex pole;
    std::vector<Complex> shape; ///< Over all states; the degree of freedom that moves most has 1.
    std::size_t leadingState = 0;
    std::size_t multiplicity = 1; ///< Of its pole.
    std::size_t growthPower = 0;  ///< That pole's motion has terms up to t^growthPower e^(pole t).

    bool oscillates() const { return pole.imag() != 0; }
    double naturalFrequency() const { return std::abs(pole); }
    /// NaN for a pole at 0.
    double dampingRatio() const { return (0.0 - pole.real()) / std::abs(pole); }
};

/// The states that a mode's shape is shown over: the degrees of freedom, or else all.
std::vector<std::size_t> shapeStates(const Model& model);

/// The few of these states that move most, each with its entry: "-0.62", or "0.4∠-35°" where it lags.
std::vector<std::pair<std::size_t, std::string>> shapeTexts(const Mode& mode,
                                                            std::span<const std::size_t> states);

/// The modes of x' = A x, and the change to their coordinates. Oscillating modes come first, and each kind
/// ascends in frequency. Shapes are true eigenvectors, so a defective pole has fewer modes than repeats.
class ModalBasis {
public:
    ModalBasis() = default;
    /// `poles` are polesOf(a), or with a tangent those of a's restriction to it, which then holds the shapes.
    ModalBasis(const Matrix& a, std::span<const Complex> poles, std::span<const std::size_t> shapeStates,
               const std::optional<Tangent>& tangent = {});

    const std::vector<Mode>& modes() const { return modes_; }

    const std::vector<Eigenspace>& defects() const { return defects_; }

    /// False where two modes have all but merged, so that a split among them would be mostly rounding.
    bool isComplete() const { return toModes_.has_value(); }
    /// The η of each mode in a deviation from the point, and then those of the defective poles' generalised
    /// eigenvectors. The basis must be complete.
    std::vector<Complex> coordinatesOf(std::span<const double> deviation) const;
    /// Coordinates that are left off the end are 0.
    std::vector<double> deviationOf(std::span<const Complex> coordinates) const;

    /// Each mode's |xᵀ H x| for its own part x of the deviation, as a share of their sum, or all 0.
    /// With H the Hessian of the energy, and no damping, the parts add up to the energy exactly.
    std::vector<double> energyShares(std::span<const double> deviation, const Matrix& hessian) const;

private:
    /// A vector of the basis, and the mode whose part of the motion it adds to.
    struct Direction {
        std::vector<Complex> vector;
        std::size_t mode = 0;
    };

    void invert();

    std::vector<std::size_t> freeStates_;
    std::vector<Mode> modes_;
    std::vector<Eigenspace> defects_;
    std::vector<Direction> directions_;
    std::optional<Matrix> toModes_;
};

} // namespace oscilla
