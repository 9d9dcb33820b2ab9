#pragma once

#include "core/base/progress.h"
#include "ui/charts/curve_filter.h"
#include "ui/document/document.h"
#include "ui/figure/figure.h"

namespace oscilla::ui {

/// Properties by which a ChartView tells the figure's dialog about itself.
namespace figure_property {
/// True for the chart that a tab is about, which is then the only panel that is ticked to begin with.
inline constexpr const char* isSubject = "figureSubject";
/// For a chart of the run, its name as --chart takes it.
inline constexpr const char* runChart = "figureRunChart";
} // namespace figure_property

/// A chart or the scene, as a tab shows it.
struct OfferedPanel {
    Panel panel;
    QString label;
    bool isTicked = true;
    std::string runChart; ///< Empty unless it can be drawn again for another run.
    CurveFilter filter;
    bool isAdjusted = false; ///< Zoomed, or measured with cursors.
};

/// The scene first, then the charts in reading order.
std::vector<OfferedPanel> panelsOfferedBy(const QWidget& tab, const Document& document);

/// Whether the charts show a moment that was chosen or made by hand, rather than one that was just passing.
bool showsChosenMoment(const std::vector<OfferedPanel>& offered, const Document& document);

/// Runs the setup of `shown` from its start to its duration, and draws the panels again. Any thread may.
std::vector<Panel> panelsOfWholeRun(const std::vector<OfferedPanel>& offered, const Frame& shown,
                                    const Progress& progress);

} // namespace oscilla::ui
