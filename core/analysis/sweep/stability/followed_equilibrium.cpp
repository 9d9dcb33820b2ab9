#include "core/analysis/sweep/stability/followed_equilibrium.h"

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/stability/stability_analyser.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace oscilla {
namespace {

constexpr std::size_t cellsOfLine = 64;
constexpr std::size_t cellsOfMapSide = 16;

std::string shortPointText(const Model& model, const OperatingPoint& point) {
    constexpr std::size_t maxNamed = 2;
    std::vector<std::string> values = pointAssignments(model, point, 3);
    if (values.size() > maxNamed) {
        values.resize(maxNamed);
        values.emplace_back("…");
    }
    return values.empty() ? "the origin" : joined(values);
}

} // namespace

FollowedEquilibrium::FollowedEquilibrium(const Setup& setup, const SweepPlan& plan, const Progress& progress)
    : setup_(setup), plan_(plan) {
    const std::size_t cells = plan.axes.size() == 1 ? cellsOfLine : cellsOfMapSide;
    for (const SweepAxis& axis : plan.axes) {
        structural_.push_back(variesShape(setup, {{axis}}));
        spacings_.push_back(structural_.back() ? 1
                                               : std::max<std::size_t>(1, (axis.count + cells - 2) / cells));
    }
    if (setup.model->operatingPoint || std::ranges::count(structural_, false) == 0)
        return;
    StabilityAnalyser analyser(setupAt(setup, plan, plan.pointCount() - 1));
    needed_ = !analyser.isAffine();
    analyser.update(setupAt(setup, plan, 0));
    needed_ = needed_ || !analyser.isAffine();
    if (!needed_)
        return;

    // The first point may have no equilibrium, or one that leads nowhere, as a pendulum has at any angle
    // when g = 0. Then the next is tried.
    std::set<std::vector<std::size_t>> begunModels;
    for (const std::size_t point : latticePoints()) {
        std::vector<std::size_t> model = plan.indicesAt(point);
        for (std::size_t axis = 0; axis < model.size(); ++axis)
            model[axis] = structural_[axis] ? model[axis] : 0;
        if (!begunModels.contains(model) && spreadFrom(point, analyser.lineariser(), progress))
            begunModels.insert(model);
    }
}

std::size_t FollowedEquilibrium::pointWith(std::span<const std::size_t> indices) const {
    std::size_t point = 0;
    for (std::size_t axis = 0; axis < indices.size(); ++axis)
        point = point * plan_.axes[axis].count + std::min(indices[axis], plan_.axes[axis].count - 1);
    return point;
}

std::vector<std::size_t> FollowedEquilibrium::latticePoints() const {
    std::vector<std::size_t> points{0};
    for (std::size_t axis = 0; axis < spacings_.size(); ++axis) {
        const std::size_t count = plan_.axes[axis].count;
        for (const std::size_t outer : std::exchange(points, {}))
            for (std::size_t index = 0; index + 1 < count + spacings_[axis]; index += spacings_[axis])
                points.push_back(outer * count + std::min(index, count - 1));
    }
    return points;
}

std::vector<std::size_t> FollowedEquilibrium::neighboursOf(std::size_t point) const {
    std::vector<std::size_t> neighbours;
    for (std::size_t axis = 0; axis < spacings_.size(); ++axis) {
        std::vector<std::size_t> indices = plan_.indicesAt(point);
        const std::size_t index = indices[axis];
        if (!structural_[axis] && index + 1 < plan_.axes[axis].count) {
            indices[axis] = index + spacings_[axis];
            neighbours.push_back(pointWith(indices));
        }
        if (!structural_[axis] && index > 0) {
            indices[axis] = (index - 1) / spacings_[axis] * spacings_[axis];
            neighbours.push_back(pointWith(indices));
        }
    }
    return neighbours;
}

/// Breadth first, so that it goes round a region where the equilibrium does not exist. Returns false if there
/// is none at the first point, or none that can be followed.
bool FollowedEquilibrium::spreadFrom(std::size_t first, Lineariser& lineariser, const Progress& progress) {
    progress.check();
    const Setup start = setupAt(setup_, plan_, first);
    lineariser.update(start);
    try {
        nodes_[first] = {defaultPoint(lineariser, start)};
    } catch (const MathError&) {
        return false;
    }
    const Foothold origin{start.parameters, nodes_[first].point};
    const auto follow = [&](const Foothold& from, std::size_t point) {
        progress.check();
        lineariser.setParameters(setupAt(start, plan_, point).parameters);
        return followEquilibrium(lineariser, from);
    };
    for (const std::size_t neighbour : neighboursOf(first))
        if (neighbour > first && follow(origin, neighbour).fraction < 1e-6)
            return false;

    nodes_[first].foothold = origin;
    trail_.start = shortPointText(*start.model, origin.point);
    for (std::deque<std::size_t> open{first}; !open.empty(); open.pop_front()) {
        for (const std::size_t neighbour : neighboursOf(open.front())) {
            if (const auto known = nodes_.find(neighbour); known != nodes_.end() && known->second.foothold)
                continue;
            const FollowedPath path = follow(*nodes_[open.front()].foothold, neighbour);
            if (path.end) {
                nodes_[neighbour] = {*path.end, path.foothold};
                open.push_back(neighbour);
            } else if (trail_.lostAt.empty() && !nodes_.contains(neighbour)) {
                trail_.lostAt = placeText(*start.model, path.foothold.parameters);
            }
        }
    }
    return true;
}

std::string FollowedEquilibrium::placeText(const Model& model, std::span<const double> parameters) const {
    std::vector<std::string> values;
    for (const SweepAxis& axis : plan_.axes) {
        if (const auto index = indexOf(model.parameters, plainName(axis.name))) {
            const double value = parameters[*index];
            const bool isZero = !axis.logarithmic && std::abs(value) < 1e-8 * std::abs(axis.to - axis.from);
            values.push_back(axis.name + " = " + roundedText(isZero ? 0 : value, 6));
        }
    }
    return joined(values);
}

std::optional<OperatingPoint> FollowedEquilibrium::at(std::size_t point, Lineariser& lineariser) const {
    if (const auto node = nodes_.find(point); node != nodes_.end())
        return node->second.point;
    // The corners of the point's cell, nearest first.
    const std::vector<std::size_t> indices = plan_.indicesAt(point);
    std::set<std::pair<double, std::size_t>> corners;
    for (std::size_t corner = 0; corner < std::size_t{1} << indices.size(); ++corner) {
        std::vector<std::size_t> cornerIndices;
        double distance = 0;
        for (std::size_t axis = 0; axis < indices.size(); ++axis) {
            const std::size_t spacing = spacings_[axis];
            const std::size_t past = indices[axis] % spacing;
            const bool ahead = (corner >> axis & 1) != 0 && past > 0;
            cornerIndices.push_back(indices[axis] - past + (ahead ? spacing : 0));
            distance += static_cast<double>(ahead ? spacing - past : past) / static_cast<double>(spacing);
        }
        corners.emplace(distance, pointWith(cornerIndices));
    }
    for (const auto& [distance, corner] : corners)
        if (const auto node = nodes_.find(corner); node != nodes_.end() && node->second.foothold)
            if (FollowedPath path = followEquilibrium(lineariser, *node->second.foothold); path.end)
                return std::move(path.end);
    return std::nullopt;
}

} // namespace oscilla
