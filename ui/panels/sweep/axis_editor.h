#pragma once

#include "core/analysis/sweep/sweep_plan.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace oscilla::ui {

/// A short field for a number or a constant expression.
QLineEdit* sweepField(const QString& name, const QString& description);

/// What one axis of a sweep varies, and over which range. The children are named "name", "from", "to",
/// "count" and "log".
class AxisEditor : public QWidget {
    Q_OBJECT
public:
    explicit AxisEditor(const QString& objectName, QWidget* parent = nullptr);

    /// An empty name stands for no axis.
    void setNames(const std::vector<std::string>& names);
    void setAxis(const SweepAxis& axis);

    std::string name() const;
    /// The texts of the two ends, if the user has typed either since setAxis().
    std::optional<std::pair<QString, QString>> typedRange() const;
    void setTypedRange(const std::pair<QString, QString>& ends);
    /// As for --vary; empty for no axis.
    std::string text() const;
    /// The number of points, or `otherwise` if that field does not hold one.
    std::size_t count(std::size_t otherwise) const;

signals:
    void nameChosen();
    void rangeEdited();

private:
    QComboBox* name_;
    QLineEdit* from_;
    QLineEdit* to_;
    QLineEdit* count_;
    QCheckBox* logarithmic_;
};

} // namespace oscilla::ui
