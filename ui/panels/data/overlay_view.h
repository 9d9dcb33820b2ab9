#pragma once

#include "ui/figure/data/data_charts.h"

#include <QWidget>

namespace oscilla::ui {

class ChartView;

/// A chart of data over that of its residuals. They zoom together, and their time axes line up.
class OverlayView : public QWidget {
    Q_OBJECT
public:
    /// The charts are named "dataChart" and "residualChart", with this number.
    explicit OverlayView(std::size_t number);

    /// Residuals without series are left out.
    void setCharts(DataChartPair pair);
    /// The time that is shown, if the user has zoomed.
    std::optional<Range> zoomedTime() const;
    void resetView();

private:
    std::array<ChartView*, 2> charts_{};
};

} // namespace oscilla::ui
