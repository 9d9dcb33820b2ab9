#include "core/measured/file_samples.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/measured/heading.h"
#include "core/measured/series/time_series.h"
#include "core/measured/units.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// The reader names its settings as fields of a fit. Here they are written inside the signal or the table.
std::string inSourceWords(std::string text) {
    for (const std::string& setting : recordingSettings()) {
        const std::string field = setting == "column"      ? "match"
                                  : setting == "time_unit" ? "time-unit"
                                                           : setting;
        const std::string mark = "‹" + field + "›";
        for (std::size_t at = 0; (at = text.find(mark)) != std::string::npos;)
            text.replace(at, mark.size(), text.size() == mark.size() ? setting : setting + "=…");
    }
    return text;
}

class SampleReader {
public:
    explicit SampleReader(const SampleSource& source) : samples_{source} {}

    SamplesPtr read(const Progress& progress) {
        const std::string file = text("file").value_or("");
        std::error_code ignored;
        if (std::filesystem::exists(file, ignored) && !std::filesystem::is_regular_file(file, ignored))
            throw InputError({file}, "is no regular file");
        const MeasuredTable table =
            readMeasuredTable(file,
                              {text("table"), text("encoding"), choice("separator", separatorChoices()),
                               choice("decimal", decimalMarkChoices()), count("header")},
                              progress);
        samples_.columns = listOf(table.columns, &MeasuredColumn::name);
        samples_.notes = table.notes;
        if (text("x"))
            takeTable(table);
        else
            takeRecording(table);
        for (std::string& note : samples_.notes)
            note = inSourceWords(note);
        return std::make_shared<const FileSamples>(std::move(samples_));
    }

private:
    std::optional<std::string> text(const std::string& key) const {
        const auto found = samples_.source.find(key);
        return found == samples_.source.end() ? std::nullopt : std::optional(found->second);
    }

    std::optional<std::size_t> count(const std::string& key) const {
        if (!text(key))
            return std::nullopt;
        const double value = parseNumber(*text(key)).value_or(-1);
        if (value < 0 || value > 1e9 || value != std::floor(value))
            throw InputError({key}, inQuotes(*text(key)) + " is no whole number");
        return static_cast<std::size_t>(value);
    }

    std::optional<char> choice(const std::string& key, std::span<const FormatChoice<char>> choices) const {
        return text(key) ? std::optional(formatChoiceNamed(choices, *text(key), {key})) : std::nullopt;
    }

    /// The second, unless that is a time or holds no numbers, as after a running number or a date.
    std::string usualColumn(const MeasuredTable& table) {
        const auto isSignal = [](const MeasuredColumn& column) {
            return column.numberCount > 1 && !isTimeColumn(column);
        };
        if (table.columns.size() == 1)
            return "1";
        const auto found = std::find_if(table.columns.begin() + 1, table.columns.end(), isSignal);
        if (found == table.columns.end())
            return isSignal(table.columns[0]) && isTimeColumn(table.columns[1]) ? "1" : "2";
        if (table.columns.size() > 2)
            samples_.notes.push_back("The signal is the column " + inQuotes(found->name) +
                                     "; ‹match› names another.");
        return std::to_string(found - table.columns.begin() + 1);
    }

    void takeRecording(const MeasuredTable& table) {
        ClockRequest clock{text("time").value_or(""), text("time_unit").value_or("")};
        if (text("rate") && (clock.rate = parseNumber(*text("rate"))) <= 0.0)
            throw InputError({"rate"}, "must be a number above 0");
        const std::string column = text("column") ? *text("column") : usualColumn(table);
        TimeSeries series = timeSeriesOf(table, {column, clock, count("run").value_or(0)});
        samples_.name = series.name;
        samples_.unit = series.unit;
        samples_.begin = series.times.front();
        for (const auto* sentences : {&series.notes, &series.warnings})
            samples_.notes.insert(samples_.notes.end(), sentences->begin(), sentences->end());
        for (double& time : series.times)
            time -= samples_.begin;
        samples_.curve = std::make_shared<const Curve>(std::move(series.times), std::move(series.values),
                                                       Curve::Shape::Recorded);
    }

    void takeTable(const MeasuredTable& table) {
        const MeasuredColumn& across = table.columns[findColumn(table, *text("x"), {"x"})];
        const MeasuredColumn& up = table.columns[findColumn(table, text("y").value_or("2"), {"y"})];
        requireNumbers(table, across);
        requireNumbers(table, up);
        std::vector<double> x;
        std::vector<double> y;
        std::size_t lacking = 0;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            lacking += std::isnan(across.values[row]) != std::isnan(up.values[row]);
            if (!std::isnan(across.values[row]) && !std::isnan(up.values[row])) {
                x.push_back(across.values[row]);
                y.push_back(up.values[row]);
            }
        }
        if (lacking > 0)
            samples_.notes.push_back("Rows that lack " + inQuotes(across.name) + " or " + inQuotes(up.name) +
                                     " are skipped: " + std::to_string(lacking) + ".");
        samples_.name = up.name;
        samples_.unit = up.unit;
        samples_.xUnit = across.unit;
        samples_.curve = std::make_shared<const Curve>(std::move(x), std::move(y), Curve::Shape::Linear);
    }

    FileSamples samples_;
};

} // namespace

std::span<const std::string> recordingSettings() {
    static const std::vector<std::string> names{"file",  "column",   "time",      "time_unit", "rate",  "run",
                                                "table", "encoding", "separator", "decimal",   "header"};
    return names;
}

SamplesPtr readSamples(const SampleSource& source, const Progress& progress) {
    try {
        return SampleReader(source).read(progress);
    } catch (const InputError& error) {
        Place place = error.place();
        place.file = place.file.empty() ? source.at("file") : inSourceWords(place.file);
        throw InputError(place, inSourceWords(error.cause()), inSourceWords(error.suggestion()));
    }
}

UnitConversion conversionOf(const std::string& column, const std::string& unit, const std::string& wanted) {
    if (unit.empty() || unit == wanted || (wanted.empty() && isCoherentUnit(unit)))
        return {};
    if (const auto ratio = unitsInOne(wanted, unit))
        return {*ratio, *ratio == 1 ? "" : column + " is converted from " + unit + " to " + wanted + "."};
    return {1, column + " is in " + inQuotes(unit) + ", and its numbers are used as they stand: " +
                   (wanted.empty() ? "the model gives no unit to convert them to."
                                   : "they can't be converted to " + wanted + ".")};
}

} // namespace oscilla
