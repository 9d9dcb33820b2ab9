#include "ui/panels/sidebar/signal_chooser.h"

#include "core/base/number_text.h"
#include "core/io/experiment_file.h"
#include "core/simulation/compile/block.h"
#include "ui/options/frequency_unit.h"
#include "ui/panels/sidebar/recording_chooser.h"
#include "ui/panels/sidebar/slider_list.h"
#include "ui/panels/sidebar/slider_specs.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>

namespace oscilla::ui {

SignalChooser::SignalChooser(Document& document, std::size_t input, QWidget* parent)
    : QWidget(parent), document_(document), input_(input), symbol_(new QLabel),
      kind_(new ChoiceBox("kind", "The signal that drives this input")), expression_(new QLineEdit),
      recording_(new RecordingChooser(document, input)), note_(new NoteLabel),
      sliders_(new SliderList(document)) {
    setObjectName(toQString(this->input().name));
    for (int kind = 0; kind <= static_cast<int>(SignalKind::Recording); ++kind) {
        const QString name = toQString(nameOf(static_cast<SignalKind>(kind)));
        kind_->addItem(name.left(1).toUpper() + name.mid(1));
    }
    kind_->setAccessibleName("Signal of " + objectName());
    setAcceptDrops(true);
    for (QLineEdit* field : {expression_, recording_->findChild<QLineEdit*>()})
        field->setAcceptDrops(false);
    symbol_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    symbol_->setWordWrap(true);
    expression_->setObjectName("expression");
    expression_->setAccessibleName("Expression for " + objectName());
    expression_->setToolTip(
        "An expression of t and the parameters, such as sin(2*t) + step(5). Enter applies it.");
    note_->setObjectName("note");

    auto* row = new QHBoxLayout;
    row->addWidget(symbol_, 1);
    row->addWidget(kind_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 2);
    column->setSpacing(1);
    column->addLayout(row);
    column->addWidget(expression_);
    column->addWidget(recording_);
    column->addWidget(note_);
    column->addWidget(sliders_);

    connect(kind_, &QComboBox::currentIndexChanged, this,
            [this](int kind) { chooseKind(static_cast<SignalKind>(kind)); });
    connect(kind_, &QComboBox::activated, this, [this] {
        if (awaitsFile_)
            QMetaObject::invokeMethod(recording_, &RecordingChooser::chooseFile, Qt::QueuedConnection);
    });
    connect(expression_, &QLineEdit::editingFinished, this, &SignalChooser::takeExpression);
    connect(sliders_, &SliderList::edited, this, &SignalChooser::takeSetting);
    connect(&FrequencyChoice::instance(), &FrequencyChoice::changed, this, [this] {
        if (input_ < document_.setup().inputs.size())
            refresh();
    });
}

void SignalChooser::dragEnterEvent(QDragEnterEvent* event) {
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    if (!path.isEmpty() && !namesModelOrExperiment(path.toStdString()) && kind_->isEnabled())
        event->acceptProposedAction();
}

void SignalChooser::dropEvent(QDropEvent* event) {
    awaitsFile_ = true;
    refresh();
    recording_->openFile(event->mimeData()->urls().value(0).toLocalFile());
    event->acceptProposedAction();
}

void SignalChooser::takeSetting(const std::string& name, double value) {
    const Signal home = homeSignal(document_.setup().inputs[input_].kind);
    const auto setting =
        std::ranges::find(allSignalSettings(), name.substr(name.rfind('.') + 1), &SignalSetting::name);
    const bool isReset = value == sliderValueOf(*setting, home.*setting->member);
    if (!document_.apply(SetValue{name, isReset ? home.*setting->member : storedValueOf(*setting, value)}))
        refresh();
}

/// The file's signal, or else a waveform of a size that shows in this input's range.
Signal SignalChooser::homeSignal(SignalKind kind) const {
    if (input().signal.kind == kind)
        return input().signal;
    Signal home{.kind = kind, .amplitude = input().signal.amplitude};
    if (home.amplitude == 0 && kind != SignalKind::Constant)
        home.amplitude = input().max > 0.0 ? parseNumber(roundedText(*input().max / 3, 1)).value_or(1) : 1;
    if (kind == SignalKind::Noise)
        home.sigma = std::abs(home.amplitude);
    return home;
}

void SignalChooser::chooseKind(SignalKind kind) {
    const Signal current = document_.setup().inputs[input_];
    Signal next = homeSignal(kind);
    awaitsFile_ = kind == SignalKind::Recording && !next.samples;
    if (awaitsFile_ || kind == current.kind)
        return refresh();
    if (kind == SignalKind::Expression) {
        if (next.expression.empty())
            next.expression = current.kind == SignalKind::Recording ? "0" : signalExpression(current);
    } else if (kind != SignalKind::Constant && current.kind != SignalKind::Constant) {
        for (const SignalSetting& setting : settingsOf(current.kind))
            next.*setting.member = current.*setting.member;
    }
    if (!document_.apply(SetSignal{input().name, next}))
        refresh();
}

void SignalChooser::takeExpression() {
    if (!expression_->isModified() || signalsBlocked())
        return;
    const Signal signal{.kind = SignalKind::Expression, .expression = expression_->text().toStdString()};
    try {
        Setup trial = document_.setup();
        setSignal(trial, input().name, signal, {input().name, 1, 1});
    } catch (const InputError& error) {
        error_ = toQString(error.cause() + ". " + error.suggestion()).trimmed();
        error_.replace(0, 1, error_.left(1).toUpper());
        if (expression_->hasFocus() && error.place().column > 0)
            expression_->setSelection(error.place().column - 1, error.place().length);
        return showNote();
    }
    error_.clear();
    expression_->setModified(false);
    showNote();
    document_.apply(SetSignal{input().name, signal});
}

void SignalChooser::refresh() {
    const Signal& signal = document_.setup().inputs[input_];
    const RichText title =
        RichText::symbol(input().name) + RichText(input().label.empty() ? "" : ": " + input().label);
    symbol_->setText(title.html());
    symbol_->setToolTip(title.html());
    if (shown_ != signal) {
        error_.clear();
        expression_->setText(toQString(signal.expression));
        expression_->setCursorPosition(0);
        shown_ = signal;
        awaitsFile_ = false;
    }
    const SignalKind kind = awaitsFile_ ? SignalKind::Recording : signal.kind;
    const QSignalBlocker quiet(kind_);
    kind_->setCurrentIndex(static_cast<int>(kind));
    expression_->setVisible(kind == SignalKind::Expression);
    recording_->setVisible(kind == SignalKind::Recording);
    if (kind == SignalKind::Recording)
        recording_->refresh();

    const Signal home = homeSignal(signal.kind);
    std::vector<SliderList::Row> rows;
    for (const SignalSetting& setting : settingsOf(kind == signal.kind ? kind : SignalKind::Expression))
        rows.push_back(
            {signalSlider(input(), setting, home), sliderValueOf(setting, signal.*setting.member)});
    sliders_->setRows(rows);
    showNote();
}

void SignalChooser::showNote() {
    const bool taken = feedbackRow(document_.setup(), input_).has_value();
    for (QWidget* control : std::initializer_list<QWidget*>{kind_, expression_, recording_, sliders_})
        control->setEnabled(!taken);
    if (taken)
        note_->setNote(
            "The controller drives this input. Switch it off in the Control tab to use the signal.");
    else
        note_->setNote(error_, Ink::Role::Danger);
}

} // namespace oscilla::ui
