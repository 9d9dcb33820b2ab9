#include "ui/theme/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace oscilla::ui {
namespace {

IconDrawing drawingOf(Icon shape) {
    switch (shape) {
    case Icon::Play: return {"", "M7.5 5v14l11.5-7z"};
    case Icon::Pause: return {"", "M7 5.5h2.2v13H7zM14.8 5.5H17v13h-2.2z"};
    case Icon::Step: return {"M18.5 5.5v13", "M5.5 6v12l9-6z"};
    case Icon::Reset: return {"M4.6 14a7.7 7.7 0 1 0 1.6-7L4 9.5M4 4.5v5h5"};
    case Icon::Pin: return {"M8 3.5h8M9.5 3.5v6L6.5 13v2h11v-2l-3-3.5v-6M12 15v6"};
    case Icon::Export: return {"M12 15V4M8 7.8L12 4l4 3.8M4.5 14v6h15v-6"};
    case Icon::Add: return {"M12 5v14M5 12h14"};
    case Icon::Remove: return {"M5 12h14"};
    case Icon::Close: return {"M6.5 6.5l11 11M17.5 6.5l-11 11"};
    case Icon::Undo: return {"M9 4.5L4.5 9 9 13.5M4.5 9H14a5.2 5.2 0 0 1 0 10.4h-4"};
    case Icon::Redo: return {"M15 4.5L19.5 9 15 13.5M19.5 9H10a5.2 5.2 0 0 0 0 10.4h4"};
    case Icon::Open: return {"M3.5 5.5h6l2 2.5h9v11h-17z"};
    case Icon::Save: return {"M4.5 4.5h12l3 3v12h-15zM8.5 4.5v4h6M8 19.5v-6h8v6"};
    case Icon::Copy: return {"M9 9h11v11H9zM15 5.5V4H4v11h1.5"};
    case Icon::Help:
        return {
            "M3 12a9 9 0 0 0 18 0a9 9 0 0 0-18 0M9.4 9.7a2.6 2.6 0 1 1 3.7 2.3q-1.1.5-1.1 1.5M12 16.8v.1"};
    case Icon::Gallery: return {"M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z"};
    case Icon::Film: return {"M3.5 5h17v14h-17z", "M10.5 9.7v4.6l3.8-2.3z"};
    case Icon::Maximise: return {"M14 4.5h5.5V10M19.5 4.5L14 10M10 19.5H4.5V14M4.5 19.5L10 14"};
    case Icon::Restore: return {"M19.5 10H14V4.5M20 4l-6 6M4.5 14H10v5.5M4 20l6-6"};
    case Icon::Sliders: return {"M4 8h16M4 16h16M9 5v6M15 13v6"};
    case Icon::Chart: return {"M4 4v16h16M7.5 14c2-9 4-7 5.5-3s3.5 4 6.5-3"};
    }
    return {};
}

class ThemedIconEngine final : public QIconEngine {
public:
    ThemedIconEngine(IconDrawing drawing, Ink::Role role) : drawing_(drawing), role_(role) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(drawing_, role_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        const QColor color = colorIn(mode);
        const auto path = [](const QString& fill, const QString& data) { // Newer Qt warns of an empty one.
            return data.isEmpty() ? QString() : QString("<path fill='%1' d='%2'/>").arg(fill, data);
        };
        const QString svg =
            QString("<svg viewBox='0 0 24 24'><g stroke='%1' stroke-width='1.9' "
                    "stroke-linecap='round' stroke-linejoin='round'>%2%3</g></svg>")
                .arg(color.name(), path("none", drawing_.stroked), path(color.name(), drawing_.filled));
        QSvgRenderer renderer(svg.toUtf8());
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        // A button on a live chart is drawn in every frame.
        const QString key = QString::asprintf(
            "icon %p %p %x %d %d", static_cast<const void*>(drawing_.stroked),
            static_cast<const void*>(drawing_.filled), colorIn(mode).rgb(), size.width(), size.height());
        QPixmap pixmap;
        if (size.isEmpty() || QPixmapCache::find(key, &pixmap))
            return pixmap;
        pixmap = QPixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        painter.end();
        QPixmapCache::insert(key, pixmap);
        return pixmap;
    }

private:
    QColor colorIn(QIcon::Mode mode) const {
        return mode == QIcon::Selected ? QGuiApplication::palette().color(QPalette::HighlightedText)
                                       : currentTheme().tint({role_}, mode == QIcon::Disabled ? 0.35 : 0.88);
    }

    IconDrawing drawing_;
    Ink::Role role_;
};

} // namespace

QIcon icon(Icon shape, Ink::Role role) {
    return iconOf(drawingOf(shape), role);
}

QIcon iconOf(IconDrawing drawing, Ink::Role role) {
    return QIcon(new ThemedIconEngine(drawing, role));
}

} // namespace oscilla::ui
