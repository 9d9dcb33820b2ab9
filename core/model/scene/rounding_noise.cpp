#include "core/model/scene/rounding_noise.h"

#include "core/base/lists.h"

#include <cmath>
#include <limits>

namespace oscilla {

namespace {

constexpr double noiseOfOneOperation = 16 * std::numeric_limits<double>::epsilon();
/// Errors are enlarged by this to be passed through an operation, which would otherwise round them away.
constexpr double noiseEnlargement = 1e4;

double leafValue(const Node& node, const Moment& moment) {
    switch (node.op) {
    case Op::Time: return moment.time;
    case Op::Parameter: return moment.parameters[node.index];
    case Op::State: return moment.state[node.index];
    case Op::Input: return moment.inputs[node.index];
    default: return node.value;
    }
}

bool isStepwise(Op op) {
    return op == Op::Sign || op == Op::Floor || op == Op::Noise || op == Op::Less || op == Op::LessEqual;
}

} // namespace

// A running error analysis: each operation adds its own rounding to what its operands' errors do to it.
std::vector<double> roundingNoise(const Graph& graph, std::span<const Expr> roots, const Moment& moment,
                                  std::span<const double> stateErrors) {
    const std::vector<Expr> nodes = graph.reachableFrom(roots);
    const Ranks rankOf(nodes);
    std::vector<double> values(nodes.size());
    std::vector<double> errors(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = graph[nodes[i]];
        const auto count = static_cast<std::size_t>(operandCount(node.op));
        std::array<double, 3> operands{};
        for (std::size_t k = 0; k < count; ++k)
            operands[k] = values[rankOf(node.operands[k])];
        values[i] = count == 0 ? leafValue(node, moment)
                               : compute(graph.curves(), node.op, operands[0], operands[1], operands[2]);
        errors[i] = noiseOfOneOperation * std::abs(values[i]);
        if (node.op == Op::State && !stateErrors.empty())
            errors[i] += stateErrors[node.index];
        const std::size_t inexact = isStepwise(node.op) ? 0 : node.op == Op::Lookup ? 1 : count;
        for (std::size_t k = 0; k < inexact; ++k) {
            std::array<double, 3> moved = operands;
            moved[k] += noiseEnlargement * errors[rankOf(node.operands[k])];
            const double change =
                std::abs(compute(graph.curves(), node.op, moved[0], moved[1], moved[2]) - values[i]);
            errors[i] += std::isfinite(change) ? change / noiseEnlargement : 0;
        }
    }
    return listOf(roots, [&](Expr root) { return errors[rankOf(root)]; });
}

std::vector<double> stateNoise(const Model& model, const Moment& moment, double seconds) {
    std::vector<double> noise = roundingNoise(model.graph, exprsOf(model.states, &State::rate), moment);
    for (double& level : noise)
        level *= seconds;
    for (const StatePair& pair : model.pairs)
        noise[pair.position] += seconds * noise[pair.velocity];
    return noise;
}

} // namespace oscilla
