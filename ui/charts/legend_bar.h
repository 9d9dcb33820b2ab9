#pragma once

#include "ui/charts/chart_view.h"

namespace oscilla::ui {

/// One legend for the entries that several charts share. A click on it acts on them all. It takes no room
/// while they share none.
class LegendBar : public QWidget {
    Q_OBJECT
public:
    explicit LegendBar(QWidget* parent = nullptr);

    /// The views must outlive the bar, or the next call.
    void setViews(const std::vector<ChartView*>& views);
    /// Call it when the views have new charts.
    void refresh();

    const Legend& legend() const { return legend_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void arrange();
    void filterAll(const RichText& name, bool isDouble);

    std::vector<ChartView*> views_;
    std::vector<LegendEntry> entries_;
    Legend legend_;
};

} // namespace oscilla::ui
