#pragma once

#include "ui/window/run_menu.h"

#include <QWidget>

class QComboBox;
class QToolButton;

namespace oscilla::ui {

class ValueSlider;

/// The strip on top: model, transport, speed, integrators, step and export.
class ToolBar : public QWidget {
    Q_OBJECT
public:
    ToolBar(Document& document, QMenu& models, RunMenu& run, QMenu& exports, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void showModel();
    void showSpeed();
    void fitButtons();

    Document& document_;
    QToolButton* model_;
    QToolButton* export_;
    QComboBox* speed_;
    ValueSlider* dt_;
};

} // namespace oscilla::ui
