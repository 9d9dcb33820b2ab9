#include "ui/panels/data/table_preview.h"

#include "core/base/number_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QSpinBox>
#include <QTableView>

namespace oscilla::ui {
namespace {

/// The command line takes any other too.
constexpr FormatChoice<std::string_view> usualEncodings[]{{"UTF-8", {}, "UTF-8"},
                                                          {"UTF-16LE", {}, "UTF-16 LE"},
                                                          {"UTF-16BE", {}, "UTF-16 BE"},
                                                          {"windows-1252", {}, "Windows-1252"},
                                                          {"windows-1250", {}, "Windows-1250"},
                                                          {"windows-1251", {}, "Windows-1251"},
                                                          {"macintosh", {}, "Mac Roman"},
                                                          {"shift_jis", {}, "Shift JIS"},
                                                          {"gb18030", {}, "GB 18030"},
                                                          {"big5", {}, "Big5"},
                                                          {"euc-kr", {}, "EUC-KR"}};

/// The first item leaves the choice to the reader, and says what it found.
template <class Value>
void offerChoices(QComboBox& box, std::span<const FormatChoice<Value>> choices, std::optional<Value> chosen,
                  std::optional<Value> used) {
    box.clear();
    box.addItem("Detect");
    for (const FormatChoice<Value>& choice : choices) {
        box.addItem(toQString(choice.label));
        if (choice.value == chosen)
            box.setCurrentIndex(box.count() - 1);
        if (!chosen && choice.value == used)
            box.setItemText(0, "Auto: " + toQString(choice.label));
    }
}

template <class Value>
std::optional<Value> choiceIn(const QComboBox& box, std::span<const FormatChoice<Value>> choices) {
    return box.currentIndex() > 0 ? std::optional(choices[box.currentIndex() - 1].value) : std::nullopt;
}

} // namespace

class TablePreview::Cells : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(std::shared_ptr<const MeasuredTable> table) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
    }

    int rowCount(const QModelIndex&) const override {
        return table_ ? static_cast<int>(table_->rowCount()) : 0;
    }
    int columnCount(const QModelIndex&) const override {
        return table_ ? static_cast<int>(table_->columns.size()) : 0;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        const double value = table_->columns[index.column()].values[index.row()];
        return role == Qt::DisplayRole && !std::isnan(value) ? toQString(roundedText(value, 15)) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role != Qt::DisplayRole || !table_)
            return {};
        if (orientation == Qt::Vertical)
            return section + 1;
        const MeasuredColumn& column = table_->columns[section];
        const bool unitIsApart = column.name.find(column.unit) == std::string::npos;
        return toQString(column.name).left(60) +
               (unitIsApart ? " (" + toQString(column.unit).left(20) + ')' : "");
    }

private:
    std::shared_ptr<const MeasuredTable> table_;
};

TablePreview::TablePreview(FitSession& session, QWidget* parent)
    : QWidget(parent), session_(session),
      table_(new ChoiceBox("table", "Which table of the ZIP or workbook")),
      encoding_(new ChoiceBox("encoding", "How the file's letters are encoded")),
      separator_(new ChoiceBox("separator", "What stands between the cells")),
      decimalMark_(new ChoiceBox("decimalMark", "What sets off the decimals")), headerLine_(new QSpinBox),
      view_(new QTableView), cells_(new Cells(this)) {
    table_->setPlaceholderText("Choose a sheet or file");
    introduce(headerLine_, "headerLine", "The line with the columns' names; 0 for none");
    headerLine_->setRange(-1, 1'000'000);
    headerLine_->setKeyboardTracking(false);
    introduce(view_, "preview", "The numbers as they were read");
    view_->setModel(cells_);
    view_->setTabKeyNavigation(false);
    view_->setWordWrap(false);
    view_->horizontalHeader()->setResizeContentsPrecision(30);
    view_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);

    auto* grid = new QGridLayout(this);
    const std::pair<const char*, QWidget*> overrides[]{{"Encoding", encoding_},
                                                       {"Separator", separator_},
                                                       {"Decimal mark", decimalMark_},
                                                       {"Header line", headerLine_}};
    for (int column = 0; const auto& [text, field] : overrides) {
        grid->addWidget(labelFor(field, text), 1, column);
        grid->addWidget(field, 2, column);
        grid->setColumnStretch(column++, 1);
    }
    grid->addWidget(table_, 0, 0, 1, 4);
    grid->addWidget(view_, 3, 0, 1, 4);

    for (const QComboBox* box : {table_, encoding_, separator_, decimalMark_})
        connect(box, &QComboBox::activated, this, &TablePreview::readAgain);
    for (QComboBox* box : {encoding_, separator_, decimalMark_})
        box->setMinimumContentsLength(4);
    connect(headerLine_, &QSpinBox::valueChanged, this, &TablePreview::readAgain);
    connect(&session, &FitSession::fileChanged, this, &TablePreview::showFile);
}

void TablePreview::showFile() {
    const auto table = session_.readProblem().isEmpty() ? session_.table() : nullptr;
    const TableFormat& chosen = session_.overrides();
    const TableFormat used = table ? table->format : TableFormat();
    offerChoices<std::string_view>(*encoding_, usualEncodings, chosen.encoding, used.encoding);
    for (QComboBox* box : {encoding_, separator_})
        box->setEnabled(!table || used.separator); // A workbook has neither.
    offerChoices(*separator_, separatorChoices(), chosen.separator, used.separator);
    offerChoices(*decimalMark_, decimalMarkChoices(), chosen.decimalMark, used.decimalMark);
    const QSignalBlocker quiet(headerLine_);
    headerLine_->setValue(chosen.headerLine ? static_cast<int>(*chosen.headerLine) : -1);
    headerLine_->setSpecialValueText(!used.headerLine || chosen.headerLine ? "Detect"
                                     : *used.headerLine == 0               ? "Auto: none"
                                                             : QString("Auto: %1").arg(*used.headerLine));
    table_->clear();
    for (const std::string& name : session_.tables())
        table_->addItem(toQString(name));
    const std::optional<std::string> shown = table ? used.table : chosen.table;
    table_->setCurrentIndex(shown ? table_->findText(toQString(*shown)) : -1);
    table_->setVisible(table_->count() > 1);

    cells_->setTable(table);
    view_->horizontalHeader()->setMinimumSectionSize(6 * fontMetrics().height());
    view_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 7 / 5);
    for (int column = 0; column < std::min(40, cells_->columnCount({})); ++column)
        view_->resizeColumnToContents(column);
}

void TablePreview::readAgain() {
    TableFormat format{.separator = choiceIn(*separator_, separatorChoices()),
                       .decimalMark = choiceIn(*decimalMark_, decimalMarkChoices())};
    if (const auto encoding = choiceIn<std::string_view>(*encoding_, usualEncodings))
        format.encoding = *encoding;
    if (table_->count() > 1 && table_->currentIndex() >= 0)
        format.table = table_->currentText().toStdString();
    if (headerLine_->value() >= 0)
        format.headerLine = headerLine_->value();
    session_.open(session_.path(), format);
}

} // namespace oscilla::ui
