#include "ui/theme/text_line.h"

#include "ui/theme/shaped_text.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

constexpr double pixelsPerPoint = 96.0 / 72;
constexpr double scriptSize = 0.76;

/// Pixel sizes are the only ones that a screen, an image, SVG and PDF all read alike.
QFont inPixels(QFont font, double em) {
    font.setPixelSize(std::max(1, static_cast<int>(std::lround(em))));
    return font;
}

QString withoutControls(QString text) {
    for (QChar& letter : text)
        if (letter.category() == QChar::Other_Control || letter.isNonCharacter())
            letter = ' ';
    return text;
}

} // namespace

QFont scaledFont(const QFont& font, double factor) {
    return inPixels(font, emOf(font) * factor);
}

double emOf(const QFont& font) {
    return font.pixelSize() > 0 ? font.pixelSize() : font.pointSizeF() * pixelsPerPoint;
}

TextLine::TextLine(const RichText& text, const QFont& font, double maxWidth) {
    using Level = RichText::Run::Level;
    const double em = emOf(font);
    height_ = 1.3 * em;
    for (const RichText::Run& run : text.runs()) {
        QFont runFont = inPixels(font, run.level == Level::Base ? em : scriptSize * em);
        runFont.setItalic(run.italic || font.italic());
        QString shown = withoutControls(run.text);
        double advance = advanceOf(shown, runFont);
        const bool overflows = width_ + advance > maxWidth + 0.01;
        if (overflows) {
            const QFontMetricsF metrics(runFont);
            shown = metrics.elidedText(shown, Qt::ElideRight, maxWidth - width_);
            advance = metrics.horizontalAdvance(shown);
        }
        const double shift = run.level == Level::Below ? 0.2 : run.level == Level::Above ? -0.36 : 0;
        pieces_.push_back({shown, runFont, {width_, (1 + shift) * em}});
        width_ += advance;
        if (overflows)
            break;
    }
}

QRectF TextLine::boundsAt(QPointF anchor, Qt::Alignment alignment) const {
    const double across = alignment & Qt::AlignLeft ? 0 : alignment & Qt::AlignRight ? 1 : 0.5;
    const double down = alignment & Qt::AlignTop ? 0 : alignment & Qt::AlignBottom ? 1 : 0.5;
    return {anchor.x() - across * width_, anchor.y() - down * height_, width_, height_};
}

void TextLine::draw(QPainter& painter, QPointF anchor, Qt::Alignment alignment) const {
    const QPointF corner = boundsAt(anchor, alignment).topLeft();
    for (const Piece& piece : pieces_) {
        if (drawShaped(painter, corner + piece.offset, piece.text, piece.font))
            continue;
        // SVG drops the spaces at either end of a text, so leading ones become an offset.
        qsizetype spaces = 0;
        while (spaces < piece.text.size() && piece.text[spaces] == ' ')
            ++spaces;
        const double indent = spaces ? spaces * QFontMetricsF(piece.font).horizontalAdvance(' ') : 0;
        const QFont before = painter.font();
        // Beside digits a font may swap =, − and × for glyphs of no character, which a PDF then can't copy.
        QFont font = piece.font;
        if (painter.isActive() && painter.paintEngine()->type() == QPaintEngine::Pdf)
            font.setStyleStrategy(QFont::PreferNoShaping);
        painter.setFont(font);
        painter.drawText(corner + piece.offset + QPointF(indent, 0), piece.text.mid(spaces));
        painter.setFont(before);
    }
}

std::vector<TextLine> wrappedLines(const RichText& text, const QFont& font, double width) {
    std::vector<TextLine> lines;
    RichText line;
    RichText word;
    const auto endWord = [&] {
        const RichText longer = line.isEmpty() ? word : line + " " + word;
        if (line.isEmpty() || TextLine(longer, font).width() <= width) {
            line = longer;
        } else {
            lines.emplace_back(line, font, width);
            line = word;
        }
        word = {};
    };
    const auto endLine = [&] {
        endWord();
        if (!line.isEmpty())
            lines.emplace_back(line, font, width);
        line = {};
    };
    for (const RichText::Run& run : text.runs())
        for (const QChar letter : run.text) {
            if (letter == '\n')
                endLine();
            else if (letter == ' ')
                endWord();
            else
                word = word + RichText(RichText::Run{letter, run.level, run.italic});
        }
    endLine();
    return lines;
}

} // namespace oscilla::ui
