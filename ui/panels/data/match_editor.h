#pragma once

#include "core/io/fit_request.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QToolButton;

namespace oscilla::ui {

class NumberField;
class Section;

/// One match: a column, its time, what it shows of the model, and a scale and an offset that may be fitted.
class MatchEditor : public QWidget {
    Q_OBJECT
public:
    explicit MatchEditor(QWidget* parent = nullptr);

    void setMatch(const MatchRequest& match, const MeasuredTable& table, const Model& model, bool removable);
    MatchRequest match() const;
    /// What the request came to: the scale that holds while its field is empty, or that one is needed.
    void showPosed(const Match& match);

signals:
    void edited();
    void columnChosen(std::size_t column);
    void removed();

private:
    QComboBox* column_;
    QComboBox* time_;
    QComboBox* expression_;
    NumberField* scale_;
    NumberField* offset_;
    QCheckBox* freeScale_;
    QCheckBox* freeOffset_;
    QToolButton* remove_;
    Section* calibration_;
    bool lacksScale_ = false;
    int usualTime_ = -1; ///< The column that is the time unless another is chosen.
};

} // namespace oscilla::ui
