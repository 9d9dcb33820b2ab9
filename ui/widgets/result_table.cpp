#include "ui/widgets/result_table.h"

#include "core/base/text.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStaticText>
#include <QStyledItemDelegate>

#include <numeric>

namespace oscilla::ui {

/// A cell's text, laid out when it is first measured or painted.
class CellLayout {
public:
    const QStaticText& of(const RichText& text, const QFont& font) {
        if (!laidOut_) {
            // Plain text is many times cheaper to lay out, and numbers are plain.
            const bool plain = text == RichText(text.plain());
            laidOut_.emplace(plain ? text.plain() : text.html());
            laidOut_->setTextFormat(plain ? Qt::PlainText : Qt::RichText);
            QTextOption oneLine;
            oneLine.setWrapMode(QTextOption::NoWrap);
            laidOut_->setTextOption(oneLine);
            laidOut_->prepare({}, font);
        }
        return *laidOut_;
    }

private:
    std::optional<QStaticText> laidOut_;
};

namespace {

void paintTableText(QPainter& painter, const QRect& cell, const QStaticText& text, Qt::Alignment alignment) {
    const double margin = painter.fontMetrics().height() / 3.0;
    const double slack = cell.width() - 2 * margin - text.size().width();
    const double share = alignment & Qt::AlignRight ? 1 : alignment & Qt::AlignHCenter ? 0.5 : 0;
    painter.drawStaticText(QPointF(cell.left() + margin + share * slack,
                                   cell.top() + (cell.height() - text.size().height()) / 2),
                           text);
}

QVariant tableTip(const QString& tip) {
    return tip.isEmpty() ? QVariant() : RichText(tip).html();
}

/// One cell for a spreadsheet: on one line, and never a formula.
QString clipboardCell(const QString& text) {
    const QString line = text.simplified();
    return line.startsWith('=') || line.startsWith('@') ? toQString(csvCell(line.toStdString())) : line;
}

} // namespace

class ResultTable::Cells : public QAbstractTableModel {
public:
    class Painter;
    class Header;
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows.size()); }
    int columnCount(const QModelIndex& = {}) const override { return static_cast<int>(columns.size()); }

    QVariant data(const QModelIndex& index, int role) const override {
        const TableCell& cell = rows[index.row()][index.column()];
        return role == Qt::DisplayRole   ? cell.text.plain()
               : role == Qt::ToolTipRole ? tableTip(cell.tip)
                                         : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
            return {};
        const TableColumn& column = columns[section];
        return role == Qt::DisplayRole   ? column.title.plain()
               : role == Qt::ToolTipRole ? tableTip(column.tip)
                                         : QVariant();
    }

    void reset(std::vector<TableColumn> newColumns, std::vector<TableRow> newRows) {
        beginResetModel();
        columns = std::move(newColumns);
        rows = std::move(newRows);
        layouts.assign(rows.size() * columns.size(), {});
        endResetModel();
    }

    const QStaticText& layoutAt(std::size_t row, std::size_t column, const QFont& font) {
        return layouts[row * columns.size() + column].of(rows[row][column].text, font);
    }

    std::vector<TableColumn> columns;
    std::vector<TableRow> rows;
    std::vector<CellLayout> layouts;
};

class ResultTable::Cells::Painter : public QStyledItemDelegate {
public:
    explicit Painter(Cells& cells) : QStyledItemDelegate(&cells), cells_(cells) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state & (QStyle::State_Selected | QStyle::State_HasFocus)) {
            QColor tint = currentTheme().color(Ink::Role::Accent);
            tint.setAlphaF(option.state & QStyle::State_Selected ? 0.18F : 0.06F);
            painter->fillRect(option.rect, tint);
        }
        painter->setFont(option.font);
        painter->setPen(currentTheme().color(cells_.rows[index.row()][index.column()].ink));
        paintTableText(*painter, option.rect, cells_.layoutAt(index.row(), index.column(), option.font),
                       cells_.columns[index.column()].alignment);
    }

private:
    Cells& cells_;
};

class ResultTable::Cells::Header : public QHeaderView {
public:
    Header(const Cells& cells, QWidget* table) : QHeaderView(Qt::Horizontal, table), cells_(cells) {}

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const QFont& tableFont = parentWidget()->font();
        const TableColumn& column = cells_.columns[section];
        painter->fillRect(rect, palette().base());
        painter->setPen(currentTheme().color(Ink::Role::Muted));
        painter->drawLine(rect.bottomLeft(), rect.bottomRight());
        painter->setFont(tableFont);
        paintTableText(*painter, rect, CellLayout().of(column.title, tableFont), column.alignment);
    }

private:
    const Cells& cells_;
};

ResultTable::ResultTable(QWidget* parent) : QTableView(parent), cells_(new Cells(this)) {
    setHorizontalHeader(new Cells::Header(*cells_, this));
    setModel(cells_);
    setItemDelegate(new Cells::Painter(*cells_));
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->hide();
    // The cells' painter tints a selection. The style's solid fill under it would hide the text.
    QPalette unfilled;
    unfilled.setColor(QPalette::Highlight, Qt::transparent);
    setPalette(unfilled);
    setShowGrid(false);
    setFrameShape(NoFrame);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);

    auto* copy = new QAction("Copy", this);
    copy->setObjectName("copy");
    connect(copy, &QAction::triggered, this, [this] { QApplication::clipboard()->setText(copiedText()); });
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, &QWidget::updateGeometry);
    remeasure();
}

void ResultTable::setColumns(std::vector<TableColumn> columns) {
    if (columns == cells_->columns)
        return;
    horizontalHeader()->setHidden(std::ranges::all_of(
        columns, [](const TableColumn& column) { return column.title.plain().isEmpty(); }));
    cells_->reset(std::move(columns), {});
    remeasure();
}

void ResultTable::setRows(std::vector<TableRow> rows) {
    const std::size_t columnCount = cells_->columns.size();
    for (TableRow& row : rows)
        row.resize(columnCount);
    if (rows.size() != cells_->rows.size()) {
        cells_->reset(cells_->columns, std::move(rows));
        return remeasure();
    }
    bool widened = false;
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < columnCount; ++column) {
            if (rows[row][column] == cells_->rows[row][column])
                continue;
            cells_->rows[row][column] = std::move(rows[row][column]);
            cells_->layouts[row * columnCount + column] = {};
            widened |= widenFor(row, column);
            update(cells_->index(static_cast<int>(row), static_cast<int>(column)));
        }
    if (widened) {
        spreadColumns();
        updateGeometry();
    }
}

/// Rows past the first few hundred are taken to be no wider, and are laid out only when they are seen.
bool ResultTable::widenFor(std::size_t row, std::size_t column) {
    constexpr std::size_t measuredRows = 200;
    if (row >= measuredRows)
        return false;
    const int width = qRound(cells_->layoutAt(row, column, font()).size().width());
    return std::exchange(widths_[column], std::max(width, widths_[column])) < width;
}

void ResultTable::remeasure() {
    cells_->layouts.assign(cells_->layouts.size(), {});
    widths_.clear();
    for (const TableColumn& column : cells_->columns) {
        widths_.push_back(qRound(CellLayout().of(column.title, font()).size().width()));
        for (std::size_t row = 0; row < cells_->rows.size(); ++row)
            widenFor(row, widths_.size() - 1);
    }
    const int rowHeight = fontMetrics().height() * 4 / 3;
    verticalHeader()->setDefaultSectionSize(rowHeight);
    horizontalHeader()->setFixedHeight(rowHeight + 2);
    spreadColumns();
    updateGeometry();
}

void ResultTable::spreadColumns() {
    const int count = static_cast<int>(widths_.size());
    if (count == 0)
        return;
    const int line = fontMetrics().height();
    const int spare = viewport()->width() - std::accumulate(widths_.begin(), widths_.end(), 0);
    const int padding = std::max(spare / count, 2 * line / 3 + 1);
    for (int column = 0; column < count; ++column)
        setColumnWidth(column, widths_[column] + padding);
}

int ResultTable::rowCount() const {
    return cells_->rowCount();
}

QString ResultTable::textAt(int row, int column) const {
    return cells_->index(row, column).data().toString();
}

QString ResultTable::copiedText() const {
    const bool everything = !selectionModel()->hasSelection();
    QStringList lines;
    for (int row = everything && !horizontalHeader()->isHidden() ? -1 : 0; row < rowCount(); ++row) {
        QStringList line;
        for (int column = 0; column < cells_->columnCount(); ++column)
            if (everything || selectionModel()->isSelected(cells_->index(row, column)))
                line << clipboardCell(row < 0 ? cells_->columns[column].title.plain() : textAt(row, column));
        if (!line.isEmpty())
            lines << line.join('\t');
    }
    return lines.join('\n');
}

int ResultTable::heightOfRows(int count) const {
    const int header = horizontalHeader()->isHidden() ? 0 : horizontalHeader()->height();
    const int scrollBar =
        horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return header + std::min(count, rowCount()) * verticalHeader()->defaultSectionSize() + scrollBar + 2;
}

QSize ResultTable::sizeHint() const {
    const int padding = static_cast<int>(widths_.size()) * fontMetrics().height();
    return {std::accumulate(widths_.begin(), widths_.end(), padding), heightOfRows(12)};
}

QSize ResultTable::minimumSizeHint() const {
    return {6 * fontMetrics().height(), heightOfRows(3)};
}

void ResultTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        QApplication::clipboard()->setText(copiedText());
    else
        QTableView::keyPressEvent(event);
}

void ResultTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    spreadColumns();
}

void ResultTable::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        remeasure();
}

} // namespace oscilla::ui
