#pragma once

#include "ui/widgets/value_slider.h"

#include <vector>

namespace oscilla::ui {

/// A column of sliders. A row whose name stays is kept, and with it a drag, the focus or half-typed text.
class SliderList : public QWidget {
    Q_OBJECT
public:
    struct Row {
        SliderSpec spec;
        double value = 0;
    };

    explicit SliderList(Document& document, QWidget* parent = nullptr);

    void setRows(const std::vector<Row>& rows);

signals:
    void edited(const std::string& name, double value);

private:
    Document& document_;
    std::vector<ValueSlider*> sliders_;
};

/// Takes a widget out of the window at once, though one of its own events may be under way.
void retire(QWidget& widget);

} // namespace oscilla::ui
