#pragma once

#include "ui/charts/chart_view.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/panels/motion/live_spectrum.h"

class QToolButton;

namespace oscilla::ui {

class PhaseTools;

/// A live chart, with menus in its corner that choose what it shows, and its columns.
class ChartSlot : public QWidget {
    Q_OBJECT
public:
    explicit ChartSlot(Document& document, QWidget* parent = nullptr);

    /// A chart as --chart names it, such as "phase:x1:v1".
    void setChoice(const std::string& choice);
    bool needsTrueSolution() const;
    bool isPhase() const;

    ChartView& view() const { return *view_; }
    void showFrame(const FramePtr& frame);

signals:
    void chosen(const std::string& choice);
    void twinsAdded();

private:
    QToolButton* addCornerMenu(const QString& name, const QString& description,
                               std::function<void(QMenu&)> fill);
    void fillKinds(QMenu& menu);
    void fillAxis(QMenu& menu, std::size_t axis);
    void fillColumns(QMenu& menu);
    void choose(std::vector<std::string> arguments);
    void showChart(Chart chart, std::function<std::vector<Series>()> allSeries = {});

    ChartView* view_;
    PhaseTools* phase_;
    QToolButton* verticalAxis_;
    QToolButton* horizontalAxis_;
    QToolButton* starts_;
    ChartSpec spec_{""};
    const ChartKind* kind_ = nullptr;
    FramePtr frame_;
    LiveSpectrum spectrum_;
};

} // namespace oscilla::ui
