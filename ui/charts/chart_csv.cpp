#include "ui/charts/chart_csv.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <cmath>

namespace oscilla::ui {
namespace {

struct CsvColumn {
    QString heading;
    std::vector<double> values;
};

QString csvHeading(const RichText& name, const Axis& axis, const char* fallback) {
    const QString text = !name.isEmpty()         ? name.plain()
                         : !axis.label.isEmpty() ? axis.label.plain()
                                                 : fallback;
    return axis.unit.empty() ? text : text + " (" + toQString(axis.unit) + ")";
}

void addFieldColumns(std::vector<CsvColumn>& columns, const Field& field, const Chart& chart) {
    CsvColumn x{csvHeading({}, chart.x, "x")};
    CsvColumn y{csvHeading({}, chart.y, "y")};
    for (const double row : field.y) {
        x.values.insert(x.values.end(), field.x.begin(), field.x.end());
        y.values.insert(y.values.end(), field.x.size(), row);
    }
    columns.insert(columns.end(), {x, y, {csvHeading({}, field.value, "value"), field.values}});
}

std::vector<CsvColumn> csvColumnsOf(const Chart& chart) {
    std::vector<CsvColumn> columns;
    const std::vector<double>* sharedX = nullptr;
    for (const Series& series : chart.series) {
        if (series.x.empty() || !series.inTable)
            continue;
        if (!sharedX || *sharedX != series.x)
            columns.push_back({csvHeading({}, chart.x, "x"), series.x});
        sharedX = &series.x;
        columns.push_back(
            {csvHeading(series.name, series.onSecondAxis && chart.secondY ? *chart.secondY : chart.y, "y"),
             series.y});
    }
    for (const Bar& bar : chart.bars)
        columns.push_back({csvHeading(bar.label, chart.y, "value"), {bar.value}});
    for (const Field& field : chart.fields)
        addFieldColumns(columns, field, chart);
    return columns;
}

} // namespace

std::string chartsAsCsv(std::span<const Chart> charts) {
    std::vector<CsvColumn> columns;
    std::vector<std::string> headings;
    std::size_t rowCount = 0;
    for (const Chart& chart : charts)
        for (CsvColumn& column : csvColumnsOf(chart)) {
            const QString prefix =
                charts.size() > 1 && !chart.title.isEmpty() ? chart.title.plain() + ": " : "";
            headings.push_back(csvCell((prefix + column.heading).toStdString()));
            rowCount = std::max(rowCount, column.values.size());
            columns.push_back(std::move(column));
        }
    std::string text = joined(headings, ",") + '\n';
    for (std::size_t row = 0; row < rowCount; ++row) {
        for (const CsvColumn& column : columns) {
            if (row < column.values.size() && !std::isnan(column.values[row]))
                appendExact(text, column.values[row]);
            text += ',';
        }
        text.back() = '\n';
    }
    return text;
}

} // namespace oscilla::ui
