#include "core/io/experiment_file.h"

#include "core/analysis/control/loop_words.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/base/toml_tree.h"
#include "core/measured/file_samples.h"
#include "core/simulation/starts/start_text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Always a TOML float, since an integer would lose -0 and overflow past 2^63.
std::string tomlNumber(double value) {
    const std::string text = exactText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string tomlKey(std::string_view name) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return name.find_first_not_of(bare) == std::string_view::npos ? std::string(name) : tomlString(name);
}

template <class Items, class Write>
std::string tomlList(const Items& items, Write write, std::string_view open = "[",
                     std::string_view close = "]") {
    return std::string(open) + joined(listOf(items, write)) + std::string(close);
}

std::string tomlMatrix(const Matrix& matrix) {
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < matrix.rows(); ++i)
        rows.push_back(tomlList(matrix.row(i), tomlNumber));
    return "[" + joined(rows) + "]";
}

/// Verbatim where TOML allows it, so that the model stays readable inside the file.
std::string tomlLongString(const std::string& text) {
    const auto needsEscape = [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7f; };
    const bool verbatim = text.find("'''") == std::string::npos && !text.ends_with('\'') &&
                          std::ranges::none_of(text, needsEscape);
    return verbatim ? "'''\n" + text + "'''" : tomlString(text);
}

using SampleList = std::vector<SamplesPtr>;

/// The samples' number in the file. They are added to the list when first met.
std::string numberIn(SampleList& list, const SamplesPtr& samples) {
    if (std::ranges::count(list, samples) == 0)
        list.push_back(samples);
    return std::to_string(std::ranges::find(list, samples) - list.begin() + 1);
}

/// The numbers are text, since a million values of TOML would take a gigabyte to read.
std::string tomlSamples(const FileSamples& samples) {
    const auto setting = [](const auto& item) { return item.first + " = " + tomlString(item.second); };
    std::string text = "\n[[samples]]\nsource = " + tomlList(samples.source, setting, "{ ", " }") +
                       "\nname = " + tomlString(samples.name) + "\nunit = " + tomlString(samples.unit) +
                       "\nx_unit = " + tomlString(samples.xUnit) + "\nbegin = " + tomlNumber(samples.begin) +
                       "\nrows = '''\n";
    for (std::size_t i = 0; i < samples.curve->x().size(); ++i) {
        appendExact(text, samples.curve->x()[i]);
        appendExact(text += ' ', samples.curve->y()[i]);
        text += '\n';
    }
    return text += "'''\n";
}

std::string tomlSignal(const Signal& signal, SampleList& samples) {
    const std::string text = tomlString(signalText(signal));
    if (signal.kind == SignalKind::Recording)
        return "{ recording = " + text + ", samples = " + numberIn(samples, signal.samples) + " }";
    return signal.kind == SignalKind::Expression ? "{ expression = " + text + " }" : text;
}

std::string tomlPoint(const std::optional<OperatingPoint>& point) {
    if (!point)
        return "false";
    return "{ states = " + tomlList(point->states, tomlNumber) +
           ", inputs = " + tomlList(point->inputs, tomlNumber) + " }";
}

/// The words that ask for the loop, and what its design gave, so that a replay designs nothing.
std::string tomlLoop(const Controller& controller, const Model& model) {
    const Loop& loop = controller.loop;
    std::vector<ByName<std::vector<std::string>>> words;
    for (LoopWord word : wordsFor(controller, model)) {
        std::ranges::replace(word.name, '-', '_');
        if (words.empty() || words.back().name != word.name)
            words.push_back({word.name});
        words.back().value.push_back(word.text);
    }
    const auto entry = [](const auto& word) {
        return word.name + " = " +
               (word.value.size() == 1 ? tomlString(word.value[0]) : tomlList(word.value, tomlString));
    };
    const StateObserver& observer = loop.observer;
    return ", loop = " + tomlList(words, entry, "{ ", " }") +
           ", design = { sample = " + tomlNumber(loop.designedSample) +
           ", unwinding = " + tomlNumber(loop.unwinding) + ", steering = " + tomlMatrix(loop.steering) +
           (loop.observes() ? ", l = " + tomlMatrix(observer.gain) + ", a = " + tomlMatrix(observer.a) +
                                  ", b = " + tomlMatrix(observer.b) + ", c = " + tomlMatrix(observer.c) +
                                  ", d = " + tomlMatrix(observer.d)
                            : "") +
           " }";
}

std::string tomlController(const std::optional<Controller>& controller, const Model& model) {
    if (!controller)
        return "false";
    const auto inputName = [&](std::size_t input) { return tomlString(model.inputs[input].name); };
    const auto limit = [](double value) { return std::isinf(value) ? "false" : tomlNumber(value); };
    return "{ actuators = " + tomlList(controller->actuators, inputName) +
           ", gain = " + tomlMatrix(controller->gain) + ", set_point = " + tomlPoint(controller->setPoint) +
           ", limits = " + tomlList(controller->limits, limit) +
           ", q = " + tomlMatrix(controller->stateWeights) + ", r = " + tomlMatrix(controller->inputWeights) +
           (controller->loop == Loop() ? "" : tomlLoop(*controller, model)) + " }";
}

std::string tomlCommand(const Command& command, const Model& model, SampleList& samples) {
    const auto byState = [&](const std::vector<StateValue>& values) {
        const auto entry = [&](const StateValue& item) {
            return tomlKey(model.states[item.state].name) + " = " + tomlNumber(item.value);
        };
        return values.empty() ? "{}" : tomlList(values, entry, "{ ", " }");
    };
    return std::visit(
        Overloaded{
            [](const SetValue& set) {
                return "set = { " + tomlKey(set.name) + " = " + tomlNumber(set.value) + " }";
            },
            [&](const SetSignal& set) {
                return "inputs = { " + tomlKey(set.input) + " = " + tomlSignal(set.signal, samples) + " }";
            },
            [](const SetLanes& set) { return "integrator = " + tomlString(lanesText(set.lanes)); },
            [](const SetStep& set) { return "dt = " + tomlNumber(set.dt); },
            [](const SetDuration& set) { return "until = " + tomlNumber(set.until); },
            [&](const SetController& set) { return "controller = " + tomlController(set.controller, model); },
            [](const SetTrueSolution& set) {
                return std::string("true_solution = ") + (set.shown ? "true" : "false");
            },
            [](const SetLinearisation& set) { return "linearisation = " + tomlPoint(set.point); },
            [&](const SetStates& set) { return "move = " + byState(set.values); },
            [&](const Shove& shove) { return "shove = " + byState(shove.changes); },
            [&](const Pull& pull) { return "pull = " + byState(pull.targets); },
        },
        command);
}

std::string tomlSetup(const Setup& setup, SampleList& samples) {
    const Model& model = *setup.model;
    std::string text = "[setup]\n" + tomlCommand(SetDuration{setup.until}, model, samples) + "\n";
    text += tomlCommand(SetLanes{setup.lanes}, model, samples) + "\n" +
            tomlCommand(SetStep{setup.dt}, model, samples) + "\n";
    if (setup.trueSolution)
        text += tomlCommand(SetTrueSolution{true}, model, samples) + "\n";
    if (!setup.starts.empty()) {
        text += "starts = [\n";
        for (const StartGroup& group : setup.starts)
            text += "    " + tomlString(startGroupText(group)) + ",\n";
        text += "]\n";
    }

    text += "\n[setup.set]\n";
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        text += tomlKey(model.parameters[i].name) + " = " + tomlNumber(setup.parameters[i]) + "\n";
    for (std::size_t i = 0; i < model.states.size(); ++i)
        if (setup.initial[i])
            text += tomlKey(model.states[i].name) + " = " + tomlNumber(*setup.initial[i]) + "\n";
    text += "\n[setup.inputs]\n";
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        text += tomlKey(model.inputs[i].name) + " = " + tomlSignal(setup.inputs[i], samples) + "\n";
    return text;
}

} // namespace

std::string experimentText(const Experiment& experiment) {
    const Setup& setup = experiment.setup;
    const Model& model = *setup.model;
    SampleList samples;
    std::string text =
        "# An Oscilla experiment. Open it in the window, or replay it with: oscilla run FILE\n";
    text += "format = " + std::to_string(experimentFormat) + "\n";
    text += "charts = " + tomlList(experiment.charts, tomlString) + "\n";
    if (experiment.end)
        text += "end = " + tomlNumber(*experiment.end) + "\n";
    if (setup.controller)
        text += tomlCommand(SetController{setup.controller}, model, samples) + "\n";
    if (setup.linearisation)
        text += tomlCommand(SetLinearisation{setup.linearisation}, model, samples) + "\n";
    text += "edits = [\n";
    for (const Edit& edit : experiment.edits)
        text += "    { tick = " + std::to_string(edit.tick) + ", " +
                tomlCommand(edit.command, model, samples) + " },\n";
    text += "]\n\n" + tomlSetup(setup, samples);
    const std::string ownSamples =
        tomlList(model.source.samples, [&](const SamplesPtr& own) { return numberIn(samples, own); });
    for (const SamplesPtr& each : samples)
        text += tomlSamples(*each);
    // The model comes last, so that a file cut short anywhere is refused and not half read.
    return text + "\n[model]\nname = " + tomlString(model.source.name) +
           (model.source.samples.empty() ? "" : "\nsamples = " + ownSamples) +
           "\ntext = " + tomlLongString(model.source.text) + "\n";
}

} // namespace oscilla
