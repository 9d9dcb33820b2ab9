#pragma once

#include "ui/panels/data/fit_session.h"

#include <QWidget>

class QComboBox;
class QSpinBox;
class QTableView;

namespace oscilla::ui {

/// The numbers as they were read, under the choices that overrule what was detected.
class TablePreview : public QWidget {
    Q_OBJECT
public:
    explicit TablePreview(FitSession& session, QWidget* parent = nullptr);

private:
    class Cells;

    void showFile();
    void readAgain();

    FitSession& session_;
    QComboBox* table_;
    QComboBox* encoding_;
    QComboBox* separator_;
    QComboBox* decimalMark_;
    QSpinBox* headerLine_;
    QTableView* view_;
    Cells* cells_;
};

} // namespace oscilla::ui
