#include "core/io/experiment_file.h"

#include "core/analysis/control/loop_design.h"
#include "core/analysis/control/loop_words.h"
#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/toml_tree.h"
#include "core/measured/file_samples.h"
#include "core/model/model_reader.h"
#include "core/model/reading/loop_reader.h"
#include "core/simulation/starts/start_text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr std::size_t largestExperiment = 256 << 20;

bool isSwitchedOff(const TomlValue& value) {
    return value.type == TomlValue::Type::Boolean && !value.boolean;
}

double numberAboveZero(const TomlValue& value) {
    if (value.asNumber() <= 0)
        value.fail(value.key + " must be above 0");
    return value.asNumber();
}

std::vector<double> numbersIn(const TomlValue& list) {
    return listOf(list.items(), &TomlValue::asNumber);
}

Matrix matrixIn(const TomlValue& list) {
    const std::vector<TomlValue>& rows = list.items();
    const std::size_t columns = rows.empty() ? 0 : rows[0].items().size();
    for (const TomlValue& row : rows)
        if (row.items().size() != columns)
            row.fail("this row is not as long as the first");
    Matrix matrix(rows.size(), columns);
    for (std::size_t i = 0; i < rows.size(); ++i)
        std::ranges::copy(numbersIn(rows[i]), matrix.values().subspan(i * columns).begin());
    return matrix;
}

template <class Named>
std::size_t indexNamed(const std::vector<Named>& items, const std::string& name, const TomlValue& where) {
    const auto index = indexOf(items, name);
    if (!index)
        where.fail("the model has no " + inQuotes(name) + " to put here", suggestName(name, namesOf(items)));
    return *index;
}

OperatingPoint pointIn(const TomlValue& table) {
    table.allowOnly({"states", "inputs"});
    return {numbersIn(table.require("states")), numbersIn(table.require("inputs"))};
}

Loop loopIn(const TomlValue& words, const TomlValue& design, const Setup& setup) {
    design.allowOnly({"sample", "unwinding", "steering", "l", "a", "b", "c", "d"});
    Loop loop;
    try {
        loop = withWords(setup, {}, loopWordsIn(words)).loop;
    } catch (const InputError& error) {
        if (error.place().line == 0)
            words.fail(error.cause(), error.suggestion());
        throw;
    }
    loop.designedSample = design.require("sample").asNumber();
    loop.unwinding = design.require("unwinding").asNumber();
    loop.steering = matrixIn(design.require("steering"));
    StateObserver& observer = loop.observer;
    if (!loop.observes() || observer.kind != StateObserver::Kind::Kalman)
        observer.processNoise = observer.sensorNoise = {};
    if (loop.observes())
        for (const auto& [key, matrix] :
             {std::pair("l", &observer.gain), std::pair("a", &observer.a), std::pair("b", &observer.b),
              std::pair("c", &observer.c), std::pair("d", &observer.d)})
            *matrix = matrixIn(design.require(key));
    return loop;
}

Controller controllerIn(const TomlValue& table, const Setup& setup) {
    const Model& model = *setup.model;
    table.allowOnly({"actuators", "gain", "set_point", "limits", "q", "r", "loop", "design"});
    Controller controller{.gain = matrixIn(table.require("gain")),
                          .setPoint = pointIn(table.require("set_point")),
                          .stateWeights = matrixIn(table.require("q")),
                          .inputWeights = matrixIn(table.require("r"))};
    for (const TomlValue& name : table.require("actuators").items())
        controller.actuators.push_back(indexNamed(model.inputs, name.asString(), name));
    for (const TomlValue& limit : table.require("limits").items())
        controller.limits.push_back(isSwitchedOff(limit) ? HUGE_VAL : limit.asNumber());
    if (table.find("loop") || table.find("design"))
        controller.loop = loopIn(table.require("loop"), table.require("design"), setup);
    return controller;
}

using SavedSamples = std::vector<SamplesPtr>;

SamplesPtr samplesIn(const TomlValue& table) {
    table.allowOnly({"source", "name", "unit", "x_unit", "begin", "rows"});
    FileSamples samples;
    for (const TomlValue& setting : table.require("source").entries())
        samples.source[setting.key] = setting.asString();
    samples.name = table.require("name").asString();
    samples.unit = table.require("unit").asString();
    samples.xUnit = table.require("x_unit").asString();
    samples.begin = table.require("begin").asNumber();
    const TomlValue& rows = table.require("rows");
    std::array<std::vector<double>, 2> columns;
    std::string_view rest = rows.asString();
    for (std::size_t count = 0;
         !(rest = rest.substr(std::min(rest.find_first_not_of(" \r\n"), rest.size()))).empty(); ++count) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \r\n"));
        const auto number = parseNumber(word);
        if (!number)
            rows.fail(inQuotes(word) + " in row " + std::to_string(count / 2 + 1) + " is no number");
        columns[count % 2].push_back(*number);
        rest.remove_prefix(word.size());
    }
    try {
        samples.curve = std::make_shared<const Curve>(std::move(columns[0]), std::move(columns[1]),
                                                      samples.source.contains("x") ? Curve::Shape::Linear
                                                                                   : Curve::Shape::Recorded);
    } catch (const InputError& error) {
        rows.fail(error.cause());
    }
    return std::make_shared<const FileSamples>(std::move(samples));
}

const SamplesPtr& samplesNumbered(const TomlValue& value, const SavedSamples& samples) {
    const double number = value.asNumber();
    if (number < 1 || number > static_cast<double>(samples.size()) || number != std::floor(number))
        value.fail("the file has no [[samples]] with this number");
    return samples[static_cast<std::size_t>(number) - 1];
}

Signal signalIn(const TomlValue& value, const SavedSamples& samples) {
    if (value.type != TomlValue::Type::Table)
        return parseSignal(value.asString(), value.place);
    if (const TomlValue* recording = value.find("recording")) {
        value.allowOnly({"recording", "samples"});
        Signal signal = parseSignal(recording->asString(), recording->place);
        signal.samples = samplesNumbered(value.require("samples"), samples);
        return signal;
    }
    value.allowOnly({"expression"});
    return {.kind = SignalKind::Expression, .expression = value.require("expression").asString()};
}

std::vector<StateValue> stateValuesIn(const TomlValue& table, const Model& model) {
    std::vector<StateValue> values;
    for (const TomlValue& entry : table.entries())
        values.push_back({indexNamed(model.states, entry.key, entry), entry.asNumber()});
    return values;
}

/// The command of a key that holds just one.
Command commandIn(const TomlValue& entry, const Setup& setup) {
    const Model& model = *setup.model;
    if (entry.key == "integrator")
        return SetLanes{parseLanes(entry.asString(), {}, entry.place)};
    if (entry.key == "dt")
        return SetStep{entry.asNumber()};
    if (entry.key == "until")
        return SetDuration{entry.asNumber()};
    if (entry.key == "true_solution")
        return SetTrueSolution{entry.asBoolean()};
    if (entry.key == "controller")
        return isSwitchedOff(entry) ? SetController{} : SetController{controllerIn(entry, setup)};
    if (entry.key == "linearisation")
        return isSwitchedOff(entry) ? SetLinearisation{} : SetLinearisation{pointIn(entry)};
    if (entry.key == "move")
        return SetStates{stateValuesIn(entry, model)};
    if (entry.key == "shove")
        return Shove{stateValuesIn(entry, model)};
    return Pull{stateValuesIn(entry, model)};
}

/// Applies the commands of one key to `setup`, which checks them, and returns them.
std::vector<Command> applyEntry(Setup& setup, const TomlValue& entry, const SavedSamples& samples) {
    std::vector<Command> commands;
    const auto apply = [&](Command command, const Place& place) {
        applyTo(setup, commands.emplace_back(std::move(command)), place);
    };
    if (entry.key == "set") {
        for (const TomlValue& value : entry.entries())
            apply(SetValue{value.key, value.asNumber()}, value.place);
    } else if (entry.key == "inputs") {
        for (const TomlValue& value : entry.entries())
            apply(SetSignal{value.key, signalIn(value, samples)}, value.place);
    } else {
        apply(commandIn(entry, setup), entry.place);
    }
    return commands;
}

ModelPtr modelIn(const TomlValue& table, const SavedSamples& samples) {
    table.allowOnly({"name", "text", "samples"});
    const TomlValue& text = table.require("text");
    ModelSource source{table.require("name").asString(), text.asString(), {}, false};
    if (const TomlValue* own = table.find("samples"))
        source.samples =
            listOf(own->items(), [&](const TomlValue& item) { return samplesNumbered(item, samples); });
    try {
        return readModel(std::move(source));
    } catch (const InputError& error) {
        text.fail("line " + std::to_string(error.place().line) + " of the saved model: " + error.cause(),
                  error.suggestion());
    }
}

Setup setupIn(const TomlValue& root, const SavedSamples& samples) {
    Setup setup = defaultSetup(modelIn(root.require("model"), samples));
    const TomlValue& table = root.require("setup");
    table.allowOnly({"until", "integrator", "dt", "true_solution", "set", "inputs", "starts"});
    for (const TomlValue& entry : table.entries())
        if (entry.key != "starts")
            applyEntry(setup, entry, samples);
    if (const TomlValue* starts = table.find("starts"))
        applyStartWords(setup, listOf(starts->items(), [](const TomlValue& item) {
                            return LoopWord{"starts", item.asString(), item.textPlace};
                        }));
    for (const char* key : {"controller", "linearisation"})
        if (const TomlValue* entry = root.find(key))
            applyEntry(setup, *entry, samples);
    return setup;
}

std::vector<Edit> editsIn(const TomlValue& list, Setup setup, const SavedSamples& samples) {
    const ModelPtr model = setup.model;
    std::vector<Edit> edits;
    double earliest = 0;
    for (const TomlValue& item : list.items()) {
        item.allowOnly({"tick", "set", "inputs", "integrator", "dt", "until", "controller", "true_solution",
                        "linearisation", "move", "shove", "pull"});
        const TomlValue& stamp = item.require("tick");
        const double tick = stamp.asNumber();
        if (tick != std::floor(tick) || tick < earliest || tick > 0x1p53)
            stamp.fail("the tick must be a whole number, and at least " + exactText(earliest));
        earliest = tick;
        for (const TomlValue& entry : item.entries())
            if (entry.key != "tick")
                for (Command& command : applyEntry(setup, entry, samples))
                    edits.push_back({static_cast<std::int64_t>(tick), std::move(command)});
        if (setup.model != model)
            item.fail("a parameter that shapes the model can't change during a run");
    }
    return edits;
}

} // namespace

Experiment parseExperiment(std::string_view text, const std::string& fileName) {
    const TomlValue root = parseToml(text, fileName);
    if (root.find("states") || root.find("parameters"))
        throw InputError({fileName}, "this is no saved experiment", "A model file should end in .toml.");
    if (!root.find("format"))
        throw InputError({fileName},
                         text.empty() ? "this is no saved experiment: the file is empty"
                                      : "this is no saved experiment, or one cut short: it has no 'format'");
    if (const TomlValue& format = root.require("format"); format.asNumber() != experimentFormat)
        format.fail("this version of Oscilla reads experiments of format " +
                        std::to_string(experimentFormat) + ", not " + exactText(format.asNumber()),
                    "A newer version may open it.");
    root.allowOnly(
        {"format", "charts", "end", "controller", "linearisation", "edits", "setup", "model", "samples"});

    const TomlValue* saved = root.find("samples");
    const SavedSamples samples = saved ? listOf(saved->items(), samplesIn) : SavedSamples();
    Experiment experiment{setupIn(root, samples)};
    if (const TomlValue* edits = root.find("edits"))
        experiment.edits = editsIn(*edits, experiment.setup, samples);
    if (const TomlValue* end = root.find("end"))
        experiment.end = numberAboveZero(*end);
    if (const TomlValue* charts = root.find("charts"))
        experiment.charts = listOf(charts->items(), &TomlValue::asString);
    return experiment;
}

bool namesModelOrExperiment(const std::string& path) {
    const std::string extension = extensionOf(path);
    return extension == experimentExtension || extension == "toml" || extension == "ode";
}

Experiment loadPreset(const ModelPtr& model, std::string_view preset, const Place& place) {
    Experiment experiment = presetExperiment(model, preset, place);
    Setup& setup = experiment.setup;
    const std::vector<LoopWord>& words = model->presets[*indexOf(model->presets, preset)].loop;
    try {
        if (!words.empty())
            setup.controller = designLoop(setup, withWords(setup, {}, words)).controller;
    } catch (const MathError& error) {
        throw InputError(words.front().place,
                         std::string("the preset's loop can't be designed: ") + error.what());
    } catch (const InputError& error) {
        if (!error.place().file.starts_with("‹") && error.place().line > 0)
            throw;
        const auto word = std::ranges::find_if(
            words, [&](const LoopWord& each) { return error.place().file == "‹" + each.name + "›"; });
        throw InputError((word == words.end() ? words.front() : *word).place, error.cause(),
                         error.suggestion());
    }
    return experiment;
}

Experiment loadExperiment(const std::string& idOrPath) {
    if (extensionOf(idOrPath) == experimentExtension)
        return parseExperiment(readFile(idOrPath, largestExperiment), idOrPath);
    try {
        return defaultExperiment(loadModel(idOrPath));
    } catch (const InputError& error) {
        constexpr std::array recordings{"csv", "tsv", "zip", "xlsx", "at2"};
        if (error.place().line == 0 || std::ranges::count(recordings, extensionOf(idOrPath)) == 0)
            throw;
        throw InputError({idOrPath}, "is a recording, and a model is needed here",
                         "Drop it on the window, or use: oscilla fit MODEL DATA.");
    }
}

} // namespace oscilla
