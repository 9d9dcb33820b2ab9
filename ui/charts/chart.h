#pragma once

#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"

#include <QPointF>

#include <array>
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

    bool whole = false;   ///< Counts something, so its ticks are whole numbers.
    bool inTurns = false; ///< An angle in radians, ticked in multiples of π once it shows about a turn.

    bool operator==(const Axis&) const = default;
};

enum class Visibility {
    Shown,
    Hidden,    ///< By a click on its legend entry, which stays.
    TableOnly, ///< Is saved with the chart's numbers, and not drawn.
};

struct Series {
    enum class Style {
        Line,
        Dots,
        LineAndDots,
        Points, ///< Tiny, for clouds.
        Crosses,
        Rings,
        Discs, ///< As large as rings.
        DottedRings,
        Squares,
        SolidSquares,
        Patch, ///< A closed line with a wash inside.
    };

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
    RichText group;       ///< Another entry of the legend, with which it is hidden too.
    Visibility visibility = Visibility::Shown;
    std::optional<std::size_t> strip; ///< Among Chart::strips; without one it is drawn in them all.
    bool onSecondAxis = false;
    bool isReference = false; ///< Broad and pale, under the curves that are judged by it.
    bool isCopy = false;      ///< Of another series, so a readout leaves it out.
    bool runsAway = false; ///< Ends once it is far off the plot, which its swings would otherwise paint over.
    double weight = 1;     ///< Multiplies the width of its line or its dots.
    bool hasArrows = false; ///< Heads along the line show which way it runs.
    bool isStill = false;   ///< Seldom changes, so it is drawn with the axes, under the others.
    bool inTable = true;    ///< Is saved with the chart's numbers.
    bool inPicture = true;  ///< Is drawn in an exported picture, as a pointer of the window is not.

    bool isShown() const { return visibility == Visibility::Shown; }
    const RichText& legendName() const { return legend.isEmpty() ? name : legend; }
};

/// One of several plots that are stacked over one x axis, and have the same y axis.
struct Strip {
    RichText label;
    Ink ink;
    RichText verdict; ///< A word or two after the label. It and the detail may change every frame.
    RichText detail;
    bool isHidden = false;
};

/// A labelled vertical line (x alone), horizontal line (y alone), or point (both).
struct Mark {
    std::optional<double> x;
    std::optional<double> y;
    RichText label;
    Ink ink{Ink::Role::Muted};
    bool isBare = false;   ///< A point has no dot, and its label is centred on it.
    bool inPicture = true; ///< As for a series.
};

/// A short arrow of a direction field; only the direction counts.
struct Arrow {
    QPointF at;
    QPointF direction;

    bool operator==(const Arrow&) const = default;
};

struct Bar {
    struct Part {
        RichText label; ///< For the legend; may be empty.
        double value = 0;
        Ink ink;
    };

    RichText label;
    double value = 0;
    Ink ink;
    // The rest is for bars that lie level.
    std::vector<Part> parts;        ///< Are drawn in its place, end to end.
    std::optional<double> expected; ///< Where it ought to end.
    Ink labelInk;
    bool fitted = true;
    Visibility visibility = Visibility::Shown;
};

/// Two places on one curve, between which the chart is measured.
struct Cursors {
    struct Cursor {
        QPointF place;
        bool snaps = true; ///< Stands on the peak nearest to its place.
    };

    RichText curve; ///< With ink and dash, this finds the series.
    Ink ink;
    std::size_t dash = 0;
    std::array<Cursor, 2> pair;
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
    bool isHidden = false;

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
    std::vector<Bar> bars;       ///< A bar chart has only these, along the y axis.
    RichText notice;             ///< Says in the plot's place why there is nothing to draw.
    RichText remark;             ///< Small print after the title: "4 of 1000 states".
    RichText warning;            ///< Says in a box on the plot why it may mislead.
    std::optional<Axis> secondY; ///< On the right, for series of another unit.
    std::vector<Strip> strips;
    bool barsLieLevel = false; ///< A row each, with its label and number above it, and no axes.
    std::optional<Cursors> cursors;
    bool hidesAxes = false; ///< The series are a picture, whose coordinates mean nothing to the reader.
};

} // namespace oscilla::ui
