#pragma once

#include "ui/theme/rich_text.h"

#include <QWidget>

#include <memory>

namespace oscilla::ui {

class Document;

struct SliderSpec {
    QString name; ///< The widget's object name. Its children are named "slider", "field" and "reset".
    RichText symbol;
    QString description; ///< For the tooltip and the accessible name.
    std::string unit;
    double min = 0;
    double max = 1;
    double defaultValue = 0;
    bool positive = false; ///< Refuses a typed value at or below zero.
    bool whole = false;
};

/// One row: symbol, slider, exact value, unit and reset. A positive range of two decades or more is
/// logarithmic. A typed value may be a constant expression, and may leave the slider's range.
class ValueSlider : public QWidget {
    Q_OBJECT
public:
    explicit ValueSlider(const SliderSpec& spec, QWidget* parent = nullptr);
    ~ValueSlider() override;

    double value() const;
    /// Shows a value, without edited().
    void setValue(double value);

    /// Makes each drag one gesture of the document, and sends complaints about typed text to it.
    void joinGestures(Document& document);

signals:
    void edited(double value);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
