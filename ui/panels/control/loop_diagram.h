#pragma once

#include "core/simulation/setup.h"

#include <QWidget>

#include <array>

class QAbstractButton;

namespace oscilla::ui {

enum class LoopPart { Reference, Controller, Computer, Actuators, Sensors, Observer };

/// The loop as blocks and wires. A block says how it is set, and a click chooses it.
class LoopDiagram : public QWidget {
    Q_OBJECT
public:
    explicit LoopDiagram(QWidget* parent = nullptr);

    void showLoop(const Controller& controller);
    /// An open loop has a gap in its wire.
    void setClosed(bool closed);

signals:
    void chosen(oscilla::ui::LoopPart part);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::array<QAbstractButton*, 6> blocks_{};
    QWidget* plant_;
    bool closed_ = false;
};

} // namespace oscilla::ui
