#include "ui/panels/data/match_editor.h"

#include "core/base/number_text.h"
#include "core/measured/series/time_column.h"
#include "ui/panels/data/number_field.h"
#include "ui/theme/icons.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/section.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace oscilla::ui {
namespace {

QStringList likelyExpressions(const Model& model) {
    QStringList names;
    for (const State& state : model.states)
        names << toQString(state.name);
    for (const StatePair& pair : model.pairs)
        names << "der(" + toQString(model.states[pair.velocity].name) + ')';
    for (const NamedExpr& output : model.outputs)
        names << toQString(output.name);
    names.removeDuplicates();
    return names;
}

void listColumns(QComboBox& box, const MeasuredTable& table, int chosen) {
    box.clear();
    for (const MeasuredColumn& column : table.columns)
        box.addItem(toQString(column.name));
    box.setCurrentIndex(chosen);
    box.view()->setMinimumWidth(std::min(box.view()->sizeHintForColumn(0), 40 * box.fontMetrics().height()));
}

} // namespace

MatchEditor::MatchEditor(QWidget* parent)
    : QWidget(parent), column_(new ChoiceBox("column", "The column of measured values")),
      time_(new ChoiceBox("time", "The column of time")),
      expression_(new ChoiceBox("expression",
                                "What the column measures: a state, an output, or any expression; "
                                "der(v) is an acceleration")),
      scale_(new NumberField("scale", "Data = scale × model + offset")),
      offset_(new NumberField("offset", "What the sensor reads when the model is at zero")),
      freeScale_(introduce(new QCheckBox("fit"), "freeScale", "Fit the scale too")),
      freeOffset_(introduce(new QCheckBox("fit"), "freeOffset", "Fit the offset too")),
      remove_(introduce(flatButton(Icon::Close), "removeMatch", "Remove this match")),
      calibration_(new Section("Scale and offset")) {
    expression_->setEditable(true);
    expression_->setInsertPolicy(QComboBox::NoInsert);
    expression_->setCompleter(nullptr);
    time_->setPlaceholderText("None");
    offset_->setPlaceholderText("0");

    auto* columns = new QGridLayout;
    auto* numbers = new QGridLayout;
    for (QGridLayout* grid : {columns, numbers}) {
        grid->setVerticalSpacing(fontMetrics().height() / 5);
        grid->setHorizontalSpacing(fontMetrics().height() / 3);
        grid->setColumnStretch(1, 1);
    }
    const auto addRow = [](QGridLayout* grid, int row, const QString& text, QWidget* field, QWidget* beside) {
        grid->addWidget(labelFor(field, text), row, 0);
        grid->addWidget(field, row, 1, 1, beside ? 1 : 2);
        if (beside)
            grid->addWidget(beside, row, 2);
    };
    addRow(columns, 0, "Data column", column_, nullptr);
    addRow(columns, 1, "Time column", time_, nullptr);
    addRow(columns, 2, "Model variable", expression_, remove_);
    addRow(numbers, 0, "Scale", scale_, freeScale_);
    addRow(numbers, 1, "Offset", offset_, freeOffset_);
    calibration_->setObjectName("calibration");
    calibration_->body().addLayout(numbers);
    calibration_->setOpen(false);
    setLayout(vBox({columns, calibration_}, {.margins = noMargins, .spacing = fontMetrics().height() / 5}));

    connect(column_, &QComboBox::activated, this, &MatchEditor::columnChosen);
    for (const QComboBox* box : {time_, expression_})
        connect(box, &QComboBox::activated, this, &MatchEditor::edited);
    connect(expression_->lineEdit(), &QLineEdit::editingFinished, this, &MatchEditor::edited);
    for (const NumberField* field : {scale_, offset_})
        connect(field, &NumberField::edited, this, &MatchEditor::edited);
    for (const QCheckBox* box : {freeScale_, freeOffset_})
        connect(box, &QCheckBox::clicked, this, &MatchEditor::edited);
    connect(remove_, &QToolButton::clicked, this, &MatchEditor::removed);
}

void MatchEditor::setMatch(const MatchRequest& match, const MeasuredTable& table, const Model& model,
                           bool removable) {
    const std::size_t column = findColumn(table, match.column);
    const auto usualTime = timeColumnFor(table, column);
    usualTime_ = usualTime ? static_cast<int>(*usualTime) : -1;
    listColumns(*column_, table, static_cast<int>(column));
    listColumns(*time_, table,
                match.time.empty() ? usualTime_ : static_cast<int>(findColumn(table, match.time)));
    expression_->clear();
    expression_->addItems(likelyExpressions(model));
    expression_->setCurrentIndex(expression_->findText(toQString(match.expression)));
    expression_->setEditText(toQString(match.expression));
    scale_->setValue(match.scale);
    offset_->setValue(match.offset != 0 ? std::optional(match.offset) : std::nullopt);
    freeScale_->setChecked(match.freeScale);
    freeOffset_->setChecked(match.freeOffset);
    remove_->setVisible(removable);
    if (match.scale || match.offset != 0 || match.freeScale || match.freeOffset)
        calibration_->setOpen(true);
}

MatchRequest MatchEditor::match() const {
    return {expression_->currentText().trimmed().toStdString(),
            std::to_string(column_->currentIndex() + 1),
            time_->currentIndex() == usualTime_ ? "" : std::to_string(time_->currentIndex() + 1),
            offset_->value().value_or(0),
            scale_->value(),
            freeOffset_->isChecked(),
            freeScale_->isChecked()};
}

void MatchEditor::showPosed(const Match& match) {
    scale_->setPlaceholderText(toQString(roundedText(match.scale)));
    if (!std::exchange(lacksScale_, match.unconverted) && match.unconverted)
        calibration_->setOpen(true);
}

} // namespace oscilla::ui
