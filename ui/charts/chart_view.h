#pragma once

#include "ui/charts/chart.h"

#include <QWidget>

#include <memory>

namespace oscilla::ui {

/// A chart on screen, with legend, hover readout, zoom, pan, and a menu to copy and export it.
class ChartView : public QWidget {
    Q_OBJECT
public:
    explicit ChartView(QWidget* parent = nullptr);
    ~ChartView() override;

    /// Cheap enough to call every frame.
    void setChart(Chart chart);
    const Chart& chart() const;

    /// The pixel at which a point of data is drawn.
    QPointF pixelOf(QPointF value) const;

signals:
    /// A click that was no pan, in the units of the data.
    void clicked(QPointF value);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
