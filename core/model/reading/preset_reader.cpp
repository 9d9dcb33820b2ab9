#include "core/model/reading/preset_reader.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/reading/loop_reader.h"
#include "core/model/reading/quantity_reader.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// An array of strings, or one string with commas.
std::vector<std::string> readWordList(const TomlValue& value) {
    if (value.type != TomlValue::Type::Array)
        return splitList(value.asString());
    return listOf(value.items(), &TomlValue::asString);
}

RunDefaults readRunDefaults(const TomlValue& table, ModelBuilder& builder) {
    const auto positive = [&](std::string_view key) -> std::optional<double> {
        const TomlValue* value = table.find(key);
        if (!value)
            return std::nullopt;
        const Expr expr = builder.fixedExpression(*value);
        const double number = builder.fileValues({&expr, 1})[0];
        if (!std::isfinite(number) || number <= 0)
            value->fail(inQuotes(key) + " must be a positive number");
        return number;
    };
    RunDefaults run{
        .dt = positive("dt"), .until = positive("until"), .rtol = positive("rtol"), .atol = positive("atol")};
    if (const TomlValue* integrator = table.find("integrator")) {
        run.integrators = joined(readWordList(*integrator), ",");
        run.integratorsPlace = integrator->textPlace;
    }
    if (const TomlValue* charts = table.find("charts"))
        run.charts = readWordList(*charts);
    return run;
}

template <class First, class Second>
[[noreturn]] void failAsNeither(const TomlValue& entry, const std::string& kinds, const First& first,
                                const Second& second) {
    std::vector<std::string> names = namesOf(first);
    std::ranges::copy(namesOf(second), std::back_inserter(names));
    throw InputError(entry.keyPlace, inQuotes(entry.key) + " is neither " + kinds,
                     suggestName(plainName(entry.key), names));
}

std::vector<Assignment> readOperatingPoint(const TomlValue& table, ModelBuilder& builder) {
    const Model& model = builder.model();
    std::vector<Assignment> point;
    for (const TomlValue& entry : table.entries()) {
        const std::string name = plainName(entry.key);
        if (!builder.findState(name) && !indexOf(model.inputs, name))
            failAsNeither(entry, "a state nor an input", model.states, model.inputs);
        point.push_back({name, builder.fixedExpression(entry), entry.keyPlace});
    }
    return point;
}

std::vector<Assignment> readPresetValues(const TomlValue& table, ModelBuilder& builder) {
    const Model& model = builder.model();
    // Which states a chain has depends on its length, so their names are checked when the preset is applied.
    const bool statesVary = std::ranges::any_of(model.parameters, &Parameter::structural);
    std::vector<Assignment> values;
    for (const TomlValue& entry : table.entries()) {
        const std::string name = plainName(entry.key);
        const bool ofSignal = indexOf(model.inputs, name.substr(0, name.find('.'))).has_value();
        if (ofSignal && entry.type == TomlValue::Type::Table) {
            for (const TomlValue& setting : entry.entries())
                values.push_back(
                    {name + "." + setting.key, builder.fixedExpression(setting), setting.keyPlace});
            continue;
        }
        if (indexOf(model.inputs, name))
            throw InputError(entry.keyPlace, inQuotes(name) + " is an input",
                             "Give its signal with inputs = { " + name + " = … }.");
        if (!ofSignal && !statesVary && !builder.findState(name) && !indexOf(model.parameters, name))
            failAsNeither(entry, "a parameter nor a state", model.parameters, model.states);
        values.push_back({name, builder.fixedExpression(entry), entry.keyPlace});
    }
    return values;
}

Preset readPreset(const TomlValue& table, ModelBuilder& builder) {
    table.allowOnly({"description", "set", "inputs", "integrator", "dt", "until", "rtol", "atol", "charts",
                     "loop", "starts", "twins"});
    Preset preset{.name = table.key, .run = readRunDefaults(table, builder)};
    if (const TomlValue* description = table.find("description"))
        preset.description = description->asString();
    if (const TomlValue* values = table.find("set"))
        preset.values = readPresetValues(*values, builder);
    for (const TomlValue& entry : table.entriesUnder("inputs")) {
        const std::string name = plainName(entry.key);
        if (!indexOf(builder.model().inputs, name))
            throw InputError(entry.keyPlace, inQuotes(entry.key) + " is not among the [inputs]",
                             suggestName(name, namesOf(builder.model().inputs)));
        preset.inputs.emplace_back(name, readSignal(entry, builder));
    }
    if (const TomlValue* loop = table.find("loop"))
        preset.loop = loopWordsIn(*loop);
    for (const char* key : {"starts", "twins"})
        if (const TomlValue* value = table.find(key))
            for (const TomlValue& item :
                 value->type == TomlValue::Type::Array ? std::span(value->items()) : std::span(value, 1))
                preset.starts.push_back({key, item.asString(), item.textPlace});
    return preset;
}

} // namespace

void readRunSettings(const TomlValue& root, ModelBuilder& builder) {
    Model& model = builder.model();
    if (const TomlValue* simulation = root.find("simulation")) {
        simulation->allowOnly({"integrator", "dt", "until", "rtol", "atol", "charts"});
        model.run = readRunDefaults(*simulation, builder);
    }
    if (const TomlValue* point = root.find("operating_point"))
        model.operatingPoint = readOperatingPoint(*point, builder);
    for (const TomlValue& preset : root.entriesUnder("presets"))
        model.presets.push_back(readPreset(preset, builder));
}

} // namespace oscilla
