#pragma once

#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"

#include <QPointF>

#include <optional>
#include <vector>

// A chart as plain data. Any thread may build one; any values are safe to draw, NaN and 1e300 too.
namespace oscilla::ui {

struct Range {
    double min = 0;
    double max = 1;

    bool operator==(const Range&) const = default;
};

struct Axis {
    RichText label;
    std::string unit;
    bool logarithmic = false;
    std::optional<Range> range;   ///< By default fitted to the data.
    std::optional<Range> atLeast; ///< A fitted range covers this too.
    double floor = 0; ///< A logarithmic axis draws smaller values here; with no floor, zero is at its end.

    bool whole = false; ///< Counts something, so its ticks are whole numbers.

    bool operator==(const Axis&) const = default;
};

struct Series {
    enum class Style { Line, Dots, LineAndDots, Points, Crosses, Rings }; ///< Points are tiny, for clouds.

    RichText name; ///< For the legend, the readout and CSV.
    std::vector<double> x;
    std::vector<double> y; ///< A NaN breaks the line.
    Ink ink;
    Style style = Style::Line;
    std::size_t dash = 0; ///< A lane's index, for laneDashes().
    bool faint = false;   ///< Thin and pale: the future, a pinned run, a guide.
    bool inLegend = true;
    bool headDot = false; ///< Marks the last point, where the motion is now.
    bool fitted = true;   ///< Counts when the axes are fitted.
    RichText legend;      ///< Stands in the legend in place of the name.
    RichText reading;     ///< A number after the legend's entry, which may change every frame.
};

/// A labelled vertical line (x alone), horizontal line (y alone), or point (both).
struct Mark {
    std::optional<double> x;
    std::optional<double> y;
    RichText label;
    Ink ink{Ink::Role::Muted};
};

/// A short arrow of a direction field; only the direction counts.
struct Arrow {
    QPointF at;
    QPointF direction;

    bool operator==(const Arrow&) const = default;
};

struct Bar {
    RichText label;
    double value = 0;
    Ink ink;
};

/// Values on a grid, drawn under the series.
struct Field {
    enum class Scale {
        Sequential, ///< Perceptual, with a colour bar.
        Diverging,  ///< Centred on zero, with a colour bar.
        Region,     ///< A wash of `ink` where the value is at most zero, with a smooth outline.
    };

    Axis value;
    std::vector<double> x; ///< Centres of the cells, ascending.
    std::vector<double> y;
    std::vector<double> values; ///< By rows of y. NaN is not yet known; infinity is marked as blown up.
    Scale scale = Scale::Sequential;
    Ink ink;

    bool operator==(const Field&) const = default;
};

struct Chart {
    QString id; ///< Names the chart's kind. A view keeps its zoom while this stays the same.
    RichText title;
    Axis x;
    Axis y;
    bool equalScales = false;
    std::vector<Series> series;
    std::vector<Mark> marks;
    std::vector<Arrow> arrows;
    std::vector<Field> fields;
    std::vector<Bar> bars; ///< A bar chart has only these, along the y axis.
    RichText notice;       ///< Says in the plot's place why there is nothing to draw.
    RichText remark;       ///< Small print after the title: "4 of 1000 states".
};

} // namespace oscilla::ui
