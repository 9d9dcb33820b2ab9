#pragma once

#include <QLineEdit>

#include <optional>

namespace oscilla::ui {

/// A field for a number or a constant expression, which may be left empty for its default.
class NumberField : public QLineEdit {
    Q_OBJECT
public:
    NumberField(const QString& name, const QString& description, QWidget* parent = nullptr);

    std::optional<double> value() const { return value_; }
    void setValue(std::optional<double> value);

    QSize sizeHint() const override;

signals:
    void edited();
    /// The text was no number, and the value stays.
    void refused(const QString& message);

private:
    void takeText();

    std::optional<double> value_;
};

} // namespace oscilla::ui
