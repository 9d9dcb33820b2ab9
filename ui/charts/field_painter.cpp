#include "ui/charts/field_painter.h"

#include "ui/charts/region_painter.h"
#include "ui/charts/view_fit.h"

#include <QPainter>

#include <array>

namespace oscilla::ui {
namespace {

// Viridis, and ColorBrewer's blue to red; both read the same with any common colour blindness.
constexpr std::array<QRgb, 9> sequentialStops{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                              0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constexpr std::array<QRgb, 9> divergingStops{0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7,
                                             0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b};

QColor colorAtShare(Field::Scale scale, double share) {
    const auto& stops = scale == Field::Scale::Diverging ? divergingStops : sequentialStops;
    const double position = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return mixed(stops[below], stops[below + 1], position - static_cast<double>(below));
}

std::vector<double> borderPixels(const Axis& axis, const Scale& scale, const std::vector<double>& centres,
                                 double low, double high) {
    std::vector<double> pixels = cellBorders(axis, centres);
    for (double& pixel : pixels)
        pixel = std::isnan(pixel) ? low : std::clamp(scale.pixel(pixel), low, high);
    return pixels;
}

void paintCells(QPainter& painter, const Field& field, const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    const std::vector<double> xs =
        borderPixels(layout.xAxis, layout.xScale, field.x, plot.left(), plot.right());
    const std::vector<double> ys =
        borderPixels(layout.yAxis, layout.yScale, field.y, plot.top(), plot.bottom());
    const Range range = colorRangeOf(field);
    const QColor blownUp = layout.theme.tint({Ink::Role::Muted}, 0.55);
    for (std::size_t row = 0; row < field.y.size(); ++row)
        for (std::size_t column = 0; column < field.x.size(); ++column) {
            const double value = field.values[row * field.x.size() + column];
            const QRectF cell(QPointF(xs[column], ys[row + 1]), QPointF(xs[column + 1], ys[row]));
            if (std::isnan(value) || cell.isEmpty())
                continue;
            const double share = (coordinateOf(field.value, value) - range.min) / spanOf(range);
            // Each cell reaches under the next, or viewers of vectors would show seams.
            painter.fillRect(cell.adjusted(0, -0.4, 0.4, 0) & plot,
                             std::isinf(value) ? blownUp : colorAtShare(field.scale, share));
        }
}

} // namespace

const Field* colouredField(const Chart& chart) {
    for (const Field& field : chart.fields)
        if (field.scale != Field::Scale::Region)
            return &field;
    return nullptr;
}

Range colorRangeOf(const Field& field) {
    const Axis& axis = field.value;
    if (axis.range)
        return drawableRange(coordinatesOf(axis, *axis.range), axis.logarithmic);
    Range range{HUGE_VAL, -HUGE_VAL};
    for (const double value : field.values)
        if (const double coordinate = coordinateOf(axis, value); std::isfinite(coordinate))
            range = {std::min(range.min, coordinate), std::max(range.max, coordinate)};
    if (field.scale == Field::Scale::Diverging) {
        const double size = std::max(-range.min, range.max);
        range = {-size, size};
    }
    return drawableRange(range, axis.logarithmic);
}

void paintField(QPainter& painter, const Field& field, const ChartLayout& layout) {
    if (field.values.empty() || field.values.size() != field.x.size() * field.y.size())
        return;
    if (field.scale == Field::Scale::Region)
        return paintRegion(painter, field, layout);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintCells(painter, field, layout);
    painter.restore();
}

void paintColorBar(QPainter& painter, const Field& field, const ChartLayout& layout) {
    const QRectF& bar = layout.colorBar;
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= 8; ++stop)
        gradient.setColorAt(stop / 8.0, colorAtShare(field.scale, stop / 8.0));
    painter.fillRect(bar, gradient);
    painter.setPen(layout.theme.color(Ink::Role::Muted));
    const Scale scale(layout.colorRange, bar.bottom(), bar.top());
    for (const Tick& tick : layout.colorTicks.major)
        TextLine(tick.label, layout.smallFont)
            .draw(painter, {bar.right() + 0.35 * layout.em, scale.pixel(tick.coordinate)}, Qt::AlignLeft);
}

} // namespace oscilla::ui
