#include "ui/theme/shaped_text.h"

#include <QCache>
#include <QCoreApplication>
#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPaintEngine>
#include <QPainter>
#include <QTextLayout>
#include <QThread>

#include <optional>

namespace oscilla::ui {
namespace {

constexpr int mostShapedTexts = 1000;

struct ShapedText {
    ShapedText(const QString& text, const QFont& font) : layout(text, font) {
        QTextOption option;
        option.setFlags(QTextOption::IncludeTrailingSpaces);
        layout.setTextOption(option);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        line = layout.createLine();
        layout.endLayout();
    }

    QTextLayout layout;
    QTextLine line;
    std::optional<QList<QGlyphRun>> glyphs;
};

using ShapedTexts = QCache<std::pair<QString, QFont>, ShapedText>;

ShapedTexts& shapedTexts() {
    static ShapedTexts texts(mostShapedTexts);
    return texts;
}

/// Null on other threads.
ShapedText* shapedText(const QString& text, const QFont& font) {
    if (!qApp || QThread::currentThread() != qApp->thread())
        return nullptr;
    ShapedTexts& texts = shapedTexts();
    if (texts.isEmpty()) // Fonts must go before the application does.
        qAddPostRoutine([] { shapedTexts().clear(); });
    const std::pair key(text, font);
    if (ShapedText* known = texts.object(key))
        return known;
    texts.insert(key, new ShapedText(text, font));
    return texts.object(key);
}

} // namespace

double advanceOf(const QString& text, const QFont& font) {
    const ShapedText* shaped = shapedText(text, font);
    return shaped ? shaped->line.horizontalAdvance() : QFontMetricsF(font).horizontalAdvance(text);
}

bool drawShaped(QPainter& painter, QPointF start, const QString& text, const QFont& font) {
    const bool isRaster = painter.isActive() && painter.paintEngine()->type() == QPaintEngine::Raster;
    ShapedText* shaped = isRaster ? shapedText(text, font) : nullptr;
    if (!shaped)
        return false;
    if (!shaped->glyphs)
        shaped->glyphs = shaped->layout.glyphRuns();
    for (const QGlyphRun& run : *shaped->glyphs)
        painter.drawGlyphRun(start - QPointF(0, shaped->line.ascent()), run);
    return true;
}

} // namespace oscilla::ui
