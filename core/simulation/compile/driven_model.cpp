#include "core/simulation/compile/driven_model.h"

#include "core/base/lists.h"
#include "core/model/model_reader.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/closure.h"
#include "core/simulation/compile/observables.h"

#include <algorithm>
#include <typeinfo>

namespace oscilla {
namespace {

using Replacements = std::vector<std::pair<Expr, Expr>>;

/// The slots after the parameters. The linearisation comes last, so that it moves no other.
std::vector<const double*> furtherSlots(const Setup& setup,
                                        std::span<const std::shared_ptr<const Block>> blocks) {
    Block::Numbers groups;
    for (const auto& block : blocks)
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
    const std::vector<InputRate> inputRates = inputRatesUnder(graph, rates);
    for (const auto& [row, column, value] : jacobianByRates(graph, rates, inputRates))
        result[row] = graph.add(
            result[row], graph.multiply(substitute(graph, {&value, 1}, toPoint)[0], inputRates[column].node));
    return result;
}

DrivenModel wired(const Setup& setup, Dynamics dynamics, bool withModes) {
    const Model& model = *setup.model;
    DrivenModel driven{model.graph,
                       std::vector<Expr>(model.inputs.size()),
                       exprsOf(model.states, &State::rate),
                       exprsOf(model.outputs, &NamedExpr::value),
                       model.energy,
                       model.pairs};
    for (std::size_t i = 0; i < model.reactions.size(); ++i)
        driven.forces.push_back(driven.graph.input(forceIndex(model, i)));
    Wiring wiring{model, driven, driven.graph};
    std::size_t slot = setup.parameters.size();
    const auto blocks = blocksOf(setup);
    for (const double* number : furtherSlots(setup, blocks))
        wiring.slotIndices[number] = slot++;
    driven.modes.first = slot + (setup.linearisation ? 0 : model.states.size() + model.inputs.size());
    if (dynamics == Dynamics::Linearised) {
        closeReactions(model, driven, model.reactions, PhaseSource::State);
        driven.rates = linearisedRates(wiring, *setup.linearisation);
        if (driven.energy)
            driven.energy->power = Graph::zero;
    }
    for (const auto& block : blocks)
        block->wire(wiring);

    driven.rewrite([&](std::span<const Expr> exprs) { return driven.withInputs(exprs); });
    driven.typedRates = driven.rates;
    driven.laws = driven.withInputs(lawExprs(model));
    if (!withModes)
        closeReactions(model, driven, drivenReactions(model, driven), PhaseSource::Free);
    else if (dynamics != Dynamics::Linearised)
        closeWithModes(model, driven, dynamics == Dynamics::Located);
    for (const auto& block : blocks)
        block->watch(wiring);
    return driven;
}

} // namespace

void DrivenModel::rewrite(const std::function<std::vector<Expr>(std::span<const Expr>)>& rule) {
    std::vector<Expr*> places;
    for (std::vector<Expr>* exprs : {&rates, &outputs, &guards, &probes, &inputs, &forces})
        for (Expr& expr : *exprs)
            places.push_back(&expr);
    for (BlockClock& clock : clocks)
        for (auto& [value, next] : clock.updates)
            places.push_back(&next);
    if (energy)
        places.insert(places.end(), {&energy->kinetic, &energy->potential, &energy->total, &energy->power});
    reactionRows.listExprs(places);
    const std::vector<Expr> results = rule(listOf(places, [](const Expr* place) { return *place; }));
    for (std::size_t i = 0; i < places.size(); ++i)
        *places[i] = results[i];
}

std::vector<Expr> DrivenModel::withInputs(std::span<const Expr> exprs) {
    if (exprs.empty())
        return {};
    Replacements replacements;
    for (const std::vector<Expr>* values : {&inputs, &forces})
        for (const Expr value : *values)
            replacements.emplace_back(graph.input(replacements.size()), value);
    return switches.located(graph, substitute(graph, exprs, replacements));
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
    return wired(setup, dynamics, true);
}

DrivenModel drive(const Setup& setup) {
    return wired(setup, Dynamics::Full, false);
}

std::vector<double> slotValues(const Setup& setup) {
    std::vector<double> values = setup.parameters;
    for (const auto blocks = blocksOf(setup); const double* number : furtherSlots(setup, blocks))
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
