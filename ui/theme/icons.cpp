#include "ui/theme/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace oscilla::ui {
namespace {

/// SVG path data on a grid of 24 by 24.
struct IconDrawing {
    const char* stroked = "";
    const char* filled = "";
};

IconDrawing drawingOf(Icon shape) {
    switch (shape) {
    case Icon::Play: return {"", "M7.5 5v14l11.5-7z"};
    case Icon::Pause: return {"", "M7 5.5h2.2v13H7zM14.8 5.5H17v13h-2.2z"};
    case Icon::Step: return {"M18.5 5.5v13", "M5.5 6v12l9-6z"};
    case Icon::Stop: return {"", "M6.5 6.5h11v11h-11z"};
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
    case Icon::Check: return {"M5 12.5l4.7 4.7L19 7"};
    case Icon::Warning: return {"M12 3.8L2.8 20h18.4zM12 10v4M12 17v.1"};
    case Icon::Info: return {"M3 12a9 9 0 0 0 18 0a9 9 0 0 0-18 0M12 11.5v5M12 7.8v.1"};
    case Icon::Help:
        return {
            "M3 12a9 9 0 0 0 18 0a9 9 0 0 0-18 0M9.4 9.7a2.6 2.6 0 1 1 3.7 2.3q-1.1.5-1.1 1.5M12 16.8v.1"};
    case Icon::ChevronDown: return {"M6.5 9.5L12 15l5.5-5.5"};
    case Icon::ChevronRight: return {"M9.5 6.5L15 12l-5.5 5.5"};
    case Icon::More: return {"", "M5 11.5h1v1H5zM11.5 11.5h1v1h-1zM18 11.5h1v1h-1z"};
    case Icon::Gallery: return {"M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z"};
    case Icon::Settings: return {"M4 7h16M4 17h16", "M8 4.5h1.5v5H8zM14.5 14.5H16v5h-1.5z"};
    case Icon::Film: return {"M3.5 5h17v14h-17z", "M10.5 9.7v4.6l3.8-2.3z"};
    case Icon::Chart: return {"M4 4v16h16M7.5 14c2-9 4-7 5.5-3s3.5 4 6.5-3"};
    }
    return {};
}

class ThemedIconEngine final : public QIconEngine {
public:
    ThemedIconEngine(Icon shape, Ink::Role role) : shape_(shape), role_(role) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(shape_, role_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        const IconDrawing drawing = drawingOf(shape_);
        const QColor color = mode == QIcon::Selected
                                 ? QGuiApplication::palette().color(QPalette::HighlightedText)
                                 : currentTheme().tint({role_}, mode == QIcon::Disabled ? 0.35 : 0.88);
        const QString svg = QString("<svg viewBox='0 0 24 24'><g stroke='%1' stroke-width='1.9' "
                                    "stroke-linecap='round' stroke-linejoin='round'>"
                                    "<path fill='none' d='%2'/><path fill='%1' d='%3'/></g></svg>")
                                .arg(color.name(), drawing.stroked, drawing.filled);
        QSvgRenderer renderer(svg.toUtf8());
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        if (pixmap.isNull())
            return pixmap;
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    Icon shape_;
    Ink::Role role_;
};

} // namespace

QIcon icon(Icon shape, Ink::Role role) {
    return QIcon(new ThemedIconEngine(shape, role));
}

} // namespace oscilla::ui
