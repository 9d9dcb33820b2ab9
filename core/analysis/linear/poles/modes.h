#pragma once

#include "core/linalg/eigenvalues.h"
#include "core/model/model.h"

namespace oscilla {

/// A real pole, or a complex pair by its upper pole. Its motion is Re(η shape e^(pole t)).
struct Mode {
    Complex pole;
    std::vector<Complex> shape; ///< Over all states; the degree of freedom that moves most has 1.
    std::size_t leadingState = 0;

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
/// ascends in frequency. A repeated real pole gets a basis of its generalised eigenspace.
class ModalBasis {
public:
    ModalBasis() = default;
    /// `poles` are polesOf(a).
    ModalBasis(const Matrix& a, std::span<const Complex> poles, std::span<const std::size_t> shapeStates);

    const std::vector<Mode>& modes() const { return modes_; }

    /// False where two oscillating modes have merged into one, so that the shapes don't span the states.
    bool isComplete() const { return toModes_.has_value(); }
    /// The η of each mode in a deviation from the point. The basis must be complete.
    std::vector<Complex> coordinatesOf(std::span<const double> deviation) const;
    std::vector<double> deviationOf(std::span<const Complex> coordinates) const;

    /// Each mode's |xᵀ H x| for its own part x of the deviation, as a share of their sum, or all 0.
    /// With H the Hessian of the energy, and no damping, the parts add up to the energy exactly.
    std::vector<double> energyShares(std::span<const double> deviation, const Matrix& hessian) const;

private:
    std::vector<Mode> modes_;
    std::optional<Matrix> toModes_;
};

} // namespace oscilla
