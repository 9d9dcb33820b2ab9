#pragma once

#include "ui/panels/data/fit_session.h"

#include <QWidget>

class QPushButton;

namespace oscilla::ui {

class NoteLabel;
class ResultTable;

/// The buttons that fit and apply, over the values that were found and their standard errors.
class FitReport : public QWidget {
    Q_OBJECT
public:
    explicit FitReport(FitSession& session, QWidget* parent = nullptr);

private:
    void showResult();

    FitSession& session_;
    QPushButton* fit_;
    QPushButton* apply_;
    ResultTable* values_;
    NoteLabel* rms_;
};

} // namespace oscilla::ui
