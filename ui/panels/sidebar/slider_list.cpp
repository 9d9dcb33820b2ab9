#include "ui/panels/sidebar/slider_list.h"

#include "ui/widgets/assembly.h"

namespace oscilla::ui {

void retire(QWidget& widget) {
    widget.blockSignals(true);
    widget.hide();
    widget.setParent(nullptr);
    widget.deleteLater();
}

SliderList::SliderList(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    setLayout(vBox({}, {.margins = noMargins, .spacing = 1}));
}

void SliderList::setRows(const std::vector<Row>& rows) {
    auto& column = static_cast<QVBoxLayout&>(*layout());
    std::vector<ValueSlider*> spare = std::exchange(sliders_, {});
    for (const Row& row : rows) {
        const auto kept = std::ranges::find(spare, row.spec.name, &QObject::objectName);
        ValueSlider* slider = nullptr;
        if (kept != spare.end()) {
            slider = *kept;
            spare.erase(kept);
            if (slider->spec() != row.spec)
                slider->setSpec(row.spec);
        } else {
            slider = new ValueSlider(row.spec);
            slider->joinGestures(document_);
            connect(slider, &ValueSlider::edited, this,
                    [this, name = row.spec.name.toStdString()](double value) { emit edited(name, value); });
        }
        slider->setValue(row.value);
        if (const int place = static_cast<int>(sliders_.size()); column.indexOf(slider) != place) {
            column.removeWidget(slider);
            column.insertWidget(place, slider);
            slider->show();
        }
        sliders_.push_back(slider);
    }
    for (ValueSlider* slider : spare)
        retire(*slider);
}

} // namespace oscilla::ui
