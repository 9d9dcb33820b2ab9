#pragma once

#include <QImage>
#include <QTransform>

#include <cstdint>
#include <span>

namespace oscilla::ui {

/// Draws antialiased lines of one colour and width into an RGB32 image. A pixel's coverage follows from its
/// distance to the nearest segment, which gives round joins and ends with no outline to build and fill.
/// A thread uses one of these at a time.
class LineRasteriser {
public:
    /// The fewest columns that an image may have.
    static constexpr int narrowest = 4;

    /// `toDevice` only scales and shifts; `width` is in the units that it maps from.
    LineRasteriser(QImage& image, const QTransform& toDevice, const QColor& color, double width);

    /// The line must lie within a few thousand pixels of the image, as drawLines() sees to.
    /// `pattern` holds lengths of dash and gap in widths, or nothing for a solid line.
    void draw(std::span<const QPointF> line, const QList<qreal>& pattern);

private:
    void drawSegment(QPointF from, QPointF to);

    std::uint32_t* pixels_;
    std::ptrdiff_t rowLength_; ///< More than the columns, where the image is a part of another.
    int columns_;
    int rows_;
    QTransform toDevice_;
    std::uint32_t color_;
    double width_;
    /// For each pixel, the number of the last stroke to touch it (high byte) and how much that covered (low
    /// byte), so that segments which overlap at a join do not darken it.
    std::uint16_t* coverage_;
    std::uint16_t stamp_;
};

} // namespace oscilla::ui
