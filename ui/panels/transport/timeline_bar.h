#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace oscilla::ui {

/// The strip under the tabs: the timeline, the time, the achieved speed, the duration and the pin.
class TimelineBar : public QWidget {
    Q_OBJECT
public:
    TimelineBar(Document& document, QAction* pin, QWidget* parent = nullptr);

private:
    void showTime();
    void showDuration();
    void takeDuration();
    void fitToFont();

    Document& document_;
    QLabel* time_;
    QLabel* lag_;
    QLineEdit* duration_;
};

} // namespace oscilla::ui
