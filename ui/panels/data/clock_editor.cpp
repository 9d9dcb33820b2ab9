#include "ui/panels/data/clock_editor.h"

#include "core/base/number_text.h"
#include "ui/panels/data/number_field.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"

#include <QLabel>

namespace oscilla::ui {

ClockEditor::ClockEditor(FitSession& session, Document& document, QWidget* parent)
    : QWidget(parent), session_(session), unit_(new ChoiceBox("timeUnit", "The unit of the column of time")),
      rate_(new NumberField("rate", "Samples a second, where no column gives the time")) {
    unit_->addItems({"Auto", "s", "ms", "µs", "ns", "min", "h", "d"});
    unit_->setMinimumContentsLength(4);
    setLayout(hBox({labelFor(unit_, "Unit"), {unit_, 1}, labelFor(rate_, "Rate"), {rate_, 1}},
                   {.margins = noMargins, .spacing = fontMetrics().height() / 3}));

    connect(unit_, &QComboBox::activated, this,
            [this](int index) { send(index == 0 ? "" : unit_->currentText().toStdString(), std::nullopt); });
    connect(rate_, &NumberField::edited, this, [this] { send("", rate_->value()); });
    connect(rate_, &NumberField::refused, &document, &Document::problem);
    connect(&session, &FitSession::requestReplaced, this, &ClockEditor::showRequest);
    connect(&session, &FitSession::changed, this, &ClockEditor::showTiming);
}

void ClockEditor::send(const std::string& unit, std::optional<double> rate) {
    FitRequest request = session_.request();
    request.timeUnit = unit;
    request.rate = rate;
    session_.setRequest(request);
    showRequest();
}

void ClockEditor::showRequest() {
    unit_->setCurrentIndex(std::max(0, unit_->findText(toQString(session_.request().timeUnit))));
    rate_->setValue(session_.request().rate);
}

void ClockEditor::showTiming() {
    const std::optional<PosedFit>& posed = session_.posed();
    rate_->setPlaceholderText(posed ? toQString(roundedText(posed->timings.front().rate)) + " Hz" : "Hz");
}

} // namespace oscilla::ui
