#include "core/analysis/linear/phase/phase_field.h"

#include "core/analysis/control/angles.h"
#include "core/base/interruption.h"
#include "core/model/model_reader.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/driven_model.h"

#include <algorithm>

namespace oscilla {
namespace {

bool signalVaries(const Model& model, const Signal& signal) {
    if (signal.kind != SignalKind::Expression)
        return signal.kind != SignalKind::Constant;
    Graph graph = model.graph;
    const Expr expr = parseSignalExpression(model, graph, signal.expression, {});
    return graph[expr].dependence.time;
}

Setup withSignalsAtRest(Setup setup) {
    if (setup.model->states.size() != 2)
        throw InputError("a phase plane is for models of two states, and this one has " +
                         std::to_string(setup.model->states.size()));
    if (setup.controller && setup.controller->loop.remembers())
        throw InputError("a loop that is sampled, or has states of its own, has no phase plane");
    for (Signal& signal : setup.inputs)
        if (signalVaries(*setup.model, signal))
            signal = {.amplitude = signal.kind == SignalKind::Expression ? 0
                                   : signal.kind == SignalKind::Step     ? signal.offset + signal.amplitude
                                                                         : signal.offset};
    return setup;
}

enum FieldReading { energyReading = 2, gapReading, firstCondition };

} // namespace

Setup withInputsFoldedIn(const Setup& setup, bool reversed) {
    DrivenModel driven = drive(setup);
    Graph& graph = driven.graph;
    if (reversed) {
        const std::pair past(graph.time(), graph.subtract(Graph::zero, graph.time()));
        driven.rates = substitute(graph, driven.rates, {&past, 1});
        for (Expr& rate : driven.rates)
            rate = graph.subtract(Graph::zero, rate);
    }
    auto model = std::make_shared<Model>();
    model->graph = std::move(graph);
    model->states = setup.model->states;
    for (std::size_t i = 0; i < 2; ++i)
        model->states[i].rate = driven.rates[i];
    return {.model = model, .parameters = slotValues(setup), .initial = setup.initial, .dt = setup.dt};
}

std::array<bool, 2> anglesOfPlane(const Setup& setup) {
    const std::vector<std::string> names =
        periodicStates(setup.controller ? withInputsFoldedIn(setup) : setup);
    const auto isAngle = [&](std::size_t i) {
        return std::ranges::count(names, setup.model->states[i].name) > 0;
    };
    return {isAngle(0), isAngle(1)};
}

PhaseField::PhaseField(const Setup& setup)
    : undriven_(withSignalsAtRest(setup)), lineariser_(withInputsFoldedIn(undriven_), Engine::Tape) {
    const Setup folded = withInputsFoldedIn(setup);
    const Model& model = *setup.model;
    bool exact = true;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i)
        if (!feedbackRow(setup, i))
            exact = exact && !signalVaries(model, setup.inputs[i]);
    for (const State& state : model.states)
        exact = exact && !model.graph[state.rate].dependence.time;
    if (setup.controller &&
        (!setup.controller->loop.laws.empty() || !setup.controller->loop.references.empty()))
        exact = exact && std::ranges::none_of(folded.model->states, [&](const State& state) {
                    return folded.model->graph[state.rate].dependence.time;
                });
    if (!exact)
        driven_.emplace(folded, Engine::Tape);

    DrivenModel driven = drive(undriven_);
    Graph& graph = driven.graph;
    std::vector<Expr> laws{graph.constant(INFINITY)};
    for (const Reaction& reaction : model.reactions)
        if (reaction.kind == Reaction::Kind::Contact)
            laws[0] = graph.apply(Op::Min, laws[0], reaction.measure);
    std::ranges::copy(exprsOf(model.events, &Event::when), std::back_inserter(laws));
    std::vector<Expr> roots{driven.rates[0], driven.rates[1], driven.energy.value_or(Energy{}).total};
    std::ranges::copy(driven.withInputs(laws), std::back_inserter(roots));
    reader_ = Evaluator(graph, roots, Engine::Tape);
    reader_.setParameters(slotValues(undriven_));
    readings_.resize(roots.size());
}

bool PhaseField::isFrozen() const {
    const Model& model = *undriven_.model;
    return std::ranges::any_of(model.states,
                               [&](const State& state) { return model.graph[state.rate].dependence.time; });
}

std::span<const double> PhaseField::read(PlanePoint state) {
    reader_.evaluate(0, state, {}, readings_);
    return readings_;
}

double PhaseField::gapAt(PlanePoint state) {
    return read(state)[gapReading];
}

PlanePoint PhaseField::ratesAt(PlanePoint state) {
    return gapAt(state) < 0 ? PlanePoint{NAN, NAN} : PlanePoint{readings_[0], readings_[1]};
}

double PhaseField::energyAt(PlanePoint state) {
    return gapAt(state) < 0 ? NAN : readings_[energyReading];
}

bool PhaseField::allowsMove(PlanePoint from, PlanePoint to) {
    if (gapAt(from) < 0)
        return false;
    const std::vector<double> before(readings_.begin() + firstCondition, readings_.end());
    return !(gapAt(to) < 0) && std::ranges::equal(before, std::span(readings_).subspan(firstCondition),
                                                  [](double was, double is) { return was != 0 || is == 0; });
}

/// The cells that both nullclines cross, then a lattice for those that only touch.
std::vector<PlanePoint> PhaseField::newtonStartsWithin(const PlaneBox& box) {
    constexpr int cells = 60, latticeCount = 40;
    constexpr std::size_t mostCells = 200;
    const auto pointAt = [&](double across, double up) {
        return PlanePoint{box.low[0] + across * box.side(0), box.low[1] + up * box.side(1)};
    };
    std::vector<PlanePoint> rates, starts;
    for (int row = 0; row <= cells; ++row)
        for (int column = 0; column <= cells; ++column) {
            rates.push_back(ratesAt(pointAt(1.0 * column / cells, 1.0 * row / cells)));
            const auto changesSign = [&](std::size_t state) {
                const auto isAbove = [&](int back) { return rates.end()[-1 - back][state] > 0; };
                return std::ranges::count_if(std::array{0, 1, cells + 1, cells + 2}, isAbove) % 4 != 0;
            };
            if (row > 0 && column > 0 && starts.size() < mostCells && changesSign(0) && changesSign(1))
                starts.push_back(pointAt((column - 0.5) / cells, (row - 0.5) / cells));
        }
    // With the golden ratio every start has a new value of both states.
    for (int k = 0; k < latticeCount; ++k)
        starts.push_back(pointAt((k + 0.5) / latticeCount, std::fmod(k * 0.618034, 1)));
    return starts;
}

std::vector<JudgedEquilibrium> PhaseField::equilibriaWithin(PlanePoint low, PlanePoint high) {
    const PlaneBox box{low, high};
    const auto placeOf = [](const OperatingPoint& point) {
        return PlanePoint{point.states[0], point.states[1]};
    };
    std::vector<Equilibrium> found;
    for (const PlanePoint& start : newtonStartsWithin(box)) {
        checkInterruption();
        const auto point = equilibriumFrom(lineariser_, {{start[0], start[1]}, {}});
        const auto coincides = [&](const Equilibrium& known) {
            return box.distance(placeOf(known.point), placeOf(*point)) < 1e-4;
        };
        if (!point || box.distanceOutside(placeOf(*point)) > 0 || gapAt(placeOf(*point)) < 0 ||
            std::ranges::any_of(found, coincides))
            continue;
        if (const Matrix a = lineariser_.stateMatrix(*point);
            std::isfinite(a(0, 0) + a(0, 1) + a(1, 0) + a(1, 1)))
            found.push_back({*point, polesOf(a)});
    }
    // Many points with a pole at 0 are a line of equilibria, which the nullclines already show.
    const auto isSingular = [](const Equilibrium& e) { return std::ranges::count(e.poles, Complex()) > 0; };
    if (std::ranges::count_if(found, isSingular) > 4)
        std::erase_if(found, isSingular);

    std::vector<JudgedEquilibrium> judged;
    for (const auto& [point, poles] : found) {
        if (!driven_ || !driven_->variesAt(point))
            judged.push_back({point, verdictOfPoles(lineariser_.stateMatrix(point), poles)});
        else if (driven_->isAffine() || driven_->lineariser().staysAt(point))
            judged.push_back({point, driven_->verdictAt(point, Multipliers::Largest)});
        else
            judged.push_back({point, {.variation = StabilityVerdict::Variation::Irregular}});
    }
    return judged;
}

} // namespace oscilla
