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

constexpr int mostShapedTexts = 2000;

struct ShapedText {
    double advance = 0;
    bool wasDrawn = false;
    std::optional<QList<QGlyphRun>> glyphs{};
    double ascent = 0;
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
    texts.insert(key, new ShapedText{QFontMetricsF(font).horizontalAdvance(text)});
    return texts.object(key);
}

} // namespace

double advanceOf(const QString& text, const QFont& font) {
    const ShapedText* shaped = shapedText(text, font);
    return shaped ? shaped->advance : QFontMetricsF(font).horizontalAdvance(text);
}

bool drawShaped(QPainter& painter, QPointF start, const QString& text, const QFont& font) {
    const bool isRaster = painter.isActive() && painter.paintEngine()->type() == QPaintEngine::Raster;
    ShapedText* shaped = isRaster ? shapedText(text, font) : nullptr;
    if (!shaped || !std::exchange(shaped->wasDrawn, true))
        return false;
    if (!shaped->glyphs) {
        QTextLayout layout(text, font);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        shaped->ascent = line.ascent();
        shaped->glyphs = layout.glyphRuns();
    }
    for (const QGlyphRun& run : *shaped->glyphs)
        painter.drawGlyphRun(start - QPointF(0, shaped->ascent), run);
    return true;
}

} // namespace oscilla::ui
