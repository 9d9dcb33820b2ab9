#include "ui/panels/data/number_field.h"

#include "core/base/number_text.h"
#include "core/expr/parser.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"

namespace oscilla::ui {

NumberField::NumberField(const QString& name, const QString& description, QWidget* parent)
    : QLineEdit(parent) {
    introduce(this, name, description);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::takeText);
}

void NumberField::setValue(std::optional<double> value) {
    value_ = value;
    setText(value ? toQString(roundedText(*value, std::abs(*value) < 1e4 ? 6 : 13)) : QString());
    setCursorPosition(0);
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("0000000"), QLineEdit::sizeHint().height()};
}

void NumberField::takeText() {
    if (!isModified())
        return;
    try {
        const std::string typed = text().trimmed().toStdString();
        setValue(typed.empty() ? std::nullopt
                               : std::optional(parseConstant(typed, {objectName().toStdString()})));
        emit edited();
    } catch (const InputError& error) {
        setValue(value_);
        emit refused(toQString(error.what()));
    }
}

} // namespace oscilla::ui
