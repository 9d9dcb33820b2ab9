#include "core/analysis/linear/structure/mechanical_form.h"

#include "core/analysis/linear/poles/rounding.h"
#include "core/base/lists.h"
#include "core/linalg/inverse.h"
#include "core/linalg/matrix_parts.h"

#include <cmath>

namespace oscilla {
namespace {

/// -M times the slopes of the accelerations, with exact zeros where terms cancel.
Matrix forceSlopes(const Matrix& mass, const Matrix& accelerationSlopes) {
    Matrix forces(mass.rows(), mass.rows());
    for (std::size_t i = 0; i < mass.rows(); ++i)
        for (std::size_t k = 0; k < mass.rows(); ++k)
            for (std::size_t j = 0; mass(i, k) != 0 && j < mass.rows(); ++j)
                forces(i, j) = sumOrZero(forces(i, j), -mass(i, k) * accelerationSlopes(k, j));
    return forces;
}

} // namespace

std::optional<Matrix> energyHessian(const Setup& setup, const OperatingPoint& point) {
    const Model& model = *setup.model;
    if (!model.energy)
        return std::nullopt;
    Graph graph = model.graph;
    const std::vector<Partial> gradient = jacobian(graph, std::span(&model.energy->total, 1), Op::State);
    const std::vector<Partial> second = jacobian(graph, exprsOf(gradient, &Partial::value), Op::State);
    const std::vector<double> values = evaluateOnce(graph, exprsOf(second, &Partial::value), setup.parameters,
                                                    0, point.states, point.inputs);
    if (!std::isnormal(largestMagnitude(values)))
        return std::nullopt;
    Matrix hessian(model.states.size(), model.states.size());
    for (std::size_t k = 0; k < second.size(); ++k)
        hessian(gradient[second[k].row].column, second[k].column) = values[k] + 0.0;
    return hessian;
}

std::optional<MechanicalForm> mechanicalFormOf(const Model& model, const Matrix& a,
                                               const std::optional<Matrix>& energyHessian,
                                               const std::optional<Tangent>& tangent) {
    if (model.pairs.empty())
        return std::nullopt;
    MechanicalForm form{.positions = listOf(model.pairs, &StatePair::position)};
    const std::vector<std::size_t> velocities = listOf(model.pairs, &StatePair::velocity);
    if (energyHessian)
        form.mass = submatrix(*energyHessian, velocities, velocities);
    form.perUnitMass = !energyHessian || !inverseOf(form.mass);
    if (form.perUnitMass)
        form.mass = Matrix::identity(velocities.size());
    form.damping = forceSlopes(form.mass, submatrix(a, velocities, velocities));
    form.stiffness = forceSlopes(form.mass, submatrix(a, velocities, form.positions));
    if (!tangent)
        return form;
    // The reactions do no work along the tangent, so they drop out of its equations.
    std::vector<std::size_t> columns;
    form.positions.clear();
    for (const auto [position, velocity] : model.pairs)
        if (const auto free = std::ranges::find(tangent->freeStates, velocity);
            free != tangent->freeStates.end()) {
            form.positions.push_back(position);
            columns.push_back(static_cast<std::size_t>(free - tangent->freeStates.begin()));
        }
    if (columns.empty())
        return std::nullopt;
    const Matrix along = submatrix(tangent->basis, velocities, columns);
    for (Matrix* matrix : {&form.mass, &form.damping, &form.stiffness})
        *matrix = productOrZero(transposed(along), productOrZero(*matrix, along));
    return form;
}

std::string describeMechanicalForm(const Model& model, const MechanicalForm& form) {
    return std::string("M q″ + C q′ + K q = forces, for small motions q") +
           (form.perUnitMass ? ", per unit of mass" : "") +
           (2 * model.pairs.size() < model.states.size() ? ", with the other states held." : ".");
}

} // namespace oscilla
