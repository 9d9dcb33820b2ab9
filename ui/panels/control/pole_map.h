#pragma once

#include "core/analysis/control/loop_design.h"
#include "ui/charts/chart_view.h"

namespace oscilla::ui {

/// A loop's poles. Those that its design chose can be dragged.
class PoleMap : public ChartView {
    Q_OBJECT
public:
    using ChartView::ChartView;

    /// `design` is null where the chart is of some other loop.
    void showPoles(Chart chart, const LoopDesign* design);

signals:
    void dragging(bool begun);
    /// All the poles of the feedback or of the observer, as rates.
    void placed(bool ofObserver, const std::vector<oscilla::Complex>& poles);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Handle {
        bool ofObserver = false;
        std::size_t index = 0;
    };
    struct Drag {
        Handle handle;
        std::vector<Complex> before;
        Axis x, y; ///< They stand still under the hand.
    };

    QPointF placeOf(Complex rate) const;
    Complex rateAt(QPointF pixel) const;
    std::optional<Handle> handleAt(QPointF pixel) const;

    std::array<std::vector<Complex>, 2> poles_; ///< The feedback's, and the observer's.
    double sample_ = 0;
    std::optional<Drag> drag_;
};

/// To three digits, which is as fine as a hand can place it.
Complex roundedPole(Complex pole);

} // namespace oscilla::ui
