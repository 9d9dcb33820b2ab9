#include "core/analysis/linear/smooth_model.h"

#include "core/analysis/linear/poles/rounding.h"
#include "core/base/lists.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/mechanism/mechanism.h"
#include "core/simulation/events/start.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// What is read of each reaction.
enum ReactionLoad { Force, Acceleration, Gap, Speed, KineticLevel, StaticLevel, LoadCount };

constexpr double codeOf(ReactionMode mode) {
    return static_cast<double>(mode);
}

/// Gauss and Jordan's elimination of the state that the normal weighs most, among the eligible ones.
std::optional<std::size_t> eliminateBy(Matrix& normals, std::size_t row,
                                       std::span<const std::size_t> eligible, double size) {
    std::size_t pivot = eligible.back();
    for (auto state = eligible.rbegin(); state != eligible.rend(); ++state)
        if (std::abs(normals(row, *state)) > 1.001 * std::abs(normals(row, pivot)))
            pivot = *state;
    const double weight = normals(row, pivot);
    if (!(std::abs(weight) > 1e-6 * size))
        return std::nullopt;
    for (std::size_t j = 0; j < normals.columns(); ++j)
        normals(row, j) /= weight;
    for (std::size_t i = 0; i < normals.rows(); ++i)
        if (const double factor = normals(i, pivot); i != row)
            for (std::size_t j = 0; j < normals.columns(); ++j)
                normals(i, j) -= factor * normals(row, j);
    return pivot;
}

} // namespace

Matrix Tangent::restricted(const Matrix& a) const {
    return freeStates.empty() ? Matrix() : productOrZero(selectedRows(a, freeStates), basis);
}

SmoothModel::SmoothModel(const Setup& setup, Engine engine) : source_(setup.model) {
    const Model& source = *source_;
    try {
        startModes_ = startOf(ModelSystem(setup, Dynamics::Full, Engine::Tape)).modes;
    } catch (const InputError&) { // With no start to judge by, no constraint is taken for redundant.
        startModes_.resize(source.reactions.size());
    }
    auto model = std::make_shared<Model>(source);
    Graph& graph = model->graph;
    ForceRows rows = reactionRows(source, graph, source.reactions, exprsOf(source.states, &State::rate));
    std::vector<ReactionPhase<Expr>> phases;
    std::vector<Expr> measures;
    for (std::size_t i = 0; i < rows.rows.size(); ++i) {
        const auto added = [&](const char* ending) {
            model->parameters.push_back({{.name = source.reactions[i].forceName() + ending}});
            return graph.parameter(model->parameters.size() - 1);
        };
        phases.push_back({added("_mode"), added("_side"), added("_sign")});
        ForceRows::Row& row = rows.rows[i];
        const Expr pull = source.reactions[i].kind == Reaction::Kind::Friction
                              ? row.speed
                              : graph.add(graph.multiply(graph.constant(3), row.speed),
                                          graph.multiply(graph.constant(2), row.measure));
        row.drift = graph.add(row.drift, pull);
        measures.insert(measures.end(), {row.measure, row.speed});
    }
    const std::vector<Expr> forces = reactionForces(graph, rows, phases);
    std::vector<Expr> loads;
    std::vector<std::pair<Expr, Expr>> solved;
    for (std::size_t i = 0; i < forces.size(); ++i) {
        loads.insert(loads.end(), {forces[i], rows.rows[i].drift, rows.rows[i].measure, rows.rows[i].speed,
                                   source.reactions[i].kineticLevel, source.reactions[i].staticLevel});
        solved.emplace_back(graph.input(forceIndex(source, i)), forces[i]);
    }
    for (const auto& [g, r] : couplingTerms(rows)) {
        Expr& acceleration = loads[LoadCount * rows.gradients[g].row + Acceleration];
        const Expr coupling = graph.multiply(rows.gradients[g].value, rows.responses[r].value);
        acceleration = graph.add(acceleration, graph.multiply(coupling, forces[rows.responses[r].row]));
    }
    const auto close = [&](auto& items, auto member) {
        const std::vector<Expr> closed = substitute(graph, listOf(items, member), solved);
        for (std::size_t i = 0; i < closed.size(); ++i)
            items[i].*member = closed[i];
    };
    close(model->states, &State::rate);
    close(model->outputs, &NamedExpr::value);
    close(model->definitions, &NamedExpr::value);
    model->energy->power = substitute(graph, {&model->energy->power, 1}, solved)[0];
    model->reactions.clear();
    model->events.clear();

    loadReader_ = Evaluator(graph, substitute(graph, loads, solved), engine);
    loads_.resize(loads.size());
    normals_ = jacobian(graph, measures, Op::State);
    normalReader_ = Evaluator(graph, exprsOf(normals_, &Partial::value), Engine::Tape);
    smooth_ = std::move(model);
}

bool SmoothModel::choosePhases(std::vector<double>& parameters, const OperatingPoint& point,
                               OpenContacts open) {
    const std::vector<Reaction>& reactions = source_->reactions;
    const std::span<double> phases = std::span(parameters).last(3 * reactions.size());
    const std::vector<double> before(phases.begin(), phases.end());
    for (std::size_t i = 0; i < reactions.size(); ++i) {
        const bool holds =
            reactions[i].kind == Reaction::Kind::Constraint && startModes_[i] != ReactionMode::Redundant;
        std::ranges::copy(std::array{codeOf(holds ? ReactionMode::Held : ReactionMode::Off), 0.0, 1.0},
                          &phases[3 * i]);
    }
    const double widestHeldGap =
        open == OpenContacts::Drawing ? HUGE_VAL : 1e-8 * largestMagnitude(point.states) + 1e-12;
    for (std::size_t count = 0; count < 8 + 8 * reactions.size(); ++count) {
        loadReader_.setParameters(parameters);
        loadReader_.evaluate(0, point.states, point.inputs, loads_);
        if (!correctOnePhase(phases, widestHeldGap))
            break;
    }
    return !std::ranges::equal(phases, before);
}

bool SmoothModel::correctOnePhase(std::span<double> phases, double widestHeldGap) const {
    const std::vector<Reaction>& reactions = source_->reactions;
    for (std::size_t i = 0; i < reactions.size(); ++i) {
        const std::span<const double> load = std::span(loads_).subspan(LoadCount * i);
        const std::span<double> phase = phases.subspan(3 * i, 3);
        const auto mode = static_cast<ReactionMode>(phase[0]);
        const auto becomes = [&](ReactionMode next, double side = 0, double polarity = 1) {
            const std::array wanted{codeOf(next), side, polarity};
            const bool changes = !std::ranges::equal(phase, wanted);
            std::ranges::copy(wanted, phase.begin());
            return changes;
        };
        if (reactions[i].kind == Reaction::Kind::Contact && load[Gap] <= widestHeldGap &&
            (mode == ReactionMode::Held ? load[Force] : load[Acceleration]) < 0)
            return becomes(mode == ReactionMode::Held ? ReactionMode::Off : ReactionMode::Held);
        if (reactions[i].kind != Reaction::Kind::Friction)
            continue;
        const auto contact = reactions[i].contact;
        const double polarity = contact || load[KineticLevel] >= 0 ? 1 : -1;
        bool changes = false;
        if (contact && phases[3 * *contact] != codeOf(ReactionMode::Held))
            changes = becomes(ReactionMode::Off);
        else if (std::abs(load[Speed]) > 1e-12)
            changes = becomes(ReactionMode::Sliding, std::copysign(1, load[Speed]), polarity);
        else if (mode == ReactionMode::Off)
            changes = becomes(ReactionMode::Held);
        else if (mode == ReactionMode::Held &&
                 std::abs(load[Force]) > (1 + 1e-9) * std::abs(load[StaticLevel]))
            changes = becomes(ReactionMode::Sliding, -std::copysign(1, load[Force]), polarity);
        if (changes)
            return true;
    }
    return false;
}

std::optional<Tangent> SmoothModel::tangentAt(std::span<const double> parameters,
                                              const OperatingPoint& point) {
    const std::vector<Reaction>& reactions = source_->reactions;
    const std::size_t count = point.states.size();
    normalReader_.setParameters(parameters);
    const auto normalsAt = [&](std::span<const double> states) {
        std::vector<double> values(normals_.size());
        normalReader_.evaluate(0, states, point.inputs, values);
        Matrix normals(2 * reactions.size(), count);
        for (std::size_t k = 0; k < values.size(); ++k)
            normals(normals_[k].row, normals_[k].column) = values[k];
        return normals;
    };
    Matrix normals = normalsAt(point.states);
    const Matrix given = normals;
    // Where a whole normal vanishes, Newton's method stops √ε short of that. Only its size nearby tells.
    std::vector<double> aside = point.states;
    for (std::size_t i = 0; i < count; ++i)
        aside[i] += 0.01 * std::min(std::abs(aside[i]), 1.0) * std::sin(static_cast<double>(1 + i * i));
    const Matrix nearby = normalsAt(aside);

    Tangent tangent;
    std::vector<std::optional<std::size_t>> rowOfState(count);
    const std::vector<StatePair>& coordinates = source_->derivation->coordinates;
    for (std::size_t row = 0; row < normals.rows(); ++row) {
        const Reaction& reaction = reactions[row / 2];
        const bool isOfSpeed = row % 2 == 1;
        if (parameters[source_->parameters.size() + 3 * (row / 2)] != codeOf(ReactionMode::Held) ||
            (reaction.kind == Reaction::Kind::Friction && !isOfSpeed))
            continue;
        const auto eligible = listOf(coordinates, isOfSpeed ? &StatePair::velocity : &StatePair::position);
        const double size = largestMagnitude(given.row(row));
        const bool vanishes = !isOfSpeed && size < 1e-3 * largestMagnitude(nearby.row(row));
        if (const auto state = vanishes ? std::nullopt : eliminateBy(normals, row, eligible, size)) {
            rowOfState[*state] = row;
            tangent.pullRates.push_back(isOfSpeed ? 1 : 2);
            if (std::ranges::count(tangent.holders, reaction.name) == 0)
                tangent.holders.push_back(reaction.name);
        } else if (reaction.kind == Reaction::Kind::Constraint) {
            tangent.hasLostRank = true;
        }
    }
    if (tangent.holders.empty() && !tangent.hasLostRank)
        return std::nullopt;
    for (std::size_t state = 0; state < count; ++state)
        if (!rowOfState[state])
            tangent.freeStates.push_back(state);
    tangent.basis = Matrix(count, tangent.freeStates.size());
    for (std::size_t state = 0; state < count; ++state)
        for (std::size_t k = 0; k < tangent.freeStates.size(); ++k)
            tangent.basis(state, k) = rowOfState[state]
                                          ? 0 - normals(*rowOfState[state], tangent.freeStates[k])
                                          : state == tangent.freeStates[k];
    return tangent;
}

} // namespace oscilla
