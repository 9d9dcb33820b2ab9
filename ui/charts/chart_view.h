#pragma once

#include "ui/charts/curve_filter.h"
#include "ui/charts/legend.h"
#include "ui/charts/view_fit.h"

#include <QWidget>

#include <functional>
#include <memory>

namespace oscilla::ui {

/// A chart on screen, with legend, hover readout, zoom, pan, cursors, and a menu to copy and export it.
class ChartView : public QWidget {
    Q_OBJECT
public:
    explicit ChartView(QWidget* parent = nullptr);
    ~ChartView() override;

    /// Cheap enough to call every frame. A chart that holds only what its ranges show may come with
    /// `allSeries`, which is asked for the whole of its series once the user zooms or pans.
    void setChart(Chart chart, std::function<std::vector<Series>()> allSeries = {});
    const Chart& chart() const;

    /// Takes a small widget into the top right corner, which the title and the legend then leave free.
    void setCornerWidget(QWidget* widget);

    /// The pixel at which a point of data is drawn.
    QPointF pixelOf(QPointF value) const;

    /// The chart with its axes fixed at what is shown now, for exporting.
    Chart shownChart() const;
    /// The numbers under the pointer, a line each; empty when it is elsewhere.
    QString readout() const;
    bool isZoomed() const;
    /// As coordinates.
    const Zoom& zoom() const;
    void resetView();

    /// What a drag in the plot does. Beside a line, Shift draws a blob; with Ctrl or the middle button it
    /// pans.
    enum class Drag { Pan, Line, Blob, Turn };
    Drag drag() const;
    void setDrag(Drag drag);
    /// From now on the two zoom and pan together along x.
    void linkAcross(ChartView& other);

    /// Which curves the user has hidden.
    const CurveFilter& filter() const;
    void setFilter(const CurveFilter& filter);
    /// What a click or a double click on this name in a legend does.
    void filterByClick(const RichText& name, bool isDouble);
    /// The entries that a legend outside the view shows for it.
    void setSharedLegend(const std::vector<LegendEntry>& entries);

    bool hasCursors() const;
    void showCursors(bool shown);
    /// What the cursors measure, a line each; empty without them.
    QString cursorReading() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    /// A click that was no pan, in the units of the data.
    void clicked(QPointF value);
    /// The ends of a line, or two corners of the box round a blob, in the units of the data.
    void drew(oscilla::ui::ChartView::Drag shape, QPointF from, QPointF to);
    /// By so many pixels since the last time. The last of a drag has none, and `isDone`.
    void turned(QPointF shift, bool isDone);
    void zoomChanged();
    void cursorsShown(bool shown);
    void filterChanged();
    /// A click on a name that the shared legend has, which is that legend's to act on.
    void sharedNameClicked(const oscilla::ui::RichText& name, bool isDouble);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void showZoom();
    void dragTo(QPointF pixel);
    void finishDrag(QPointF pixel);
    void placeCursorButton();
    /// Hides or shows the curve whose name was clicked, or shows it alone. False if none was.
    bool clickName(bool isDouble);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
