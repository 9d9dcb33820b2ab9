#include "ui/panels/data/overlay_view.h"

#include "ui/charts/chart_view.h"
#include "ui/widgets/assembly.h"

namespace oscilla::ui {

OverlayView::OverlayView(std::size_t number) {
    for (const std::size_t k : {0, 1}) {
        charts_[k] = new ChartView;
        charts_[k]->setObjectName((k == 0 ? "dataChart" : "residualChart") + QString::number(number));
    }
    charts_[1]->linkAcross(*charts_[0]);
    setLayout(vBox({{charts_[0], 5}, {charts_[1], 3}}, {.margins = noMargins, .spacing = 0}));
}

void OverlayView::setCharts(DataChartPair pair) {
    charts_[1]->setVisible(!pair.residuals.series.empty());
    charts_[0]->setChart(std::move(pair.data));
    charts_[1]->setChart(std::move(pair.residuals));
}

std::optional<Range> OverlayView::zoomedTime() const {
    const auto zoomed = std::ranges::find_if(charts_, &ChartView::isZoomed);
    return zoomed == charts_.end() ? std::nullopt : (*zoomed)->shownChart().x.range;
}

void OverlayView::resetView() {
    for (ChartView* chart : charts_)
        chart->resetView();
}

} // namespace oscilla::ui
