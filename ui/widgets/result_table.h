#pragma once

#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"

#include <QTableView>

#include <vector>

namespace oscilla::ui {

struct TableCell {
    TableCell() = default;
    /// Takes a RichText, or any text that makes one.
    template <std::convertible_to<RichText> Text>
    TableCell(const Text& text, Ink ink = {}, QString tip = {}) : text(text), ink(ink), tip(std::move(tip)) {}

    RichText text;
    Ink ink;
    QString tip; ///< Plain text.

    bool operator==(const TableCell&) const = default;
};

using TableRow = std::vector<TableCell>;

struct TableColumn {
    RichText title;
    Qt::Alignment alignment = Qt::AlignRight;
    QString tip; ///< Plain text.

    bool operator==(const TableColumn&) const = default;
};

/// A read-only table that is cheap to update with every frame: only changed cells are laid out again, and
/// columns widen but never jitter. It asks for the height of its rows, up to a dozen.
/// Ctrl+C and the context menu copy the selection, or everything, with tabs between cells.
class ResultTable : public QTableView {
    Q_OBJECT
public:
    explicit ResultTable(QWidget* parent = nullptr);

    /// Other columns than before empty the table. With no titles at all the header is hidden.
    void setColumns(std::vector<TableColumn> columns);
    void setRows(std::vector<TableRow> rows);

    int rowCount() const;
    QString textAt(int row, int column) const;
    QString copiedText() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    bool widenFor(std::size_t row, std::size_t column);
    void remeasure();
    void spreadColumns();
    int heightOfRows(int count) const;

    class Cells;
    Cells* cells_;
    std::vector<int> widths_;
};

} // namespace oscilla::ui
