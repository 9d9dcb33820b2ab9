#include "ui/options/fit_options.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

/// An option that is given once for all matches, or once for each.
std::optional<std::string> ofMatch(const Arguments& options, const std::string& name, std::size_t match) {
    const std::vector<std::string> given = options.all(name);
    if (given.size() > 1 && given.size() != options.all("match").size())
        throw InputError(Arguments::placeOf(name), "must be given once for all matches, or once for each");
    return given.size() > 1 ? given[match] : options.text(name);
}

std::optional<char> formatChoice(const Arguments& options, const std::string& name,
                                 std::span<const FormatChoice<char>> choices) {
    const auto text = options.text(name);
    return text ? std::optional(formatChoiceNamed(choices, *text, Arguments::placeOf(name))) : std::nullopt;
}

/// The first '=' that is outside brackets, and no part of a comparison.
std::size_t matchSign(const std::string& text) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += (text[i] == '(') - (text[i] == ')');
        if (text[i + 1] == '=' && std::string_view("<>=!").find(text[i]) != std::string_view::npos)
            ++i;
        else if (text[i] == '=' && depth <= 0)
            return i;
    }
    return text.find('=');
}

/// Reads VALUE, "auto" for the default, "free", or "free:VALUE" for where the fit starts.
std::optional<double> readAdjustment(const std::optional<std::string>& given, const Place& place,
                                     bool& free) {
    free = given && (*given == "free" || given->starts_with("free:"));
    if (!given || *given == "free" || *given == "auto")
        return std::nullopt;
    return parseConstant(given->substr(free ? 5 : 0), place);
}

MatchRequest readMatch(const Arguments& options, std::size_t index) {
    const std::string text = options.all("match")[index];
    const std::size_t equals = matchSign(text);
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size())
        throw InputError({"--match"}, inQuotes(text) + " is not EXPRESSION=COLUMN", "For example, x=2.");
    const std::string time = ofMatch(options, "time", index).value_or("");
    MatchRequest match{std::string(trimmed(text.substr(0, equals))),
                       std::string(trimmed(text.substr(equals + 1))), time == "auto" ? "" : time};
    match.offset =
        readAdjustment(ofMatch(options, "offset", index), {"--offset"}, match.freeOffset).value_or(0);
    match.scale = readAdjustment(ofMatch(options, "scale", index), {"--scale"}, match.freeScale);
    return match;
}

void readCrop(const std::string& text, FitRequest& request) {
    const Place place{"--crop"};
    const std::vector<std::string> ends = splitList(text, ':');
    if (ends.size() != 2)
        throw InputError(place, inQuotes(text) + " is not FROM:TO",
                         "For example, 0.5:4, or 0.5: to keep the end.");
    if (!ends[0].empty())
        request.from = parseConstant(ends[0], place);
    if (!ends[1].empty())
        request.to = parseConstant(ends[1], place);
}

FitRequest readFitRequest(const Arguments& options, const Model& model) {
    FitRequest request;
    for (std::size_t i = 0; i < options.all("match").size(); ++i)
        request.matches.push_back(readMatch(options, i));
    for (const std::string& name : options.items("free")) {
        const bool ofMatches = (name == "offset" || name == "scale") && !indexOf(model.parameters, name) &&
                               !indexOf(model.states, name);
        for (MatchRequest& match : request.matches)
            (name == "offset" ? match.freeOffset : match.freeScale) |= ofMatches;
        if (!ofMatches && !name.empty())
            request.free.push_back(name);
    }
    if (const auto crop = options.text("crop"))
        readCrop(*crop, request);
    request.start = options.number("start");
    request.timeUnit = options.text("time-unit").value_or("");
    request.rate = options.positiveNumber("rate");
    request.run = options.count("run").value_or(0);
    return request;
}

template <class Value>
std::string idOfChoice(std::span<const FormatChoice<Value>> choices, std::optional<Value> value) {
    return value ? std::string(std::ranges::find(choices, *value, &FormatChoice<Value>::value)->id) : "";
}

} // namespace

std::vector<Option> fitOptions() {
    return {
        {"match", "EXPR=COLUMN", "What a column of the data shows: x=2, \"der(v)=Acceleration\"; repeatable"},
        {"free", "NAME,...", "The parameters and initial states to fit"},
        {"time", "COLUMN", "The column of time (that of the match's own run); once, or once for each match"},
        {"time-unit", "UNIT", "Of that column, where its heading does not tell: ms, us, ns, min"},
        {"rate", "HZ", "Samples a second, where no column gives the time"},
        {"offset", "VALUE|free", "Data = scale * model + offset; once, or once for each match"},
        {"scale", "VALUE|free", "Likewise; by default 1, or what converts the model's unit to the column's"},
        {"crop", "FROM:TO", "Keep the samples between these times; either may be left out"},
        {"start", "T", "The time of the recording at which the model starts"},
        {"run", "N", "Which of the runs that follow one another in the same columns"},
        {"table", "NAME", "Which file of a ZIP, or sheet of a workbook"},
        {"encoding", "NAME", "Of the data: utf-8, utf-16le, windows-1252, shift_jis and so on"},
        {"separator", "NAME", "Between its cells: tab, semicolon, comma, bar or space"},
        {"decimal", "NAME", "Its decimal mark: point or comma"},
        {"header", "LINE", "The line with the columns' names, or 0 for none"},
    };
}

PosedFit poseFitFromOptions(const std::filesystem::path& data, const Arguments& options, const Setup& setup,
                            const Progress& progress) {
    const FitRequest request = readFitRequest(options, *setup.model);
    const TableFormat format{options.text("table"), options.text("encoding"),
                             formatChoice(options, "separator", separatorChoices()),
                             formatChoice(options, "decimal", decimalMarkChoices()),
                             options.count("header", 0, 1e9)};
    return poseFit(readMeasuredTable(data, format, progress), request, setup);
}

Arguments optionsFor(const TableFormat& overrides, const FitRequest& request) {
    Arguments options;
    const auto add = [&](const std::string& name, const std::string& value) {
        if (!value.empty())
            options.add(name, value);
    };
    const auto addForMatches = [&](const std::string& name, const std::string& usual, const auto& textOf) {
        if (std::ranges::any_of(request.matches, [&](const auto& match) { return textOf(match) != usual; }))
            for (const MatchRequest& match : request.matches)
                add(name, textOf(match));
    };
    const auto adjustment = [](double value, double usual, bool free) {
        return !free ? exactText(value) : value == usual ? "free" : "free:" + exactText(value);
    };
    const auto numberText = [](std::optional<double> value) { return value ? exactText(*value) : ""; };

    addForMatches("match", "", [](const auto& match) { return match.expression + '=' + match.column; });
    add("free", joined(request.free, ","));
    addForMatches("time", "auto", [](const auto& match) { return match.time.empty() ? "auto" : match.time; });
    add("time-unit", request.timeUnit);
    add("rate", numberText(request.rate));
    addForMatches("offset", "0",
                  [&](const auto& match) { return adjustment(match.offset, 0, match.freeOffset); });
    addForMatches("scale", "auto", [&](const auto& match) {
        return match.scale       ? adjustment(*match.scale, NAN, match.freeScale)
               : match.freeScale ? "free"
                                 : "auto";
    });
    add("crop", request.from || request.to ? numberText(request.from) + ':' + numberText(request.to) : "");
    add("start", numberText(request.start));
    add("run", request.run > 0 ? std::to_string(request.run) : "");
    add("table", overrides.table.value_or(""));
    add("encoding", overrides.encoding.value_or(""));
    add("separator", idOfChoice(separatorChoices(), overrides.separator));
    add("decimal", idOfChoice(decimalMarkChoices(), overrides.decimalMark));
    add("header", overrides.headerLine ? std::to_string(*overrides.headerLine) : "");
    return options;
}

} // namespace oscilla::ui
