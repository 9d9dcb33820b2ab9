#pragma once

#include "ui/charts/chart_view.h"
#include "ui/document/document.h"
#include "ui/figure/phase/phase_chart.h"
#include "ui/panels/motion/live_plane.h"

class QMenu;

namespace oscilla::ui {

/// What a live phase portrait has beyond other charts: its plane, starts by mouse, turning, and a menu.
class PhaseTools : public QObject {
    Q_OBJECT
public:
    PhaseTools(Document& document, ChartView& view);

    /// The chart of a spec, with as much of its plane as is ready. Throws InputError.
    Chart chartOf(const ChartSpec& spec, const Frame& frame);
    /// For while the view shows another kind of chart.
    void rest();
    /// Of the last chart, if that could be made.
    const std::optional<PhaseSpec>& spec() const { return spec_; }

    void fillMenu(QMenu& menu);

signals:
    /// chartOf() would now give another chart.
    void changed();
    void chosen(const std::string& choice);
    void twinsAdded();

private:
    bool takesStarts() const;
    ChartView::Drag dragInEffect() const;
    void addByMouse(StartGroup::Kind kind, QPointF from, QPointF to, std::size_t count);
    void turn(QPointF shift, bool isDone);
    void addViewChoices(QMenu& menu);

    Document& document_;
    ChartView& view_;
    LivePlane plane_;
    std::string specText_;
    ModelPtr model_;
    std::optional<PhaseSpec> spec_; ///< Ahead of its text during a turn.
    std::optional<ChartView::Drag> chosenDrag_;
};

} // namespace oscilla::ui
