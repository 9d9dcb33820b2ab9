#include "core/simulation/compile/driven_model.h"

#include "core/expr/calculus.h"
#include "core/model/model_reader.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using Replacements = std::vector<std::pair<Expr, Expr>>;

/// Where each group of slots begins. slotValues() fills them in this order.
struct SlotLayout {
    explicit SlotLayout(const Setup& setup)
        : waveforms(setup.parameters.size()),
          gain(waveforms + setup.inputs.size() * allSignalSettings().size()),
          limits(gain + (setup.controller ? setup.controller->gain.values().size() : 0)),
          setPoint(limits + (setup.controller ? setup.controller->limits.size() : 0)),
          linearisation(setPoint + (setup.controller ? setup.initial.size() + setup.inputs.size() : 0)) {}

    std::size_t waveforms;
    std::size_t gain;
    std::size_t limits;
    std::size_t setPoint; ///< A point is its states, then its inputs.
    std::size_t linearisation;
};

Expr waveformExpr(Graph& graph, SignalKind kind, std::size_t firstSlot) {
    const auto find = [&](const std::string& name) -> std::optional<Expr> {
        const auto settings = allSignalSettings();
        const auto setting = std::ranges::find(settings, name, &SignalSetting::name);
        if (setting == settings.end())
            return std::nullopt;
        return graph.parameter(firstSlot + (setting - settings.begin()));
    };
    return parseExpression(graph, formulaOf(kind), Scope{find, [] { return std::vector<std::string>(); }},
                           {});
}

/// u = clamp(u0 - K (x - x0), ±limit) for one row of K.
Expr feedbackExpr(Graph& graph, const Controller& controller, std::size_t row, const SlotLayout& layout) {
    const std::size_t states = controller.gain.columns();
    Expr force = graph.parameter(layout.setPoint + states + controller.actuators[row]);
    for (std::size_t i = 0; i < states; ++i) {
        const Expr deviation = graph.subtract(graph.state(i), graph.parameter(layout.setPoint + i));
        force =
            graph.subtract(force, graph.multiply(graph.parameter(layout.gain + row * states + i), deviation));
    }
    if (std::isinf(controller.limits[row]))
        return force;
    const Expr limit = graph.parameter(layout.limits + row);
    return graph.apply(Op::Max, graph.apply(Op::Min, force, limit), graph.negate(limit));
}

/// f(x0, u0) + A (x - x0) + B (u - u0), with the point in slots.
std::vector<Expr> linearisedRates(Graph& graph, const Model& model, std::size_t firstSlot) {
    const std::vector<Expr> rates = exprsOf(model.states, &State::rate);
    Replacements toPoint;
    for (std::size_t i = 0; i < rates.size(); ++i)
        toPoint.emplace_back(graph.state(i), graph.parameter(firstSlot + i));
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        toPoint.emplace_back(graph.input(i), graph.parameter(firstSlot + rates.size() + i));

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

bool sameShape(const Controller& a, const Controller& b) {
    const auto unlimited = [](double limit) { return std::isinf(limit); };
    return a.actuators == b.actuators && std::ranges::equal(a.limits, b.limits, {}, unlimited, unlimited);
}

} // namespace

std::vector<Expr> DrivenModel::withInputs(std::span<const Expr> exprs) {
    Replacements replacements;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        replacements.emplace_back(graph.input(i), inputs[i]);
    return substitute(graph, exprs, replacements);
}

DrivenModel drive(const Setup& setup, Dynamics dynamics) {
    const Model& model = *setup.model;
    const SlotLayout layout(setup);
    DrivenModel driven{.graph = model.graph};
    Graph& graph = driven.graph;

    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        const Signal& signal = setup.inputs[i];
        driven.inputs.push_back(
            signal.kind == SignalKind::Expression
                ? parseSignalExpression(model, graph, signal.expression, {model.inputs[i].name})
                : waveformExpr(graph, signal.kind, layout.waveforms + i * allSignalSettings().size()));
    }
    if (const auto& controller = setup.controller)
        for (std::size_t row = 0; row < controller->actuators.size(); ++row)
            driven.inputs[controller->actuators[row]] = feedbackExpr(graph, *controller, row, layout);

    const bool full = dynamics == Dynamics::Full;
    driven.rates = driven.withInputs(full ? exprsOf(model.states, &State::rate)
                                          : linearisedRates(graph, model, layout.linearisation));
    driven.outputs = driven.withInputs(exprsOf(model.outputs, &NamedExpr::value));
    if (const auto& energy = model.energy) {
        const auto parts = driven.withInputs(std::array{energy->kinetic, energy->potential, energy->total,
                                                        full ? energy->power : Graph::zero});
        driven.energy = Energy{parts[0], parts[1], parts[2], parts[3]};
    }
    return driven;
}

std::vector<double> slotValues(const Setup& setup) {
    std::vector<double> values = setup.parameters;
    const auto append = [&](std::span<const double> more) {
        values.insert(values.end(), more.begin(), more.end());
    };
    for (const Signal& signal : setup.inputs)
        for (const SignalSetting& setting : allSignalSettings())
            values.push_back(signal.*setting.member);
    if (const auto& controller = setup.controller) {
        append(controller->gain.values());
        append(controller->limits);
        append(controller->setPoint.states);
        append(controller->setPoint.inputs);
    }
    if (const auto& point = setup.linearisation) {
        append(point->states);
        append(point->inputs);
    }
    return values;
}

bool sameShape(const Setup& a, const Setup& b) {
    const auto sameWaveform = [](const Signal& x, const Signal& y) {
        return x.kind == y.kind && (x.kind != SignalKind::Expression || x.expression == y.expression);
    };
    return a.model == b.model && std::ranges::equal(a.inputs, b.inputs, sameWaveform) &&
           a.controller.has_value() == b.controller.has_value() &&
           (!a.controller || sameShape(*a.controller, *b.controller));
}

} // namespace oscilla
