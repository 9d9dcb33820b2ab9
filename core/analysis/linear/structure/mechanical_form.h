#pragma once

#include "core/analysis/linear/linearisation.h"

namespace oscilla {

/// The second derivatives of the energy by the states. Nothing without an energy, or where they are not
/// finite.
std::optional<Matrix> energyHessian(const Setup& setup, const OperatingPoint& point);

/// M δq'' + C δq' + K δq, over the pairs of position and velocity, with any other states held.
struct MechanicalForm {
    std::vector<std::size_t> positions;
    Matrix mass, damping, stiffness;
    bool perUnitMass = false; ///< No kinetic energy gave the masses, so M is the identity.
};

/// Nothing for a model without such pairs.
std::optional<MechanicalForm> mechanicalFormOf(const Model& model, const Matrix& a,
                                               const std::optional<Matrix>& energyHessian,
                                               const std::optional<Tangent>& tangent = {});

/// The equation that M, C and K stand in, and what it leaves out.
std::string describeMechanicalForm(const Model& model, const MechanicalForm& form);

} // namespace oscilla
