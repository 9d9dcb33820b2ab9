#pragma once

#include "ui/panels/integrators/verdicts.h"

#include <QFrame>

class QPushButton;
class QScrollArea;

namespace oscilla::ui {

class LaneRow;

/// The lanes that run side by side. It opens under its parent.
class ComparePopup : public QFrame {
    Q_OBJECT
public:
    ComparePopup(Document& document, const Verdicts& verdicts, QWidget& anchor);

    void open();

private:
    void showLanes();
    void fitUnderAnchor();
    void addLane();

    Document& document_;
    const Verdicts& verdicts_;
    QScrollArea* scroll_;
    QPushButton* add_;
    std::vector<LaneRow*> rows_;
};

} // namespace oscilla::ui
