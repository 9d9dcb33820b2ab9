#pragma once

#include "ui/scene/viewport.h"
#include "ui/theme/text_line.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <map>
#include <variant>

namespace oscilla::ui {

/// Labels that are set once and drawn on every frame.
class LabelCache {
public:
    /// A single word is set as a symbol, and several as they stand.
    const TextLine& line(const std::string& text, const QFont& font, double em);
    const TextLine& number(double value, const QFont& font, double em);

private:
    using Key = std::variant<std::string, double>;

    template <class Make>
    const TextLine& cached(Key key, const QFont& font, double em, Make make);

    QFont font_;
    std::map<std::pair<Key, long>, TextLine> lines_;
};

/// The strokes that all shapes are made of. Widths are in the theme's lines, and finer in small pictures.
class StrokePainter {
public:
    StrokePainter(QPainter& painter, const Theme& theme, LabelCache& labels, const Viewport& view);

    QPainter& painter;
    const Theme& theme;

    QColor color(Ink::Role role) const { return theme.color(role); }
    QColor faint(double strength) const { return theme.tint({Ink::Role::Text}, strength); }
    double lineWidth(double width) const { return width * lineScale_; }
    QPen pen(const QColor& color, double width, const QList<qreal>& dashes = {}) const;

    /// These three draw what lies in the area, and leave out what is not a number.
    void line(const QLineF& line, const QPen& pen);
    void lines(const QList<QLineF>& lines, const QPen& pen);
    void trace(const QPolygonF& points, const QPen& pen);
    void dot(QPointF centre, double radius, const QColor& fill, const QPen& pen = Qt::NoPen);
    /// A box with round corners, in the painter's own pen and brush. Half its side makes it a circle.
    void roundedBox(const QRectF& box, double corner);
    void arrow(const QLineF& arrow, const QColor& color, double width);
    /// An arc with an arrowhead. Angles are in radians, anticlockwise from the right.
    void arcArrow(QPointF centre, double radius, double start, double sweep, const QColor& color,
                  double width);
    /// Slanted strokes that stay in step with `phase`, an x in pixels, as the view moves.
    void hatch(const QRectF& box, double phase);

    double em() const { return em_; }
    const TextLine& symbol(const std::string& text, double em) { return labels_.line(text, theme.font, em); }
    /// Draws the text clear of `anchor`, on the side that the unit vector `side` points to, inside the area.
    void label(const TextLine& text, QPointF anchor, QPointF side, const QColor& color);
    /// The same for a part's name, which a picture too small for it leaves out.
    void name(const std::string& text, QPointF anchor, QPointF side, const QColor& color);
    /// The same in small grey type, for scales.
    void note(const std::string& text, QPointF anchor, QPointF side);
    void note(double value, QPointF anchor, QPointF side);
    bool hasRoomForNames() const { return !isRow_ && block_ > 1.55 * emOf(theme.font); }

private:
    void head(QPointF tip, QPointF direction, double length, const QColor& color);
    double headLength(double width) const;

    LabelCache& labels_;
    QRectF area_;
    double block_;
    bool isRow_;
    double lineScale_;
    double em_;
};

} // namespace oscilla::ui
