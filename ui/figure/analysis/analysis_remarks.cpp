#include "ui/figure/analysis/analysis_remarks.h"

#include "core/base/text.h"

namespace oscilla::ui {

void addRemark(Chart& chart, const RichText& remark) {
    chart.remark = chart.remark.isEmpty() ? remark : chart.remark + "; " + remark;
}

Chart withAnalysisRemarks(Chart chart, const LinearAnalysis& analysis) {
    const StabilityVerdict& verdict = analysis.verdict;
    if (analysis.setup.controller)
        addRemark(chart, "open loop");
    if (!verdict.polesDecide() && chart.id != "floquet")
        addRemark(chart, verdict.followedInputs.empty()
                             ? "frozen at t = 0"
                             : "frozen at " + joined(verdict.followedInputs) + " = 0");
    if (!verdict.polesDecide() && chart.id == "poles")
        addRemark(chart, "they don't decide stability");
    if (!analysis.linear.isEquilibrium())
        addRemark(chart, "linearised at a point that is no equilibrium");
    return chart;
}

} // namespace oscilla::ui
