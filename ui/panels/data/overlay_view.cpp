#include "ui/panels/data/overlay_view.h"

#include "ui/charts/chart_view.h"
#include "ui/widgets/assembly.h"

#include <QPainter>

namespace oscilla::ui {

OverlayView::OverlayView(std::size_t number) {
    for (const std::size_t k : {0, 1}) {
        charts_[k] = new ChartView;
        charts_[k]->setObjectName((k == 0 ? "dataChart" : "residualChart") + QString::number(number));
        rows_[k] = hBox({charts_[k]}, {.margins = noMargins});
        connect(charts_[k], &ChartView::zoomChanged, this, &OverlayView::lineUp);
    }
    charts_[1]->linkAcross(*charts_[0]);
    setLayout(vBox({{rows_[0], 5}, {rows_[1], 3}}, {.margins = noMargins, .spacing = 0}));
}

void OverlayView::setCharts(DataChartPair pair) {
    charts_[1]->setVisible(!pair.residuals.series.empty());
    charts_[0]->setChart(std::move(pair.data));
    charts_[1]->setChart(std::move(pair.residuals));
    lineUp();
}

std::optional<Range> OverlayView::zoomedTime() const {
    const auto zoomed = std::ranges::find_if(charts_, &ChartView::isZoomed);
    return zoomed == charts_.end() ? std::nullopt : (*zoomed)->shownChart().x.range;
}

void OverlayView::resetView() {
    for (ChartView* chart : charts_)
        chart->resetView();
}

/// Indents the chart whose tick labels are the narrower.
void OverlayView::lineUp() {
    std::array<int, 2> lefts{};
    for (const std::size_t k : {0, 1})
        if (const auto time = charts_[k]->zoom().x ? charts_[k]->zoom().x : charts_[k]->chart().x.range)
            lefts[k] = qRound(charts_[k]->pixelOf({time->min, 0}).x());
    for (const std::size_t k : {0, 1})
        rows_[k]->setContentsMargins(std::ranges::max(lefts) - lefts[k], 0, 0, 0);
}

void OverlayView::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(rect(), currentTheme().color(Ink::Role::Paper));
}

void OverlayView::resizeEvent(QResizeEvent*) {
    lineUp();
}

} // namespace oscilla::ui
