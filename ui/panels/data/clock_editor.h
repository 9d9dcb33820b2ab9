#pragma once

#include "ui/panels/data/fit_session.h"

#include <QWidget>

class QComboBox;

namespace oscilla::ui {

class NumberField;

/// The unit of a recording's time, or else its rate. Each shows what the file gave until the user sets it.
class ClockEditor : public QWidget {
    Q_OBJECT
public:
    ClockEditor(FitSession& session, Document& document, QWidget* parent = nullptr);

private:
    void send(const std::string& unit, std::optional<double> rate);
    void showRequest();
    void showTiming();

    FitSession& session_;
    QComboBox* unit_;
    NumberField* rate_;
};

} // namespace oscilla::ui
