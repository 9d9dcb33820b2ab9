#include "ui/panels/sweep/axis_editor.h"

#include "core/base/number_text.h"
#include "ui/figure/sweep/sweep_pictures.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace oscilla::ui {

QLineEdit* sweepField(const QString& name, const QString& description) {
    auto* field = introduce(new QLineEdit, name, description);
    field->setAlignment(Qt::AlignRight);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return field;
}

AxisEditor::AxisEditor(const QString& objectName, QWidget* parent)
    : QWidget(parent), name_(new ChoiceBox("name", tr("The value to vary"))),
      from_(sweepField("from", tr("The first value"))), to_(sweepField("to", tr("The last value"))),
      count_(sweepField("count", tr("The number of points"))), logarithmic_(new QCheckBox(tr("log"))) {
    setObjectName(objectName);
    introduce(logarithmic_, "log", tr("Space the values by equal ratios"), tr("Logarithmic"));

    auto* top = hBox({{name_, 1}, logarithmic_});
    auto* range = hBox({{from_, 5}, new QLabel(tr("to")), {to_, 5}, {count_, 4}, new QLabel(tr("points"))});
    setLayout(vBox({top, range}, {.margins = noMargins, .spacing = 4}));
    setFocusProxy(name_);

    connect(name_, &QComboBox::activated, this, &AxisEditor::nameChosen);
    connect(logarithmic_, &QCheckBox::clicked, this, &AxisEditor::rangeEdited);
    for (QLineEdit* field : {from_, to_, count_})
        connect(field, &QLineEdit::editingFinished, this, &AxisEditor::rangeEdited);
}

void AxisEditor::setNames(const std::vector<std::string>& names) {
    const QVariant chosen = name_->currentData();
    name_->clear();
    for (const std::string& name : names)
        name_->addItem(name.empty() ? tr("Nothing") : sweptSymbol(name).plain(), toQString(name));
    name_->setCurrentIndex(name_->findData(chosen));
}

void AxisEditor::setAxis(const SweepAxis& axis) {
    name_->setCurrentIndex(name_->findData(toQString(axis.name)));
    const bool exists = !axis.name.empty();
    from_->setText(exists ? toQString(roundedText(axis.from, 6)) : "");
    to_->setText(exists ? toQString(roundedText(axis.to, 6)) : "");
    count_->setText(exists ? QString::number(axis.count) : "");
    logarithmic_->setChecked(axis.logarithmic);
    for (QWidget* part : std::initializer_list<QWidget*>{from_, to_, count_, logarithmic_})
        part->setEnabled(exists);
}

std::string AxisEditor::name() const {
    return name_->currentData().toString().toStdString();
}

std::optional<std::pair<QString, QString>> AxisEditor::typedRange() const {
    return from_->isModified() || to_->isModified() ? std::optional(std::pair(from_->text(), to_->text()))
                                                    : std::nullopt;
}

void AxisEditor::setTypedRange(const std::pair<QString, QString>& ends) {
    from_->setText(ends.first);
    to_->setText(ends.second);
    from_->setModified(true);
}

std::string AxisEditor::text() const {
    if (name().empty())
        return {};
    return name() + "=" + QStringList{from_->text(), to_->text(), count_->text()}.join(':').toStdString() +
           (logarithmic_->isChecked() ? ":log" : "");
}

std::size_t AxisEditor::count(std::size_t otherwise) const {
    const std::size_t typed = count_->text().toUInt();
    return typed > 0 ? typed : otherwise;
}

} // namespace oscilla::ui
