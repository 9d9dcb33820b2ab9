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

    bool operator==(const SliderSpec&) const = default;
};

/// One row: symbol, slider, exact value, unit and reset. A positive range of two decades or more is
/// logarithmic. A typed value may be a constant expression, and may leave the slider's range.
/// Rows in one scroll area, or else under one parent, line up their columns.
class ValueSlider : public QWidget {
    Q_OBJECT
public:
    explicit ValueSlider(const SliderSpec& spec, QWidget* parent = nullptr);
    ~ValueSlider() override;

    const SliderSpec& spec() const;
    /// Changes the range, default and labels in place, so that a drag goes on.
    void setSpec(const SliderSpec& spec);

    double value() const;
    /// Shows a value, without edited().
    void setValue(double value);

    /// Makes each drag one gesture of the document, and sends complaints about typed text to it.
    void joinGestures(Document& document);

signals:
    void edited(double value);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void edit(double value);
    void takeTypedText();
    void showValue();
    void measureColumns();
    void alignWithNeighbours();
    void setDragging(bool dragging);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace oscilla::ui
