#include "core/model/mechanism/motion_terms.h"

#include "core/model/sheet/formula_writer.h"

#include <algorithm>

namespace oscilla {
namespace {

bool isSum(const Node& node) {
    return node.op == Op::Add || node.op == Op::Subtract;
}

/// The nodes under the roots that are made of sines and cosines of states by sums and products alone.
std::unordered_set<Expr> polynomialsInAngles(const Graph& graph, std::span<const Expr> roots) {
    std::unordered_set<Expr> found;
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node& node = graph[expr];
        const bool wave = (node.op == Op::Sin || node.op == Op::Cos) && node.dependence.states;
        const bool arithmetic =
            isSum(node) || node.op == Op::Negate || node.op == Op::Multiply || node.op == Op::Divide;
        if (wave || (arithmetic && (found.contains(node.operands[0]) || found.contains(node.operands[1]))))
            found.insert(expr);
    }
    return found;
}

} // namespace

MotionTerms::MotionTerms(const Model& model, Graph& graph)
    : model_(model), derivation_(*model.derivation), graph_(graph), named_(textbookSimplifier(model, graph)),
      inertia_(named_) {
    const std::unordered_set<Expr> turning =
        polynomialsInAngles(graph, exprsOf(model.definitions, &NamedExpr::value));
    for (const NamedExpr& definition : model.definitions) {
        if (turning.contains(definition.value))
            kinematics_.push_back(definition.value);
        else
            named_.keep(definition.value);
        if (graph[definition.value].dependence.fixed())
            inertia_.keep(definition.value);
    }
}

/// sum ± terms, without brackets around the terms.
Expr MotionTerms::withTerms(Expr sum, Op op, Expr terms) {
    std::vector<std::pair<Op, Expr>> backwards;
    for (; isSum(graph_[terms]) && !named_.keeps(terms); terms = graph_[terms].operands[0])
        backwards.emplace_back(graph_[terms].op == op ? Op::Add : Op::Subtract, graph_[terms].operands[1]);
    backwards.emplace_back(op, terms);
    for (auto term = backwards.rbegin(); term != backwards.rend(); ++term)
        sum = graph_.apply(term->first, sum, term->second);
    return sum;
}

/// Squared speeds that are left as sums of sines and cosines may be shorter, but they hide what cancels.
Expr MotionTerms::kinetic() {
    const Expr shortest = inertia_.readable(derivation_.kinetic);
    const bool turns = polynomialsInAngles(graph_, {&shortest, 1}).contains(shortest);
    return turns ? inertia_.multipliedOut(derivation_.kinetic) : shortest;
}

Expr MotionTerms::lagrangian() {
    const Expr first = kinetic();
    return withTerms(first, Op::Subtract, potential());
}

const std::vector<Partial>& MotionTerms::massRow(std::size_t row) {
    std::vector<Partial>& entries = massRows_[row];
    if (!entries.empty())
        return entries;
    for (const Partial& entry : std::ranges::equal_range(derivation_.mass, row, {}, &Partial::row))
        entries.push_back({row, entry.column, inertia_.readable(entry.value)});
    return entries;
}

const std::array<Expr, 3>& MotionTerms::passiveTerms(std::size_t row) {
    if (const auto known = passiveTerms_.find(row); known != passiveTerms_.end())
        return known->second;
    const auto [position, velocity] = derivation_.coordinates[row];
    const Expr damping = derivative(graph_, derivation_.dissipation, graph_.state(velocity));
    const Expr restoring = derivative(graph_, derivation_.potential, graph_.state(position));
    const Expr all = graph_.subtract(derivation_.applied[row], derivation_.forces[row]);
    const Expr inertial = graph_.subtract(graph_.subtract(all, damping), restoring);
    return passiveTerms_[row] = {named_.readable(inertial), named_.readable(damping),
                                 named_.readable(restoring)};
}

/// What was typed stands as it is, but a rig's forces come of differentiating.
Expr MotionTerms::applied(std::size_t row) {
    return model_.rig ? named_.readable(derivation_.applied[row]) : derivation_.applied[row];
}

Expr MotionTerms::force(std::size_t row) {
    Expr sum = applied(row);
    for (const Expr terms : passiveTerms(row))
        sum = withTerms(sum, Op::Subtract, terms);
    return sum;
}

Expr MotionTerms::leftSide(std::size_t row) {
    Expr sum = Graph::zero;
    for (const Partial& entry : massRow(row)) {
        const Expr term = graph_.multiply(entry.value, acceleration(entry.column));
        const Node& inertia = graph_[entry.value];
        sum = graph_.add(sum, isSum(inertia) && !inertia.dependence.fixed() ? term : inertia_.readable(term));
    }
    for (const Expr terms : passiveTerms(row))
        sum = withTerms(sum, Op::Add, terms);
    return sum;
}

/// Where nothing cancels, the force keeps the order of its terms.
Expr MotionTerms::inLowestTerms(Expr force, Expr inertia) {
    const Expr quotient = graph_.divide(force, inertia);
    if (graph_[inertia].op == Op::Constant || isSum(graph_[inertia]))
        return quotient;
    const Expr reduced = named_.readable(quotient);
    const Node& bare = graph_[graph_[reduced].op == Op::Negate ? graph_[reduced].operands[0] : reduced];
    return bare.op == Op::Divide && bare.operands[1] == inertia ? quotient : reduced;
}

std::optional<Expr> MotionTerms::solved(std::size_t row) {
    const std::vector<Partial>& own = massRow(row);
    if (own.size() == 1)
        return inLowestTerms(force(row), own[0].value);
    if (own.size() != 2)
        return std::nullopt;
    const std::size_t diagonal = own[0].column == row ? 0 : 1;
    const std::size_t partner = own[1 - diagonal].column;
    const std::vector<Partial>& other = massRow(partner);
    if (other.size() != 2)
        return std::nullopt;
    // Cramer's rule.
    const Expr coupling = own[1 - diagonal].value;
    const Expr partnerInertia = other[1 - diagonal].value;
    const auto scaled = [&](Expr inertia, Expr term) {
        const Expr product = graph_.multiply(inertia, term);
        return isSum(graph_[inertia]) || isSum(graph_[term]) ? product : named_.readable(product);
    };
    const Expr direct = scaled(partnerInertia, force(row));
    const Expr numerator = graph_.subtract(direct, scaled(coupling, force(partner)));
    const Expr diagonals = graph_.multiply(own[diagonal].value, partnerInertia);
    return graph_.divide(numerator,
                         inertia_.readable(graph_.subtract(diagonals, graph_.multiply(coupling, coupling))));
}

std::vector<Expr> readableRates(const Model& model, Graph& graph) {
    constexpr std::size_t mostCoordinates = 32;
    std::vector<Expr> rates = exprsOf(model.states, &State::rate);
    if (!model.derivation || model.derivation->coordinates.size() > mostCoordinates ||
        model.derivation->mass.empty())
        return rates;
    MotionTerms terms(model, graph);
    for (std::size_t row = 0; row < model.derivation->coordinates.size(); ++row)
        if (const auto solved = terms.solved(row))
            rates[model.derivation->coordinates[row].velocity] = *solved;
    return rates;
}

} // namespace oscilla
