#include "ui/panels/math/formula_view.h"

#include "core/expr/formula_text.h"
#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/panel_area.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

// In ems.
constexpr double pageMargin = 0.8;
constexpr double formulaInset = 0.8;

void putOnClipboard(const std::string& text) {
    QGuiApplication::clipboard()->setText(toQString(text));
}

} // namespace

FormulaView::FormulaView(QWidget* parent) : QAbstractScrollArea(parent) {
    setObjectName("formulas");
    makeMaximisable(*this);
    setAccessibleName(tr("Formulas"));
    setFocusPolicy(Qt::StrongFocus);
    connect(&Appearance::instance(), &Appearance::changed, viewport(), qOverload<>(&QWidget::update));
}

void FormulaView::setSections(std::vector<FormulaSection> sections) {
    if (sections == sections_)
        return;
    blocks_.clear();
    sections_ = std::move(sections);
    setAccessibleDescription(toQString(sectionsAsText(sections_)));
    laidOutWidth_ = -1;
    layOut();
}

void FormulaView::copyAsText() const {
    putOnClipboard(sectionsAsText(sections_));
}

void FormulaView::copyAsLatex() const {
    putOnClipboard(sectionsAsLatex(sections_));
}

QSize FormulaView::sizeHint() const {
    return QSizeF(24 * em(), 16 * em()).toSize();
}

/// A serif's letters are smaller than the interface font's at the same size.
double FormulaView::em() const {
    return std::round(1.38 * QFontInfo(font()).pixelSize());
}

QFont FormulaView::fontFor(bool title) const {
    QFont result = font();
    if (title)
        result.setWeight(QFont::DemiBold);
    return result;
}

QPoint FormulaView::scrolled() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

void FormulaView::addText(const std::string& text, bool isTitle, double& y) {
    if (text.empty())
        return;
    QRectF area(pageMargin * em(), y, std::max(laidOutWidth_ - 2 * pageMargin * em(), em()), 0);
    area.setHeight(
        QFontMetricsF(fontFor(isTitle)).boundingRect(area, Qt::TextWordWrap, toQString(text)).height());
    blocks_.push_back({area, toQString(text), isTitle});
    y = area.bottom() + 0.1 * em();
}

void FormulaView::addFormulas(const std::vector<Formula>& formulas, double& y) {
    // Equations line up at their "=", except those with much before it.
    constexpr double widestAligned = 4;
    std::vector<std::optional<double>> leads;
    double column = 0;
    for (const Formula& formula : formulas) {
        const double lead =
            typesetter_.set(layoutOf(formula.kind == Formula::Kind::Relation ? formula.parts[0] : formula))
                .width;
        const bool aligned = lead <= widestAligned && formula.kind == Formula::Kind::Relation;
        leads.push_back(aligned ? std::optional(lead) : std::nullopt);
        column = std::max(column, leads.back().value_or(0));
    }
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        const double left = pageMargin + formulaInset + (leads[i] ? column - *leads[i] : 0);
        const double room = std::max(laidOutWidth_ / em() - left - pageMargin, 8.0);
        y += 0.2 * em();
        for (MathBox& line : typesetter_.setLines(layoutOf(formulas[i]), room, leads[i].value_or(0) + 1.2)) {
            line.ascent = std::max(line.ascent + 0.14, 0.95);
            line.descent = std::max(line.descent + 0.14, 0.4);
            const QRectF area(left * em(), y, line.width * em(), (line.ascent + line.descent) * em());
            blocks_.push_back({.area = area, .math = std::move(line), .formula = &formulas[i]});
            page_.setWidth(std::max(page_.width(), area.right() + pageMargin * em() / 2));
            y = area.bottom();
        }
    }
}

void FormulaView::layOut() {
    if (!isVisible())
        return;
    // Room is left for the scroll bar, so that its coming and going does not wrap the lines anew.
    const int width = contentsRect().width() - verticalScrollBar()->sizeHint().width();
    if (width != laidOutWidth_) {
        laidOutWidth_ = width;
        blocks_.clear();
        page_ = {0, 0};
        double y = 0.6 * em();
        for (const FormulaSection& section : sections_) {
            addText(section.title, true, y);
            addText(section.note, false, y);
            addFormulas(section.lines, y);
            y += 0.8 * em();
        }
        page_.setHeight(y);
    }
    const auto fit = [&](QScrollBar& bar, double content, int visible) {
        bar.setRange(0, std::max(static_cast<int>(std::ceil(content)) - visible, 0));
        bar.setPageStep(visible);
        bar.setSingleStep(static_cast<int>(em()));
    };
    fit(*horizontalScrollBar(), page_.width(), viewport()->width());
    fit(*verticalScrollBar(), page_.height(), viewport()->height());
    viewport()->update();
}

void FormulaView::paintEvent(QPaintEvent* event) {
    const Theme& theme = currentTheme();
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme.color(Ink::Role::Paper));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Block& block : blocks_) {
        const QRectF area = block.area.translated(-scrolled());
        if (!area.intersects(event->rect()))
            continue;
        if (block.formula) {
            // A baseline on the pixel grid keeps serifs sharp.
            painter.translate(area.left(), std::round(area.top() + block.math.ascent * em()));
            painter.scale(em(), em());
            painter.fillPath(block.math.outline, theme.color(Ink::Role::Text));
            painter.resetTransform();
        } else {
            painter.setFont(fontFor(block.isTitle));
            painter.setPen(theme.color(block.isTitle ? Ink::Role::Text : Ink::Role::Muted));
            painter.drawText(area, Qt::TextWordWrap, block.text);
        }
    }
}

void FormulaView::resizeEvent(QResizeEvent*) {
    layOut();
}

void FormulaView::showEvent(QShowEvent*) {
    layOut();
}

void FormulaView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        laidOutWidth_ = -1;
        layOut();
    }
}

void FormulaView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copyAsText();
    else if (event->keyCombination() == (Qt::CTRL | Qt::SHIFT | Qt::Key_C))
        copyAsLatex();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void FormulaView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setObjectName("formulaMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const double y = event->pos().y() + scrolled().y();
    const auto under = std::ranges::find_if(blocks_, [&](const Block& block) {
        return block.formula && block.area.top() <= y && y < block.area.bottom();
    });
    if (under != blocks_.end()) {
        menu->addAction(tr("Copy this formula as &LaTeX"),
                        [latex = latexOf(*under->formula)] { putOnClipboard(latex); });
        menu->addAction(tr("Copy this formula as &text"),
                        [text = textOf(*under->formula)] { putOnClipboard(text); });
        menu->addSeparator();
    }
    menu->addAction(tr("Copy &all as LaTeX"), this, &FormulaView::copyAsLatex);
    menu->addAction(tr("Copy all as te&xt"), this, &FormulaView::copyAsText);
    menu->popup(event->globalPos());
}

} // namespace oscilla::ui
