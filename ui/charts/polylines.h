#pragma once

#include <QRectF>

#include <initializer_list>
#include <span>
#include <vector>

namespace oscilla::ui {

/// Open lines in pixels, stored end to end.
class Polylines {
public:
    void moveTo(QPointF point);
    void lineTo(QPointF point) { points_.push_back(point); }
    void add(std::initializer_list<QPointF> line);

    std::size_t size() const { return starts_.size(); }
    std::span<const QPointF> operator[](std::size_t index) const;
    /// False if any point is outside, or is NaN.
    bool liesWithin(const QRectF& area) const;

private:
    std::vector<QPointF> points_;
    std::vector<std::size_t> starts_;
};

/// Turns points into what is safe and quick to stroke: broken where a point is not finite, cut at the edges
/// of a rectangle (SVG knows no clip), and rid of the points that move the line by less than a tolerance.
class PolylineBuilder {
public:
    PolylineBuilder(const QRectF& clip, double tolerance) : clip_(clip), tolerance_(tolerance) {}

    void add(QPointF point);
    void breakLine();
    Polylines take();

private:
    void addClipped(QPointF from, QPointF to);
    void extendTo(QPointF point);
    void closeLine();

    QRectF clip_;
    double tolerance_;
    Polylines lines_;
    bool hasPrevious_ = false;
    QPointF previous_;

    // The open segment starts at anchor_. Points are dropped while one ray passes close to all of them;
    // those rays have slopes from low_ to high_, measured against direction_.
    bool isOpen_ = false;
    QPointF anchor_;
    QPointF end_;
    QPointF direction_;
    double reach_ = 0;
    double low_ = 0;
    double high_ = 0;
};

} // namespace oscilla::ui
