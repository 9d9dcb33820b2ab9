#pragma once

#include "core/analysis/waveform/decay.h"
#include "ui/charts/chart_layout.h"

// Where cursors stand on a chart's curves, and how pointer and keys move them.
namespace oscilla::ui {

/// One series with its peaks. It refers to the chart and the layout.
class CursorCurve {
public:
    /// The curve that the cursors are on, if the chart still shows it.
    static std::optional<CursorCurve> of(const Cursors& cursors, const Chart& chart,
                                         const ChartLayout& layout);
    CursorCurve(const Series& series, const ChartLayout& layout);

    const Series& series() const { return series_; }
    const PlotMapping& mapping() const { return mapping_; }
    const std::vector<Extremum>& peaks() const { return peaks_; }
    double prominence() const { return prominence_; }
    /// Its x never falls, as along time or frequency.
    bool isFunction() const { return isFunction_; }

    /// The point of the curve on which a cursor stands, and whether that is a peak.
    std::pair<QPointF, bool> standOf(const Cursors::Cursor& cursor) const;
    /// The peak near this pixel; or, if there is none or `snaps` is false, the nearest point.
    Cursors::Cursor cursorNear(QPointF pixel, bool snaps) const;
    /// The cursor moved on by so many peaks in view, or by hundredths of the curve where it has none.
    Cursors::Cursor stepped(const Cursors::Cursor& cursor, int steps) const;
    /// A first pair: on a history, crests a few cycles apart; otherwise the two highest.
    Cursors firstCursors() const;

private:
    QPointF pointOf(const Extremum& peak) const;
    std::size_t sampleNear(QPointF place) const;
    double distance(QPointF a, QPointF b) const;

    const Series& series_;
    PlotMapping mapping_;
    double reach_; ///< In pixels, within which a cursor snaps.
    bool isFunction_;
    double prominence_;
    std::vector<Extremum> peaks_;
};

bool isAlongTime(const Axis& axis);

/// Cursors on the curve `turn` places after the present one, or on the first. A chart with no curve gets free
/// ones.
Cursors cursorsOnNextCurve(const std::optional<Cursors>& present, int turn, const Chart& chart,
                           const ChartLayout& layout);

/// Whether the cursors' curve is still shown, and still reaches them.
bool stillStand(const Cursors& cursors, const Chart& chart, const ChartLayout& layout);

/// A press of the button: takes both cursors to the nearest curve, and returns which is nearer to the pixel.
std::size_t gripCursor(Cursors& cursors, QPointF pixel, const Chart& chart, const ChartLayout& layout);
void dragCursor(Cursors& cursors, std::size_t which, QPointF pixel, bool snaps, const Chart& chart,
                const ChartLayout& layout);
void stepCursor(Cursors& cursors, std::size_t which, int steps, const Chart& chart,
                const ChartLayout& layout);

} // namespace oscilla::ui
