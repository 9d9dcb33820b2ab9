#include "core/model/reading/table_reader.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <filesystem>

namespace oscilla {
namespace {

void requireFreeCallName(const std::string& name, const Place& place, ModelBuilder& builder) {
    if (!isName(name) || name == "der" || name == "if")
        throw InputError(place, inQuotes(name) + " can't be the name of a function or a table");
    if (builder.vocabulary().functions.contains(name) || builder.graph().findCurve(name))
        throw InputError(place, inQuotes(name) + " is already the name of a function or a table");
}

Curve::Shape shapeOfTable(const TomlValue& entry) {
    const TomlValue* given = entry.find("interpolation");
    if (given && given->asString() != "linear" && given->asString() != "cubic")
        given->fail(R"(the interpolation is "linear" or "cubic", not )" + inQuotes(given->string));
    return given && given->string == "cubic" ? Curve::Shape::Cubic : Curve::Shape::Linear;
}

std::shared_ptr<const Curve> checkedCurve(const Place& place, std::vector<double> x, std::vector<double> y,
                                          Curve::Shape shape) {
    try {
        return std::make_shared<const Curve>(std::move(x), std::move(y), shape);
    } catch (const InputError& error) {
        throw InputError(place, error.cause());
    }
}

std::shared_ptr<const Curve> listedCurve(const TomlValue& entry) {
    entry.allowOnly({"x", "y", "interpolation", "file"});
    const auto numbers = [&](std::string_view key) {
        return listOf(entry.require(key).items(), [](const TomlValue& item) {
            return item.type == TomlValue::Type::String ? parseConstant(item.string, item.textPlace)
                                                        : item.asNumber();
        });
    };
    std::vector<double> x = numbers("x");
    const auto fall = std::ranges::adjacent_find(x, std::greater_equal());
    const Place& place =
        fall == x.end() ? entry.keyPlace : entry.require("x").children[fall - x.begin() + 1].place;
    return checkedCurve(place, std::move(x), numbers("y"), shapeOfTable(entry));
}

std::shared_ptr<const Curve> filedCurve(const TomlValue& entry, Model& model) {
    entry.allowOnly({"file", "x", "y", "interpolation", "x_unit", "y_unit", "table", "encoding", "separator",
                     "decimal", "header"});
    SampleSource source{{"x", "1"}};
    for (const TomlValue& setting : entry.entries())
        if (setting.key != "interpolation" && !setting.key.ends_with("_unit"))
            source[setting.key] =
                setting.type == TomlValue::Type::Number ? exactText(setting.asNumber()) : setting.asString();
    const SamplesPtr samples = samplesBesideModel(source, model.source, entry.require("file").textPlace);
    const auto notice = [&](const std::string& note) { model.notices.push_back(entry.key + ": " + note); };
    std::ranges::for_each(samples->notes, notice);
    const auto converted = [&](const std::string& axis, std::vector<double> values, const std::string& unit) {
        const TomlValue* wanted = entry.find(axis + "_unit");
        const UnitConversion conversion = conversionOf(axis, unit, wanted ? wanted->asString() : "");
        if (!conversion.note.empty() && conversion.factor == 1)
            notice(conversion.note + (wanted ? "" : " Give " + axis + "_unit."));
        for (double& value : values)
            value *= conversion.factor;
        return values;
    };
    std::vector<double> x = converted("x", samples->curve->x(), samples->xUnit);
    std::vector<double> y = converted("y", samples->curve->y(), samples->unit);
    const Curve::Shape shape = shapeOfTable(entry);
    if (shape == samples->curve->shape() && x == samples->curve->x() && y == samples->curve->y())
        return samples->curve;
    return checkedCurve(entry.keyPlace, std::move(x), std::move(y), shape);
}

} // namespace

void declareFunctions(const TomlValue& table, ModelBuilder& builder) {
    for (const TomlValue& entry : table.entries()) {
        const std::string_view key = trimmed(entry.key);
        const std::size_t bracket = key.find('(');
        if (bracket == std::string_view::npos || !key.ends_with(')'))
            throw InputError(entry.keyPlace, "a function's key names its arguments",
                             "Write \"f(x, y)\" = \"x*y\".");
        const std::string name = plainName(trimmed(key.substr(0, bracket)));
        requireFreeCallName(name, entry.keyPlace, builder);
        UserFunction function{{},
                              entry.type == TomlValue::Type::Number ? exactText(entry.asNumber())
                                                                    : entry.asString(),
                              entry.textPlace};
        const std::string_view inside = trimmed(key.substr(bracket + 1, key.size() - bracket - 2));
        for (const std::string& typed : inside.empty() ? std::vector<std::string>() : splitList(inside)) {
            const std::string argument = plainName(typed);
            if (function.arguments.size() == 100)
                throw InputError(entry.keyPlace, "a function can have at most 100 arguments");
            if (!isName(argument) || std::ranges::count(function.arguments, argument) > 0)
                throw InputError(entry.keyPlace,
                                 inQuotes(typed) + (isName(argument) ? " stands twice among the arguments"
                                                                     : " can't be the name of an argument"));
            function.arguments.push_back(argument);
        }
        builder.vocabulary().functions.emplace(name, std::move(function));
    }
}

void readLookupTables(const TomlValue& table, ModelBuilder& builder) {
    constexpr std::size_t mostTables = 256;
    if (table.entries().size() > mostTables)
        throw InputError(table.keyPlace,
                         "a model can have at most " + std::to_string(mostTables) + " tables");
    for (const TomlValue& entry : table.entries()) {
        const std::string name = plainName(entry.key);
        requireFreeCallName(name, entry.keyPlace, builder);
        auto curve = entry.find("file") ? filedCurve(entry, builder.model()) : listedCurve(entry);
        builder.graph().addCurve({name, std::move(curve)});
    }
}

SamplesPtr samplesBesideModel(SampleSource source, ModelSource& model, const Place& place) {
    source["file"] = (std::filesystem::path(model.name).parent_path() / source["file"]).string();
    for (const SamplesPtr& known : model.samples)
        if (known->source == source)
            return known;
    if (!model.readsFiles)
        throw InputError(place,
                         "an experiment reads no files, and does not hold these samples of " +
                             inQuotes(source["file"]),
                         "Save the model as a file of its own.");
    try {
        return model.samples.emplace_back(readSamples(source));
    } catch (const InputError& error) {
        throw InputError(place, InputError(error.place(), error.cause()).what(), error.suggestion());
    }
}

} // namespace oscilla
