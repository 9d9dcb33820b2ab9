#include "ui/widgets/value_slider.h"

#include "core/base/number_text.h"
#include "core/expr/parser.h"
#include "ui/document/document.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/slider_scale.h"
#include "ui/widgets/slider_track.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QScrollArea>
#include <QToolButton>
#include <QToolTip>

#include <cmath>
#include <map>

namespace oscilla::ui {
namespace {

constexpr std::size_t fieldCharacters = 7;

/// The exact value where it fits the field, and otherwise as many digits as do.
std::string fieldText(double value) {
    std::string text = roundedText(value, fieldCharacters);
    for (int digits = fieldCharacters - 2; text.size() > fieldCharacters && digits >= 2; --digits)
        text = roundedText(value, digits);
    return text;
}

double typedValue(const SliderSpec& spec, const QString& text) {
    const Place place{spec.symbol.plain().toStdString()};
    const double value = parseConstant(text.toStdString(), place);
    if (spec.positive && value <= 0)
        throw InputError(place, "the value must be above zero, not " + roundedText(value));
    if (spec.whole && value != std::round(value))
        throw InputError(place, "the value must be a whole number, not " + exactText(value));
    return value;
}

} // namespace

struct ValueSlider::Parts {
    SliderSpec spec;
    SliderScale scale;
    double value = 0;
    QLabel* symbol = new QLabel;
    SliderTrack* track = new SliderTrack;
    QLineEdit* field = new QLineEdit;
    QLabel* unit = new QLabel;
    QToolButton* reset = new QToolButton;
    int symbolWidth = 0;
    int unitWidth = 0;
    QPointer<Document> document;
    bool dragging = false;
    bool isEntered =
        false; ///< Enter was the last thing done in the field, which may have kept the focus since.
};

ValueSlider::ValueSlider(const SliderSpec& spec, QWidget* parent)
    : QWidget(parent), parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    parts.track->setObjectName("slider");
    parts.field->setObjectName("field");
    parts.field->setAlignment(Qt::AlignRight);
    parts.field->installEventFilter(this);
    parts.reset->setObjectName("reset");
    parts.reset->setText("↺");
    parts.reset->setAutoRaise(true);
    QSizePolicy keepsItsPlace = parts.reset->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    parts.reset->setSizePolicy(keepsItsPlace);
    keepInk(*parts.unit, Ink::Role::Muted);

    setLayout(hBox({parts.symbol, {parts.track, 1}, parts.field, parts.unit, parts.reset},
                   {.margins = noMargins, .spacing = 3}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFocusProxy(parts.track);

    connect(parts.track, &QSlider::valueChanged, this,
            [this] { edit(parts_->scale.valueAt(parts_->track->fraction())); });
    connect(parts.track, &SliderTrack::stepAsked, this,
            [this](int steps) { edit(parts_->scale.stepped(value(), steps)); });
    connect(parts.track, &QSlider::sliderPressed, this, [this] { setDragging(true); });
    connect(parts.track, &QSlider::sliderReleased, this, [this] {
        setDragging(false);
        showValue();
    });
    connect(parts.field, &QLineEdit::editingFinished, this, &ValueSlider::takeTypedText);
    connect(parts.reset, &QToolButton::clicked, this, [this] {
        parts_->track->setFocus();
        edit(parts_->spec.defaultValue);
    });

    parts.value = spec.defaultValue;
    setSpec(spec);
}

ValueSlider::~ValueSlider() {
    // The children outlive parts_, and the field reports the loss of its focus as it goes.
    parts_->field->removeEventFilter(this);
    parts_->field->disconnect(this);
    parts_->track->disconnect(this);
    setDragging(false);
}

const SliderSpec& ValueSlider::spec() const {
    return parts_->spec;
}

void ValueSlider::setSpec(const SliderSpec& spec) {
    Parts& parts = *parts_;
    parts.spec = spec;
    parts.scale = {spec.min, spec.max, spec.defaultValue, spec.whole};
    setObjectName(spec.name);
    parts.symbol->setText(spec.symbol.html());
    parts.unit->setText(RichText::unit(spec.unit).html());

    const QString symbol = spec.symbol.plain().isEmpty() ? spec.name : spec.symbol.plain();
    const QString title = spec.description.isEmpty() ? symbol : spec.description;
    const QString range =
        QString(" (%1; slider from %2 to %3)")
            .arg(spec.name, toQString(roundedText(spec.min)), toQString(roundedText(spec.max)));
    const QString resetTitle =
        "Reset " + spec.symbol.plain() + " to " + toQString(fieldText(spec.defaultValue));
    setToolTip(RichText(title + range).html());
    parts.track->setToolTip(toolTip());
    parts.track->setAccessibleName(title);
    parts.field->setToolTip(RichText(title + ": type any value, or an expression such as 1/30").html());
    parts.field->setAccessibleName(title + ", exact value");
    parts.reset->setToolTip(RichText(resetTitle).html());
    parts.reset->setAccessibleName(resetTitle);
    measureColumns();
    showValue();
}

double ValueSlider::value() const {
    return parts_->value;
}

void ValueSlider::setValue(double value) {
    if (std::exchange(parts_->value, value) != value)
        showValue();
}

void ValueSlider::joinGestures(Document& document) {
    parts_->document = &document;
}

void ValueSlider::setDragging(bool dragging) {
    if (std::exchange(parts_->dragging, dragging) == dragging || !parts_->document)
        return;
    if (dragging)
        parts_->document->beginGesture(Document::Gesture::Slider);
    else
        parts_->document->endGesture();
}

void ValueSlider::edit(double value) {
    const bool changed = std::exchange(parts_->value, value) != value;
    showValue();
    if (changed)
        emit edited(value);
}

void ValueSlider::takeTypedText() {
    QLineEdit& field = *parts_->field;
    if (!field.isModified())
        return;
    field.setModified(false);
    try {
        edit(typedValue(parts_->spec, field.text()));
    } catch (const InputError& error) {
        showValue();
        if (parts_->document)
            emit parts_->document->problem(toQString(error.what()));
        else
            QToolTip::showText(field.mapToGlobal(field.rect().bottomLeft()), RichText(error.what()).html());
    }
}

void ValueSlider::showValue() {
    const Parts& parts = *parts_;
    parts.track->showFraction(parts.scale.fractionOf(parts.value),
                              parts.value >= parts.spec.min && parts.value <= parts.spec.max);
    parts.reset->setVisible(parts.value != parts.spec.defaultValue);
    if (parts.field->isModified())
        return; // Someone is typing.
    parts.field->setText(
        toQString(parts.field->hasFocus() ? exactText(parts.value) : fieldText(parts.value)));
    parts.field->setCursorPosition(0);
}

bool ValueSlider::eventFilter(QObject*, QEvent* event) {
    QLineEdit* field = parts_->field;
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        showValue();
    const bool isClick = event->type() == QEvent::MouseButtonPress;
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool wasEntered = (isClick || key != 0) && std::exchange(parts_->isEntered, isEnter);
    // The next value replaces this one, rather than joining its digits.
    if (event->type() == QEvent::FocusIn || isEnter || (isClick && wasEntered)) {
        // After a click has placed its cursor.
        const auto selectUntouched = [field] {
            if (field->hasFocus() && !field->isModified())
                field->selectAll();
        };
        QMetaObject::invokeMethod(field, selectUntouched, Qt::QueuedConnection);
    }
    if (key != Qt::Key_Escape || !field->isModified())
        return false;
    field->setModified(false);
    showValue();
    return true;
}

void ValueSlider::measureColumns() {
    Parts& parts = *parts_;
    const int line = fontMetrics().height();
    const auto naturalWidth = [line](QLabel& label, bool empty, int limitInLines) {
        label.setMinimumWidth(0);
        return empty ? 0 : std::min(label.sizeHint().width(), limitInLines * line);
    };
    parts.symbolWidth = naturalWidth(*parts.symbol, parts.spec.symbol.isEmpty(), 6);
    parts.unitWidth = naturalWidth(*parts.unit, parts.spec.unit.empty(), 4);
    parts.symbol->setFixedSize(parts.symbolWidth, line + 6);
    parts.unit->setFixedSize(parts.unitWidth, line + 6);
    parts.field->setFixedSize(fontMetrics().horizontalAdvance("0.00000") + 10, line + 5);
    parts.reset->setFixedSize(line + 2, line + 4);
    if (isVisible())
        alignWithNeighbours();
}

void ValueSlider::alignWithNeighbours() {
    QWidget* scope = parentWidget();
    while (scope && !qobject_cast<QScrollArea*>(scope))
        scope = scope->parentWidget();
    if (!scope && !parentWidget())
        return;
    const auto rows = scope ? scope->findChildren<ValueSlider*>()
                            : parentWidget()->findChildren<ValueSlider*>(Qt::FindDirectChildrenOnly);
    // Fields line up down the page, but a long name takes room from its own list's sliders alone.
    std::map<const QWidget*, int> symbolWidths;
    // In a list there is always room for a common unit, so that a row that comes with one moves no other.
    int unitWidth = scope ? fontMetrics().horizontalAdvance("rad/s") + 2 : 0;
    for (const ValueSlider* row : rows) {
        int& widest = symbolWidths[row->parentWidget()];
        widest = std::max(widest, row->parts_->symbolWidth);
        unitWidth = std::max(unitWidth, row->parts_->unitWidth);
    }
    for (const ValueSlider* row : rows) {
        row->parts_->symbol->setFixedWidth(symbolWidths[row->parentWidget()]);
        row->parts_->unit->setFixedWidth(unitWidth);
    }
}

void ValueSlider::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    alignWithNeighbours();
}

void ValueSlider::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    // The labels hear of a new font after this widget does.
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &ValueSlider::measureColumns, Qt::QueuedConnection);
}

} // namespace oscilla::ui
