#include "core/simulation/compile/driven_model.h"

#include "core/expr/calculus.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/observables.h"

#include <algorithm>
#include <typeinfo>

namespace oscilla {
namespace {

using Replacements = std::vector<std::pair<Expr, Expr>>;

/// The slots after the parameters. The linearisation comes last, so that it moves no other.
std::vector<const double*> furtherSlots(const Setup& setup) {
    Block::Numbers groups;
    for (const auto& block : blocksOf(setup))
        std::ranges::copy(block->numbers(), std::back_inserter(groups));
    if (const auto& point = setup.linearisation)
        groups.insert(groups.end(), {point->states, point->inputs});
    std::vector<const double*> numbers;
    for (const auto group : groups)
        for (const double& number : group)
            numbers.push_back(&number);
    return numbers;
}

/// f(x0, u0) + A (x - x0) + B (u - u0), with the point in slots.
std::vector<Expr> linearisedRates(Wiring& wiring, const OperatingPoint& at) {
    Graph& graph = wiring.graph;
    const std::vector<Expr>& rates = wiring.driven.rates;
    Replacements toPoint;
    for (std::size_t i = 0; i < rates.size(); ++i)
        toPoint.emplace_back(graph.state(i), wiring.slot(at.states[i]));
    for (std::size_t i = 0; i < at.inputs.size(); ++i)
        toPoint.emplace_back(graph.input(i), wiring.slot(at.inputs[i]));

    std::vector<Expr> result = substitute(graph, rates, toPoint);
    for (const Op kind : {Op::State, Op::Input}) {
        const std::vector<Partial> partials = jacobian(graph, rates, kind);
        const std::vector<Expr> slopes = substitute(graph, exprsOf(partials, &Partial::value), toPoint);
        for (std::size_t k = 0; k < partials.size(); ++k) {
            const auto [variable, point] =
                toPoint[partials[k].column + (kind == Op::Input ? rates.size() : 0)];
            Expr& rate = result[partials[k].row];
            rate = graph.add(rate, graph.multiply(slopes[k], graph.subtract(variable, point)));
        }
    }
    return result;
}

} // namespace

std::vector<Expr> DrivenModel::withInputs(std::span<const Expr> exprs) {
    Replacements replacements;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        replacements.emplace_back(graph.input(i), inputs[i]);
    return substitute(graph, exprs, replacements);
}

std::vector<Expr> DrivenModel::slopesOf(std::span<const Expr> exprs) {
    const Expr work = tracked(*this, Tracked::Work);
    return derivativesAlong(graph, exprs, [&](Expr variable) {
        const Node& node = graph[variable];
        return node.op == Op::State  ? rates[node.index]
               : node.op == Op::Time ? Graph::one
               : variable == work    ? energy.value_or(Energy{}).power
                                     : Graph::zero;
    });
}

DrivenModel drive(const Setup& setup, Dynamics dynamics) {
    const Model& model = *setup.model;
    DrivenModel driven{model.graph,
                       std::vector<Expr>(model.inputs.size()),
                       exprsOf(model.states, &State::rate),
                       exprsOf(model.outputs, &NamedExpr::value),
                       model.energy,
                       model.pairs};
    Wiring wiring{model, driven, driven.graph};
    for (std::size_t slot = setup.parameters.size(); const double* number : furtherSlots(setup))
        wiring.slotIndices[number] = slot++;
    if (dynamics == Dynamics::Linearised) {
        driven.rates = linearisedRates(wiring, *setup.linearisation);
        if (driven.energy)
            driven.energy->power = Graph::zero;
    }
    for (const auto& block : blocksOf(setup))
        block->wire(wiring);

    for (std::vector<Expr>* exprs : {&driven.rates, &driven.outputs, &driven.guards, &driven.probes})
        *exprs = driven.withInputs(*exprs);
    for (BlockClock& clock : driven.clocks)
        for (auto& [held, next] : clock.updates)
            next = driven.withInputs({&next, 1})[0];
    if (auto& energy = driven.energy) {
        const auto parts =
            driven.withInputs(std::array{energy->kinetic, energy->potential, energy->total, energy->power});
        energy = {parts[0], parts[1], parts[2], parts[3]};
    }
    return driven;
}

std::vector<double> slotValues(const Setup& setup) {
    std::vector<double> values = setup.parameters;
    for (const double* number : furtherSlots(setup))
        values.push_back(*number);
    return values;
}

bool sameShape(const Setup& a, const Setup& b) {
    const auto alike = [](const Block& x, const Block& y) {
        return typeid(x) == typeid(y) && x.shape() == y.shape();
    };
    const auto block = [](const auto& pointer) -> const Block& { return *pointer; };
    return a.model == b.model && std::ranges::equal(blocksOf(a), blocksOf(b), alike, block, block);
}

} // namespace oscilla
