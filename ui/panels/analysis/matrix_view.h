#pragma once

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "ui/theme/text_line.h"
#include "ui/theme/theme.h"

#include <QAbstractScrollArea>

namespace oscilla::ui {

/// Matrices in brackets, with the names of their rows and columns, set side by side where they fit.
/// Of a large one only the top left corner is shown.
class MatrixView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit MatrixView(QWidget* parent = nullptr);

    void setMatrices(std::vector<LabelledMatrix> matrices);
    const std::vector<LabelledMatrix>& matrices() const { return matrices_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Text whose right edge is at the anchor.
    struct Entry {
        TextLine text;
        QPointF anchor;
        Ink::Role role = Ink::Role::Text;
    };
    struct Block {
        std::vector<Entry> entries;
        QRectF brackets;
        QRectF area;
    };

    static Block blockOf(const LabelledMatrix& matrix, const QFont& font);
    void layOut();

    std::vector<LabelledMatrix> matrices_;
    std::vector<Block> blocks_;
};

} // namespace oscilla::ui
