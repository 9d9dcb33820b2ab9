#include "core/model/mechanism/nested_mass.h"

#include "core/expr/adjoint.h"

#include <algorithm>
#include <map>
#include <queue>

namespace oscilla {
namespace {

/// The lowest and the highest degree in the velocities of an expression's terms.
struct DegreeRange {
    int low = 0;
    int high = 0;
};
constexpr DegreeRange noPolynomial{3, 3};

DegreeRange degreeOf(Op op, const std::array<DegreeRange, 3>& operands) {
    const auto [a, b, c] = operands;
    if (op == Op::Add || op == Op::Subtract)
        return {std::min(a.low, b.low), std::max(a.high, b.high)};
    if (op == Op::Multiply)
        return {a.low + b.low, a.high + b.high};
    if (op == Op::Negate || (op == Op::Divide && b.high == 0))
        return a;
    return a.high + b.high + c.high == 0 ? DegreeRange() : noPolynomial;
}

/// x·H x/2 - b·x, with few entries in each row of H.
struct SparseForm {
    Graph& graph;
    std::vector<Expr> diagonal, right;
    std::vector<std::map<std::size_t, Expr>> couplings;

    /// Adds weight × xᵢ xⱼ.
    void add(std::size_t i, std::size_t j, Expr weight) {
        if (i == j)
            diagonal[i] = graph.add(diagonal[i], graph.multiply(graph.constant(2), weight));
        else
            couplings[j][i] = couplings[i][j] = graph.add(couplings[i][j], weight);
    }
    void addProduct(Expr& sum, Expr a, Expr b) { sum = graph.add(sum, graph.multiply(a, b)); }
};

} // namespace

std::optional<NestedMass> NestedMass::of(Graph& graph, Expr lagrangian,
                                         std::span<const StatePair> coordinates, std::size_t widest) {
    NestedMass mass;
    mass.sums_.resize(coordinates.size());
    std::unordered_map<Expr, std::size_t> sumOf;
    for (const StatePair& pair : coordinates)
        sumOf.emplace(graph.state(pair.velocity), sumOf.size());

    const std::vector<Expr> order = graph.reachableFrom({&lagrangian, 1});
    const Ranks rankOf(order);
    std::vector<DegreeRange> degrees(order.size());
    const auto factorOn = [&](Expr expr, int operand, Expr weight) {
        std::array<Expr, 3> seeds{};
        seeds[operand] = weight;
        return chainRule(graph, expr, seeds);
    };
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node node = graph[order[i]];
        std::array<DegreeRange, 3> operands{};
        for (int k = 0; k < operandCount(node.op); ++k)
            operands[k] = degrees[rankOf(node.operands[k])];
        degrees[i] = sumOf.contains(order[i]) ? DegreeRange{1, 1} : degreeOf(node.op, operands);
        if (degrees[i].high > 2)
            return std::nullopt;
        if (degrees[i].high != 1 || node.op == Op::State)
            continue;
        Sum sum{.width = 0};
        for (int k = 0; k < operandCount(node.op); ++k)
            if (operands[k].high == 1) {
                const std::size_t part = sumOf.at(node.operands[k]);
                sum.shares.push_back({part, factorOn(order[i], k, Graph::one)});
                sum.depth = std::max(sum.depth, mass.sums_[part].depth + 1);
                sum.width = std::min(sum.width + mass.sums_[part].width, coordinates.size());
            }
        sumOf.emplace(order[i], mass.sums_.size());
        mass.sums_.push_back(std::move(sum));
    }
    if (std::ranges::max(mass.sums_, {}, &Sum::width).width <= widest)
        return std::nullopt;

    std::vector<Expr> weights(order.size());
    weights.back() = Graph::one;
    for (std::size_t i = order.size(); i-- > 0;) {
        if (degrees[i].high != 2)
            continue;
        const Node node = graph[order[i]];
        const auto degree = [&](int k) { return degrees[rankOf(node.operands[k])]; };
        if (node.op == Op::Multiply && degree(0).high == 1)
            mass.products_.push_back({sumOf.at(node.operands[0]), sumOf.at(node.operands[1]), weights[i]});
        for (int k = 0; k < operandCount(node.op); ++k)
            if (Expr& weight = weights[rankOf(node.operands[k])]; degree(k).high == 2)
                weight = graph.add(weight, factorOn(order[i], k, weights[i]));
        // The potential alone may stand beside the quadratic part.
        const bool isPotential = i + 1 == order.size() && node.op == Op::Subtract && degree(1).high == 0;
        mass.isHomogeneous_ = mass.isHomogeneous_ && (isPotential || degrees[i].low == 2);
    }
    return mass;
}

bool NestedMass::varies(const Graph& graph) const {
    const auto changes = [&](Expr expr) { return !graph[expr].dependence.fixed(); };
    return std::ranges::any_of(products_, changes, &Product::weight) ||
           std::ranges::any_of(sums_, [&](const Sum& sum) {
               return std::ranges::any_of(sum.shares, changes, &Share::factor);
           });
}

/// A sum goes once all that use it have gone. Of those that may, the ones that can't widen the form go first,
/// and then the one nearest to a tip.
std::vector<std::size_t> NestedMass::eliminationOrder() const {
    std::vector<std::size_t> users(sums_.size());
    for (const Sum& sum : sums_)
        for (const Share& share : sum.shares)
            ++users[share.sum];
    std::priority_queue<std::tuple<bool, std::size_t, std::size_t>> ready;
    const auto offer = [&](std::size_t i) {
        if (users[i] == 0)
            ready.emplace(sums_[i].shares.size() < 2, sums_[i].depth, i);
    };
    for (std::size_t i = 0; i < sums_.size(); ++i)
        offer(i);
    std::vector<std::size_t> order;
    while (!ready.empty()) {
        order.push_back(std::get<2>(ready.top()));
        ready.pop();
        for (const Share& share : sums_[order.back()].shares) {
            --users[share.sum];
            offer(share.sum);
        }
    }
    return order;
}

MassSolution NestedMass::solve(Graph& graph, std::span<const Expr> forces) const {
    const std::size_t count = sums_.size();
    SparseForm form{graph, std::vector<Expr>(count), {forces.begin(), forces.end()}, {}};
    form.right.resize(count);
    form.couplings.resize(count);
    for (const Product& product : products_)
        form.add(product.first, product.second, product.weight);

    // Each step puts xᵢ = offset + Σ factor × xⱼ into the form: a sum's definition, or a velocity's optimum.
    MassSolution solution;
    const std::vector<std::size_t> order = eliminationOrder();
    std::vector<std::vector<Share>> rules(count);
    std::vector<Expr> values(count);
    for (const std::size_t i : order) {
        const std::map<std::size_t, Expr> row = std::move(form.couplings[i]);
        for (const auto& [j, unused] : row)
            form.couplings[j].erase(i);
        std::vector<Share>& shares = rules[i] = sums_[i].shares;
        if (i < forces.size()) {
            const Expr pivot = guardedPivot(graph, form.diagonal[i], form.diagonal[i]);
            solution.pivots.emplace_back(i, pivot);
            values[i] = graph.divide(form.right[i], pivot);
            for (auto entry = row.begin(); entry != row.end(); ++entry) {
                const auto [j, coupling] = *entry;
                const Expr factor = graph.negate(graph.divide(coupling, pivot));
                shares.push_back({j, factor});
                form.addProduct(form.right[j], factor, form.right[i]);
                form.addProduct(form.diagonal[j], factor, coupling);
                for (auto later = std::next(entry); later != row.end(); ++later)
                    form.add(j, later->first, graph.multiply(factor, later->second));
            }
            continue;
        }
        for (const auto& [j, factor] : shares) {
            form.addProduct(form.right[j], factor, form.right[i]);
            form.addProduct(form.diagonal[j], factor, graph.multiply(factor, form.diagonal[i]));
            for (const auto& [other, coupling] : row)
                form.add(j, other, graph.multiply(factor, coupling));
        }
        if (shares.size() == 2)
            form.add(shares[0].sum, shares[1].sum,
                     graph.multiply(shares[1].factor, graph.multiply(shares[0].factor, form.diagonal[i])));
    }
    for (auto i = order.rbegin(); i != order.rend(); ++i)
        for (const auto& [j, factor] : rules[*i])
            form.addProduct(values[*i], factor, values[j]);
    values.resize(forces.size());
    solution.accelerations = std::move(values);
    return solution;
}

} // namespace oscilla
