#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "ui/charts/chart_view.h"

namespace oscilla::ui {

/// One marked point of a diagram, as a chart of its multipliers or poles. It is the clicked point, and once
/// the sliders have moved, the one at the present value on the nearest branch. It hides while it has no
/// diagram.
class BranchMarker : public ChartView {
    Q_OBJECT
public:
    explicit BranchMarker(QWidget* parent = nullptr);

    void setDiagram(std::shared_ptr<const BranchDiagram> diagram);
    /// Marks the point that `view` draws nearest to a click. Null if there is none.
    const BranchPoint* click(QPointF clicked, const ChartView& view);
    /// Shows the point at this value, and rings it on the diagram's chart.
    void markAt(std::optional<double> value, Chart& chart);

    /// What there is to say of the clicked point, or else of the diagram.
    std::vector<std::string> sentences() const;
    bool hasClickedPoint() const { return clicked_ != nullptr; }

private:
    std::shared_ptr<const BranchDiagram> diagram_;
    const BranchPoint* clicked_ = nullptr;
    std::optional<double> clickedHeight_;
};

} // namespace oscilla::ui
