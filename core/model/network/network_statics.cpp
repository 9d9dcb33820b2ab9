#include "core/model/network/network_parts.h"

#include <algorithm>
#include <map>
#include <set>

namespace oscilla {
namespace {

/// One row of K u = r, where K is the stiffness matrix of springs between masses and to the ground.
struct BalanceRow {
    std::map<std::size_t, Expr> springs; ///< By the mass at the other end.
    Expr ground = Graph::zero;
    Expr force = Graph::zero;
    Expr compliance = Graph::zero; ///< 1 / pivot, once the row is eliminated.
};

void addStiffness(Graph& graph, BalanceRow& row, std::size_t other, Expr stiffness) {
    Expr& entry = row.springs.try_emplace(other, Graph::zero).first->second;
    entry = graph.add(entry, stiffness);
}

/// The tangent stiffness and the unbalanced forces, with the nodes moved by `shifts`.
std::vector<BalanceRow> balanceAt(Graph& graph, const NetworkParts& parts, std::span<const Expr> loads,
                                  std::span<const Expr> shifts) {
    std::vector<BalanceRow> rows(parts.nodes.size());
    for (std::size_t node = 0; node < rows.size(); ++node)
        rows[node].force = loads[node];
    for (const LinkPart& part : parts.links) {
        const NetworkLink& link = part.link;
        if (link.kind != NetworkLink::Kind::Spring || link.from == link.to || part.hasPlay())
            continue;
        const Expr extension =
            graph.add(part.layoutExtension, graph.subtract(shifts[link.to], shifts[link.from]));
        const Expr tension = part.law.tension(graph, extension);
        const Expr stiffness = part.law.about(graph, extension).stiffness;
        rows[link.from].force = graph.add(rows[link.from].force, tension);
        rows[link.to].force = graph.subtract(rows[link.to].force, tension);
        for (const auto& [end, other] : {std::pair(link.from, link.to), std::pair(link.to, link.from)})
            if (parts.nodes[other].isMass())
                addStiffness(graph, rows[end], other, stiffness);
            else
                rows[end].ground = graph.add(rows[end].ground, stiffness);
    }
    return rows;
}

/// Replaces the springs that meet at a mass by springs between its neighbours: the star-mesh transform.
/// It only adds stiffnesses, so a group that is tied to nothing ends on a pivot of exactly zero.
void eliminateMass(Graph& graph, std::vector<BalanceRow>& rows, std::size_t mass) {
    BalanceRow& row = rows[mass];
    Expr pivot = row.ground;
    for (const auto& [neighbour, stiffness] : row.springs)
        pivot = graph.add(pivot, stiffness);
    if (pivot != Graph::zero) {
        const Expr held = graph.apply(Op::Less, Graph::zero, graph.apply(Op::Abs, pivot));
        row.compliance = graph.apply(Op::If, held, graph.divide(Graph::one, pivot), Graph::zero);
    }
    for (const auto& [neighbour, stiffness] : row.springs) {
        BalanceRow& next = rows[neighbour];
        const Expr share = graph.multiply(stiffness, row.compliance);
        next.springs.erase(mass);
        next.ground = graph.add(next.ground, graph.multiply(share, row.ground));
        next.force = graph.add(next.force, graph.multiply(share, row.force));
        for (const auto& [other, otherStiffness] : row.springs)
            if (other != neighbour)
                addStiffness(graph, next, other, graph.multiply(share, otherStiffness));
    }
}

/// Taking the mass with the fewest neighbours first leaves chains, rings and trees without fill.
std::vector<Expr> solveBalance(Graph& graph, const NetworkParts& parts, std::vector<BalanceRow> rows) {
    std::set<std::pair<std::size_t, std::size_t>> byDegree;
    for (std::size_t node = 0; node < rows.size(); ++node)
        if (parts.nodes[node].isMass())
            byDegree.emplace(rows[node].springs.size(), node);
    std::vector<std::size_t> order;
    while (!byDegree.empty()) {
        const std::size_t mass = byDegree.extract(byDegree.begin()).value().second;
        for (const auto& [neighbour, stiffness] : rows[mass].springs)
            byDegree.erase({rows[neighbour].springs.size(), neighbour});
        eliminateMass(graph, rows, mass);
        for (const auto& [neighbour, stiffness] : rows[mass].springs)
            byDegree.emplace(rows[neighbour].springs.size(), neighbour);
        order.push_back(mass);
    }
    std::vector<Expr> moves(rows.size(), Graph::zero);
    for (auto mass = order.rbegin(); mass != order.rend(); ++mass) {
        Expr force = rows[*mass].force;
        for (const auto& [neighbour, stiffness] : rows[*mass].springs)
            force = graph.add(force, graph.multiply(stiffness, moves[neighbour]));
        moves[*mass] = graph.multiply(force, rows[*mass].compliance);
    }
    return moves;
}

} // namespace

std::vector<Expr> staticShifts(Graph& graph, const NetworkParts& parts, std::span<const Expr> loads) {
    std::vector<Expr> shifts(parts.nodes.size(), Graph::zero);
    if (!parts.prestressed && std::ranges::all_of(loads, [](Expr load) { return load == Graph::zero; }))
        return shifts;
    // Newton's method is written into the graph, so that the answer follows the sliders. One step solves
    // linear springs; a large nonlinear network gets fewer steps, to keep its graph in bounds.
    const std::size_t steps =
        parts.isLinear() ? 1 : std::clamp<std::size_t>(10000 / parts.links.size(), 1, 30);
    for (std::size_t step = 0; step < steps; ++step) {
        const std::vector<Expr> moves = solveBalance(graph, parts, balanceAt(graph, parts, loads, shifts));
        for (std::size_t node = 0; node < shifts.size(); ++node)
            shifts[node] = graph.add(shifts[node], moves[node]);
    }
    return shifts;
}

} // namespace oscilla
