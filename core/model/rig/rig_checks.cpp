#include "core/model/rig/rig_checks.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/eval/evaluator.h"
#include "core/expr/adjoint.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla::rig {
namespace {

constexpr std::size_t mostClosures = 100;

[[noreturn]] void refuseMassless(const Parts& parts, const Coordinate& coordinate) {
    throw InputError(parts.placeOf(coordinate),
                     inQuotes(coordinate.name) + " can move without moving any mass",
                     coordinate.isAngle ? "Put a mass at its free end, or draw it as a bar."
                                        : "Put a mass there, or join it to a bar.");
}

/// The values a little way off the drawing, where no gradient vanishes by the accident of a straight linkage.
std::vector<double> valuesNearDrawing(const Model& model, std::span<const Expr> exprs) {
    const std::vector<double> parameters = listOf(model.parameters, &Parameter::value);
    std::vector<double> state = evaluateOnce(model.graph, exprsOf(model.states, &State::initial), parameters);
    for (std::size_t i = 0; i < state.size(); ++i)
        state[i] += 0.1 * std::sin(static_cast<double>(1 + i * i));
    return evaluateOnce(model.graph, exprs, parameters, 0, state, std::vector<double>(model.inputs.size()));
}

/// Gram and Schmidt on the gradients finds the first that follows from the others.
void checkClosures(const Parts& parts, const Tree& tree, Model& model) {
    if (tree.closures.size() > mostClosures)
        throw InputError(parts.placeOf(tree.closures[mostClosures]),
                         "a rig can have at most " + std::to_string(mostClosures) +
                             " closed loops of rigid parts",
                         "Stiff springs can stand in for some of the rods.");
    std::vector<std::size_t> positions(tree.coordinates.size());
    std::iota(positions.begin(), positions.end(), 0);
    const auto product = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    std::vector<std::vector<double>> basis;
    for (const Closure& closure : tree.closures) {
        const std::vector<Expr> gradient = gradientByStates(model.graph, closure.measure.expr, positions);
        std::vector<double> row = valuesNearDrawing(model, gradient);
        const std::vector<double> sizes = valuesNearDrawing(model, magnitudesOf(model.graph, gradient));
        for (const std::vector<double>& earlier : basis) {
            const double share = product(row, earlier);
            std::ranges::transform(row, earlier, row.begin(),
                                   [&](double a, double b) { return a - share * b; });
        }
        const double left = std::sqrt(product(row, row));
        if (left <= 1e-12 * std::sqrt(product(sizes, sizes)))
            throw InputError(parts.placeOf(closure),
                             "the rig is over-constrained: " + inQuotes(parts.rig.parts[closure.part].name) +
                                 " holds what other parts hold already",
                             "Remove it or one of them, or make one a spring.");
        for (double& entry : row)
            entry /= left;
        basis.push_back(std::move(row));
    }
}

} // namespace

void checkFreedom(const Parts& parts, const Tree& tree, const Terms& terms, const Place& rigPlace,
                  Model& model) {
    checkClosures(parts, tree, model);
    const std::size_t count = tree.coordinates.size();
    if (count == 0)
        throw InputError(rigPlace, "nothing in the rig is free to move yet",
                         "Add a mass, a bar, a disc or a block.");
    const std::vector<std::size_t> held = statesIn(model.graph, {&terms.kinetic.expr, 1});
    for (std::size_t i = 0; i < count; ++i)
        if (!std::ranges::binary_search(held, count + i))
            refuseMassless(parts, tree.coordinates[i]);
}

void checkInertia(const Parts& parts, const Tree& tree, const Model& model) {
    const std::vector<double> pivots = valuesAtStart(model, exprsOf(model.massPivots, &MassPivot::value));
    for (std::size_t i = 0; i < pivots.size(); ++i)
        if (!(pivots[i] > 0))
            refuseMassless(parts, tree.coordinates[model.massPivots[i].coordinate]);
}

} // namespace oscilla::rig
