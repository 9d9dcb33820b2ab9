#pragma once

#include "core/simulation/frame.h"
#include "ui/panels/control/loop_study.h"

#include <QWidget>

class QCheckBox;

namespace oscilla::ui {

class ChartView;
class ChoiceBox;
class ResultTable;

/// One chart of the loop, or the table of its gains, under a box that chooses which.
class LoopPane : public QWidget {
    Q_OBJECT
public:
    /// Its children are named after it: "left", "leftChart", "leftGains" and "leftDecibels".
    LoopPane(const QString& name, LoopView view);

    LoopView view() const;
    /// Without changed().
    void setView(LoopView view);
    bool inDecibels() const;

    void showFrame(const Frame& frame);
    void showStudy(const Setup& shown, const std::optional<Chart>& chart);

signals:
    void changed();

private:
    void arrange();

    ChoiceBox* choice_;
    QCheckBox* decibels_;
    ChartView* chart_;
    ResultTable* gains_;
    bool hasObserver_ = false; ///< In the design, which may not be running yet.
};

} // namespace oscilla::ui
