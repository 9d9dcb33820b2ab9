#pragma once

#include "core/model/sheet/formula_section.h"
#include "ui/panels/math/typesetter.h"

#include <QAbstractScrollArea>

namespace oscilla::ui {

/// A page of typeset formulas under headings. Long sums wrap, and what can't wrap scrolls. Its context menu
/// copies one formula or all as LaTeX or text, and so do Ctrl+Shift+C and Ctrl+C for all.
class FormulaView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit FormulaView(QWidget* parent = nullptr);

    /// The page keeps its scroll position.
    void setSections(std::vector<FormulaSection> sections);
    const std::vector<FormulaSection>& sections() const { return sections_; }

    void copyAsText() const;
    void copyAsLatex() const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// A heading, a note or one line of a formula, at its place on the page.
    struct Block {
        QRectF area;
        QString text;
        bool isTitle = false;
        MathBox math;
        const Formula* formula = nullptr;
    };

    double em() const;
    QFont fontFor(bool title) const;
    void layOut();
    void addText(const std::string& text, bool isTitle, double& y);
    void addFormulas(const std::vector<Formula>& formulas, double& y);
    QPoint scrolled() const;

    std::vector<FormulaSection> sections_;
    Typesetter typesetter_;
    std::vector<Block> blocks_;
    QSizeF page_;
    int laidOutWidth_ = -1; ///< Negative while the blocks are out of date.
};

} // namespace oscilla::ui
