#include "core/model/scene/scene_network.h"

#include "core/model/network/network.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla {

namespace {

constexpr std::size_t maxDrawnMasses = 12;
constexpr std::size_t maxDrawnParts = 300;

/// The nodes' indices from left to right, given where each rests.
std::vector<std::size_t> leftToRight(const std::vector<double>& origins) {
    std::vector<std::size_t> order(origins.size());
    std::iota(order.begin(), order.end(), 0);
    const auto place = [&](std::size_t node) { return std::isfinite(origins[node]) ? origins[node] : 0; };
    std::ranges::stable_sort(order, {}, place);
    return order;
}

Scene waveOf(const Network& network, const std::vector<std::size_t>& order, Graph& graph) {
    Scene scene;
    scene.stretched = true;
    Shape wave{.kind = ShapeKind::Wave, .body = 0};
    std::vector<Shape> walls;
    for (const std::size_t index : order) {
        const NetworkNode& node = network.nodes[index];
        if (node.state) {
            wave.points.push_back({node.origin, graph.state(*node.state)});
            wave.drags.push_back(*node.state);
        } else if (walls.size() < maxDrawnParts) {
            walls.push_back({.kind = ShapeKind::Wall,
                             .name = node.name,
                             .points = {{node.origin}},
                             .amount = graph.constant(wave.points.empty() ? 1 : -1),
                             .part = NetworkPart{NetworkPart::Kind::Node, index}});
        }
    }
    wave.label = "The displacements of " + std::to_string(wave.points.size()) + " masses, drawn as heights";
    scene.shapes = std::move(walls);
    if (!wave.points.empty())
        scene.shapes.push_back(std::move(wave));
    return scene;
}

/// Under a third of the usual gap between neighbours, and small enough for the narrowest.
double blockSizeFor(const std::vector<double>& origins, const std::vector<std::size_t>& order) {
    std::vector<double> gaps;
    for (std::size_t i = 1; i < order.size(); ++i)
        if (const double gap = origins[order[i]] - origins[order[i - 1]]; gap > 0 && std::isfinite(gap))
            gaps.push_back(gap);
    if (gaps.empty())
        return 0.3;
    std::ranges::sort(gaps);
    const double usual = gaps[gaps.size() / 2];
    return std::clamp(0.4 * gaps.front(), 0.12 * usual, 0.28 * usual);
}

/// Nodes are the first shapes, so that they have the same indices in both lists.
void addNodes(Scene& scene, const Network& network) {
    for (const NetworkNode& node : network.nodes)
        scene.shapes.push_back({.kind = node.state ? ShapeKind::Block : ShapeKind::Wall,
                                .name = node.name,
                                .label = node.state ? node.name : "",
                                .points = {{node.position}},
                                .amount = node.state ? node.mass : Graph::one,
                                .drags = node.state ? std::vector{*node.state} : std::vector<std::size_t>(),
                                .part = NetworkPart{NetworkPart::Kind::Node, scene.shapes.size()},
                                .mass = node.state ? std::optional(node.mass) : std::nullopt});
}

/// A link that passes over other nodes goes above them, on the lowest level that is free.
class Overpasses {
public:
    double offsetBetween(std::size_t left, std::size_t right) {
        if (right - left < 2)
            return 0;
        const auto isFree = [&](const auto& spans) {
            return std::ranges::none_of(
                spans, [&](const auto& span) { return span.first < right && left < span.second; });
        };
        const auto level = static_cast<std::size_t>(std::ranges::find_if(levels_, isFree) - levels_.begin());
        levels_.resize(std::max(levels_.size(), level + 1));
        levels_[level].emplace_back(left, right);
        return 1.3 + 0.7 * static_cast<double>(level);
    }

private:
    std::vector<std::vector<std::pair<std::size_t, std::size_t>>> levels_;
};

void addLinks(Scene& scene, const Network& network, const std::vector<std::size_t>& order, Graph& graph) {
    std::vector<std::size_t> rank(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        rank[order[i]] = i;
    const auto ringLinks = std::ranges::count_if(network.links, &NetworkLink::wraps);
    Overpasses overpasses;
    for (std::size_t index = 0; index < network.links.size(); ++index) {
        const NetworkLink& link = network.links[index];
        const bool isSpring = link.kind == NetworkLink::Kind::Spring;
        const Expr from = network.nodes[link.from].position;
        const Expr to = network.nodes[link.to].position;
        Shape shape{.kind = isSpring ? ShapeKind::Spring : ShapeKind::Dashpot,
                    .name = link.name,
                    .label = link.name,
                    .points = {{from}, {to}},
                    .amount = isSpring ? graph.divide(link.extension, scene.size) : link.damping,
                    .from = link.from,
                    .to = link.to,
                    .part = NetworkPart{NetworkPart::Kind::Link, index}};
        if (link.clearance) {
            shape.kind = isSpring ? ShapeKind::Plunger : ShapeKind::Stop;
            shape.amount = *link.clearance;
        } else if (link.kind == NetworkLink::Kind::Friction) {
            shape.kind = ShapeKind::Rubbing;
        }
        if (link.wraps) {
            // The link that closes a ring is drawn at both ends of the row.
            shape.offset = ringLinks < 2 ? 0 : isSpring ? 0.23 : -0.23;
            Shape image = shape;
            image.points[0].x = graph.subtract(from, *network.period);
            image.from.reset();
            scene.shapes.push_back(std::move(image));
            shape.points[1].x = graph.add(to, *network.period);
            shape.to.reset();
        } else {
            const auto [left, right] = std::minmax(rank[link.from], rank[link.to]);
            shape.offset = overpasses.offsetBetween(left, right);
        }
        scene.shapes.push_back(std::move(shape));
    }
}

} // namespace

Scene networkScene(Model& model) {
    const Network& network = *model.network;
    const std::vector<double> origins = valuesAtStart(model, exprsOf(network.nodes, &NetworkNode::origin));
    const std::vector<std::size_t> order = leftToRight(origins);
    if (model.configuration.size() > maxDrawnMasses ||
        network.nodes.size() + network.links.size() + network.forces.size() > maxDrawnParts)
        return waveOf(network, order, model.graph);

    Scene scene;
    scene.size = model.graph.constant(blockSizeFor(origins, order));
    addNodes(scene, network);
    addLinks(scene, network, order, model.graph);
    for (std::size_t index = 0; index < network.forces.size(); ++index) {
        const NetworkForce& force = network.forces[index];
        const Expr foot = network.nodes[force.node].position;
        scene.shapes.push_back({.kind = ShapeKind::Force,
                                .name = force.name,
                                .label = force.name,
                                .points = {{foot}, {model.graph.add(foot, Graph::one)}},
                                .amount = force.value,
                                .from = force.node,
                                .part = NetworkPart{NetworkPart::Kind::Force, index}});
    }
    for (const NetworkNode& node : network.nodes)
        if (node.state)
            scene.shapes.push_back({.kind = ShapeKind::Mark, .points = {{node.equilibrium}}});
    // A chain's world lines show the waves that cross it.
    for (std::size_t node = 0; node < network.chainLength; ++node)
        scene.shapes.push_back({.kind = ShapeKind::WorldLine,
                                .points = scene.shapes[node].points,
                                .amount = model.graph.constant(6),
                                .from = node});
    if (network.chainLength == 0)
        scene.shapes.push_back({.kind = ShapeKind::Ground, .points = {{}}, .amount = Graph::zero});
    completeLayout(scene, model);
    return scene;
}

} // namespace oscilla
