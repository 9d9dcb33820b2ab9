#include "core/model/input_signals.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"
#include "core/expr/vocabulary.h"
#include "core/linalg/matrix_parts.h"
#include "core/measured/file_samples.h"
#include "core/model/model_reader.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// An input with no unit takes an acceleration in SI, as the models' other values are.
UnitConversion conversionFor(const Input& input, const FileSamples& samples) {
    const bool inG = input.unit.empty() && equalButForCase(samples.unit, "g");
    return conversionOf(inQuotes(samples.name), inG ? "g" : samples.unit, inG ? "m/s^2" : input.unit);
}

std::size_t highestRateOf(const Model& model, std::size_t input) {
    std::size_t order = 0;
    for (const InputRate& rate : inputRatesUnder(model.graph, exprsOf(model.states, &State::rate)))
        if (rate.input == input)
            order = std::max(order, rate.order);
    return order;
}

/// A switch in an expression need not be a jump, as in pulse(0, 1)*sin(pi*t), so both its sides are compared.
bool jumpsAfterStart(Graph& graph, Expr signal, std::span<const double> parameters) {
    for (const Expr expr : graph.reachableFrom({&signal, 1}))
        if (const Node& node = graph[expr];
            node.dependence.time &&
            (node.op == Op::Noise ||
             (node.op == Op::Lookup && graph.orderOf(node) == graph.curveOf(node).curve->degree())))
            return true;
    const std::vector<JumpTimes> jumps = findJumps(graph, {&signal, 1});
    Evaluator evaluator(graph, {&signal, 1}, Engine::Tape);
    evaluator.setParameters(parameters);
    const auto changeAcross = [&](double time, double share) {
        std::array<double, 2> sides{};
        evaluator.evaluate(time * (1 - share), {}, {}, std::span(sides).first(1));
        evaluator.evaluate(time * (1 + share), {}, {}, std::span(sides).last(1));
        return std::max(0.0, std::abs(sides[1] - sides[0]) - 1e-12 * (1 + largestMagnitude(sides)));
    };
    for (const JumpTimes& jump : jumps) {
        const auto times =
            evaluateOnce(graph, std::array{jump.first, jump.period.value_or(Graph::zero)}, parameters);
        const double period = std::abs(times[1]);
        const double first = period > 0 ? compute(Op::Mod, times[0], period) : times[0];
        for (int k = 0; k < (period > 0 ? 8 : 1); ++k)
            // Across a corner the change shrinks with the span, and across a jump it does not.
            if (const double time = first + k * period;
                time > 0 && changeAcross(time, 1e-12) > 0.5 * changeAcross(time, 1e-10))
                return true;
    }
    return false;
}

} // namespace

Signal parseSignalFor(const Model& model, std::string_view text, const Place& place) {
    const auto isExtension = [name = foldedText(trimmed(text))](std::string_view end) {
        return name.ends_with(end);
    };
    if (std::ranges::any_of(std::array{".csv", ".tsv", ".txt", ".dat", ".at2", ".xlsx"}, isExtension))
        throw InputError(place, inQuotes(text) + " is the name of a file, and no signal",
                         "Write recording(file=\"" + std::string(trimmed(text)) + "\").");
    const std::size_t bracket = text.find('(');
    const std::string word(trimmed(text.substr(0, bracket)));
    const bool isOwn =
        bracket == std::string_view::npos
            ? indexOf(model.parameters, word) || indexOf(model.definitions, word) ||
                  indexOf(model.outputs, word)
            : model.graph.findCurve(word) || (model.vocabulary && model.vocabulary->functions.contains(word));
    if (isOwn && (word == "noise" || word == "recording"))
        return {.kind = SignalKind::Expression, .expression = std::string(text)};
    return parseSignal(text, place);
}

Signal readSignalText(const Model& model, std::string_view text, const Place& place,
                      const Progress& progress) {
    Signal signal = parseSignalFor(model, text, place);
    if (signal.kind == SignalKind::Recording)
        signal.samples = readSamples(signal.source, progress);
    return signal;
}

Expr buildSignal(const Model& model, Graph& graph, std::size_t input, const Signal& signal,
                 const std::function<Expr(const double&)>& slotOf) {
    const auto number = [&](const double& value) { return slotOf ? slotOf(value) : graph.constant(value); };
    if (signal.kind == SignalKind::Expression)
        return parseSignalExpression(model, graph, signal.expression, {model.inputs[input].name});
    if (signal.kind == SignalKind::Recording) {
        const std::size_t curve = graph.addCurve({"", signal.samples->curve});
        const Expr sample = graph.lookup(curve, graph.subtract(graph.time(), number(signal.delay)));
        const Expr factor = graph.constant(conversionFor(model.inputs[input], *signal.samples).factor);
        const Expr scale = graph.multiply(number(signal.scale), factor);
        const Expr scaled = graph.multiply(scale, sample);
        return graph.add(number(signal.offset), scaled);
    }
    const auto find = [&](const std::string& name) {
        const auto settings = allSignalSettings();
        const auto setting = std::ranges::find(settings, name, &SignalSetting::name);
        return setting == settings.end() ? std::nullopt : std::optional(number(signal.*setting->member));
    };
    // The model's tables must not be taken for the formula's functions.
    return parseExpression(graph, formulaOf(signal.kind), {.find = find, .seesTables = false}, {});
}

void requireDerivatives(const Model& model, std::size_t input, const Signal& signal,
                        std::span<const double> parameters, const Place& place) {
    const std::size_t order = signal.kind == SignalKind::Constant ? 0 : highestRateOf(model, input);
    if (order == 0)
        return;
    Graph graph = model.graph;
    Expr course = buildSignal(model, graph, input, signal);
    const bool switches = signal.kind == SignalKind::Step || signal.kind == SignalKind::Pulse ||
                          signal.kind == SignalKind::Square || signal.kind == SignalKind::Noise;
    for (std::size_t k = 0; k < order; ++k, course = derivative(graph, course, graph.time()))
        if (switches || jumpsAfterStart(graph, course, parameters))
            throw InputError(place,
                             "the equations hold " + model.inputs[input].name + std::string(k + 1, '\'') +
                                 ", which this signal lacks, since " + (k == 0 ? "it" : "its slope") +
                                 " jumps",
                             order == 1 ? "Let it rise over a short time, as clamp((t - 1)/0.01, 0, 1) does."
                                        : "Give a smooth one, such as tanh((t - 1)/0.1), or make the "
                                          "acceleration the input.");
}

std::vector<std::string> signalNotices(const Model& model, std::size_t input, const Signal& signal,
                                       double until) {
    if (signal.kind != SignalKind::Recording)
        return {};
    std::vector<std::string> notices = signal.samples->notes;
    if (std::string note = conversionFor(model.inputs[input], *signal.samples).note; !note.empty())
        notices.push_back(std::move(note));
    const Curve& curve = *signal.samples->curve;
    const double size = largestMagnitude(curve.y());
    for (const std::size_t end : {std::size_t{0}, curve.x().size() - 1})
        if (const double time = signal.delay + curve.x()[end]; time > 0 && time < until * (1 - 1e-12) &&
                                                               std::abs(curve.y()[end]) > 1e-6 * size &&
                                                               highestRateOf(model, input) > 0)
            notices.push_back("The recording jumps " + std::string(end == 0 ? "from" : "to") +
                              " 0 at t = " + roundedText(time) + ", and the impulse that this gives " +
                              model.inputs[input].name + "' is left out.");
    return notices;
}

} // namespace oscilla
