#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart_view.h"

class QToolButton;

namespace oscilla::ui {

struct ChartKind;

/// A live chart, with menus in its corner that choose what it shows and the axes of a phase portrait.
class ChartSlot : public QWidget {
    Q_OBJECT
public:
    explicit ChartSlot(QWidget* parent = nullptr);

    /// A chart as --chart names it, such as "phase:x1:v1".
    const std::string& choice() const { return choice_; }
    void setChoice(const std::string& choice);
    bool needsTrueSolution() const;
    bool isPhase() const;

    void showFrame(const FramePtr& frame);

signals:
    void chosen(const std::string& choice);
    /// A click in a phase portrait, with the names of its two columns.
    void phaseClicked(const std::string& x, const std::string& y, QPointF value);

private:
    std::pair<std::string, std::string> phaseAxes() const;
    QToolButton* addCornerMenu(const QString& name, const QString& description,
                               std::function<void(QMenu&)> fill);
    void fillKinds(QMenu& menu);
    void fillAxis(QMenu& menu, bool horizontal);

    ChartView* view_;
    QToolButton* verticalAxis_;
    QToolButton* horizontalAxis_;
    std::string choice_;
    const ChartKind* kind_ = nullptr;
    std::vector<std::string> arguments_;
    FramePtr frame_;
};

} // namespace oscilla::ui
