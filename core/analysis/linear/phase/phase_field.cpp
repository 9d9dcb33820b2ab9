#include "core/analysis/linear/phase/phase_field.h"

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

/// A model whose equations hold the signals and the controller in place of the inputs.
Setup withInputsFoldedIn(const Setup& setup) {
    DrivenModel driven = drive(setup);
    auto model = std::make_shared<Model>();
    model->graph = std::move(driven.graph);
    model->states = setup.model->states;
    for (std::size_t i = 0; i < 2; ++i)
        model->states[i].rate = driven.rates[i];
    return {.model = model, .parameters = slotValues(setup)};
}

} // namespace

PhaseField::PhaseField(const Setup& setup)
    : setup_(setup), lineariser_(withInputsFoldedIn(withSignalsAtRest(setup)), Engine::Tape),
      folded_(withInputsFoldedIn(setup)), point_{{0, 0}, {}} {
    const Model& model = *setup.model;
    bool exact = true;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i)
        if (!feedbackRow(setup, i))
            exact = exact && !signalVaries(model, setup.inputs[i]);
    for (const State& state : model.states)
        exact = exact && !model.graph[state.rate].dependence.time;
    if (setup.controller &&
        (!setup.controller->loop.laws.empty() || !setup.controller->loop.references.empty()))
        exact = exact && std::ranges::none_of(folded_.model->states, [&](const State& state) {
                    return folded_.model->graph[state.rate].dependence.time;
                });
    if (!exact)
        driven_.emplace(folded_, Engine::Tape);
}

void PhaseField::update(const Setup& setup) {
    if (!sameShape(setup_, setup))
        *this = PhaseField(setup);
    lineariser_.setParameters(slotValues(withSignalsAtRest(setup)));
    folded_.parameters = slotValues(setup);
    if (driven_)
        driven_->update(folded_);
}

std::array<double, 2> PhaseField::ratesAt(std::array<double, 2> state) {
    std::ranges::copy(state, point_.states.begin());
    const std::vector<double> rates = lineariser_.rates(point_);
    return {rates[0], rates[1]};
}

std::vector<JudgedEquilibrium> PhaseField::equilibriaWithin(std::array<double, 2> low,
                                                            std::array<double, 2> high) {
    constexpr int startCount = 40;
    const auto shareOf = [&](const OperatingPoint& point, std::size_t i) {
        return (point.states[i] - low[i]) / (high[i] - low[i]);
    };
    std::vector<Equilibrium> found;
    for (int k = 0; k < startCount; ++k) {
        // A golden-ratio lattice: every start has a new value of both states.
        const auto point =
            equilibriumFrom(lineariser_, {{std::lerp(low[0], high[0], (k + 0.5) / startCount),
                                           std::lerp(low[1], high[1], std::fmod(k * 0.618034, 1))},
                                          {}});
        const auto coincides = [&](const Equilibrium& known) {
            return std::hypot(shareOf(known.point, 0) - shareOf(*point, 0),
                              shareOf(known.point, 1) - shareOf(*point, 1)) < 1e-4;
        };
        if (!point || std::abs(shareOf(*point, 0) - 0.5) > 0.5 || std::abs(shareOf(*point, 1) - 0.5) > 0.5 ||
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
