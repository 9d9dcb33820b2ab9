#include "ui/panels/analysis/matrix_view.h"

#include "ui/charts/ticks.h"

#include <QPainter>
#include <QScrollBar>

namespace oscilla::ui {

MatrixView::MatrixView(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(NoFrame);
    connect(&Appearance::instance(), &Appearance::changed, this, &MatrixView::layOut);
}

void MatrixView::setMatrices(std::vector<LabelledMatrix> matrices) {
    if (matrices == matrices_)
        return;
    matrices_ = std::move(matrices);
    layOut();
}

MatrixView::Block MatrixView::blockOf(const LabelledMatrix& matrix, const QFont& font) {
    constexpr std::size_t maxShown = 24;
    const std::size_t rows = std::min(matrix.values.rows(), maxShown);
    const std::size_t columns = std::min(matrix.values.columns(), maxShown);
    const double em = emOf(font);
    const double lineHeight = 1.55 * em;
    const auto middleOf = [&](double row) { return (row + 1.5) * lineHeight; };

    Block block;
    double right = 0;
    const auto addColumn = [&](std::vector<Entry> column, double gap) {
        double width = 0;
        for (const Entry& entry : column)
            width = std::max(width, entry.text.width());
        right += gap + width;
        for (Entry& entry : column) {
            entry.anchor.setX(right);
            block.entries.push_back(std::move(entry));
        }
    };
    const auto label = [&](const std::string& name, double row) {
        return Entry{{RichText::symbol(name), font, 8 * em}, {0, middleOf(row)}, Ink::Role::Accent};
    };

    const RichText name(RichText::Run{toQString(matrix.name), RichText::Run::Level::Base, true});
    addColumn({{{name + " =", scaledFont(font, 1.15)}, {0, middleOf((rows - 1.0) / 2)}}}, 0);
    std::vector<Entry> labels;
    for (std::size_t i = 0; i < std::min(rows, matrix.rows.size()); ++i)
        labels.push_back(label(matrix.rows[i], i));
    addColumn(std::move(labels), 0.5 * em);
    const double left = right + 0.4 * em;
    for (std::size_t j = 0; j < columns; ++j) {
        std::vector<Entry> column;
        if (j < matrix.columns.size())
            column.push_back(label(matrix.columns[j], -1));
        for (std::size_t i = 0; i < rows; ++i) {
            const double value = matrix.values(i, j);
            column.push_back({{typesetNumber(value), font},
                              {0, middleOf(i)},
                              value == 0 ? Ink::Role::Muted : Ink::Role::Text});
        }
        addColumn(std::move(column), em);
    }
    block.brackets = QRectF(QPointF(left, lineHeight), QPointF(right + 0.6 * em, (rows + 1.0) * lineHeight));
    if (rows < matrix.values.rows() || columns < matrix.values.columns())
        addColumn({{{QString("… of %1 × %2").arg(matrix.values.rows()).arg(matrix.values.columns()), font},
                    {0, middleOf(0)},
                    Ink::Role::Muted}},
                  em);
    block.area = {0, 0, right + 0.6 * em, block.brackets.bottom()};
    return block;
}

void MatrixView::layOut() {
    const QFont& font = currentTheme().font;
    const double gap = emOf(font);
    const double width = maximumViewportSize().width() - verticalScrollBar()->sizeHint().width();
    blocks_.clear();
    QPointF corner(gap, gap / 2);
    QRectF page;
    for (const LabelledMatrix& matrix : matrices_) {
        if (matrix.values.values().empty())
            continue;
        Block& block = blocks_.emplace_back(blockOf(matrix, font));
        if (blocks_.size() > 1 && corner.x() + block.area.width() > width)
            corner = {gap, page.bottom() + gap};
        block.area.moveTo(corner);
        page |= block.area;
        corner.rx() = block.area.right() + 2 * gap;
    }
    for (auto [bar, needed, shown] : {std::tuple(horizontalScrollBar(), page.right(), viewport()->width()),
                                      std::tuple(verticalScrollBar(), page.bottom(), viewport()->height())}) {
        bar->setPageStep(shown);
        bar->setSingleStep(qRound(2 * gap));
        bar->setRange(0, std::max(0, qRound(needed + gap / 2) - shown));
    }
    viewport()->update();
}

void MatrixView::resizeEvent(QResizeEvent*) {
    layOut();
}

void MatrixView::paintEvent(QPaintEvent*) {
    const Theme& theme = currentTheme();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.color(Ink::Role::Paper));
    const QPointF scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    const double serif = 0.35 * emOf(theme.font);
    for (const Block& block : blocks_) {
        const QPointF corner = block.area.topLeft() - scrolled;
        for (const Entry& entry : block.entries) {
            painter.setPen(theme.color(entry.role));
            entry.text.draw(painter, corner + entry.anchor, Qt::AlignRight | Qt::AlignVCenter);
        }
        const QRectF box = block.brackets.translated(corner);
        painter.setPen(QPen(theme.color(Ink::Role::Text), theme.lineScale));
        for (const auto& [x, inward] : {std::pair(box.left(), serif), std::pair(box.right(), -serif)})
            painter.drawPolyline(QPolygonF(
                {{x + inward, box.top()}, {x, box.top()}, {x, box.bottom()}, {x + inward, box.bottom()}}));
    }
}

} // namespace oscilla::ui
