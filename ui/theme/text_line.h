#pragma once

#include "ui/theme/rich_text.h"

#include <QFont>
#include <QRectF>

#include <limits>

class QPainter;

namespace oscilla::ui {

/// The font at a multiple of its size.
QFont scaledFont(const QFont& font, double factor);

/// The font's size in logical pixels, the unit in which charts and scenes are laid out.
double emOf(const QFont& font);

/// A RichText set on one line, far cheaper than a QTextDocument, and of the same size on every device.
class TextLine {
public:
    TextLine() = default;
    /// Text wider than `maxWidth` ends in an ellipsis.
    TextLine(const RichText& text, const QFont& font, double maxWidth = std::numeric_limits<double>::max());

    double width() const { return width_; }
    double height() const { return height_; }

    /// Draws in the painter's pen colour. `alignment` says which side or corner of the text is at `anchor`.
    void draw(QPainter& painter, QPointF anchor, Qt::Alignment alignment = Qt::AlignCenter) const;
    QRectF boundsAt(QPointF anchor, Qt::Alignment alignment = Qt::AlignCenter) const;

private:
    struct Piece {
        QString text;
        QFont font;
        QPointF offset; ///< Of its baseline, from the top left corner.
    };

    std::vector<Piece> pieces_;
    double width_ = 0;
    double height_ = 0;
};

/// The text broken at spaces and line ends into lines no wider than `width`.
std::vector<TextLine> wrappedLines(const RichText& text, const QFont& font, double width);

} // namespace oscilla::ui
