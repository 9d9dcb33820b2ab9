#include "ui/charts/chart_canvas.h"

#include "ui/charts/chart_painter.h"

#include <QPainter>
#include <QtMath>

#include <cstring>
#include <utility>

namespace oscilla::ui {

void ChartCanvas::setChart(Chart chart, std::function<std::vector<Series>()> allSeries) {
    const auto isSameAxis = [](const Axis& a, const Axis& b) {
        return a.logarithmic == b.logarithmic && a.label == b.label;
    };
    if (chart.id != chart_.id || !isSameAxis(chart.x, chart_.x) || !isSameAxis(chart.y, chart_.y))
        resetZoom();
    if (filter_.hidesAny())
        filter_.applyTo(chart);
    if (chart_.series.empty() && chart_.bars.empty())
        view_.reset();
    if (!haveSameBackdrop(chart, chart_))
        layout_.reset();
    chart_ = std::move(chart);
    allSeries_ = std::move(allSeries);
    viewIsStale_ = imageIsStale_ = isNew_ = true;
}

void ChartCanvas::setFilter(const CurveFilter& filter) {
    filter_ = filter;
    filter_.applyTo(chart_);
    view_.reset();
    layout_.reset();
}

void ChartCanvas::setSurface(const Surface& surface) {
    if (surface != surface_)
        layout_.reset();
    surface_ = surface;
}

double ChartCanvas::ownLeft() {
    layout();
    return ownLeft_;
}

void ChartCanvas::setLeastLeft(double left) {
    if (std::exchange(leastLeft_, left) != left)
        layout_.reset();
}

void ChartCanvas::resetZoom() {
    zoom_ = {};
    view_.reset();
}

void ChartCanvas::followAcross(const ChartCanvas& other) {
    if (!other.isZoomed())
        return resetZoom();
    zoom_.x = other.zoom_.x;
    viewIsStale_ = true;
}

void ChartCanvas::zoom(QPointF pixel, double xFactor, double yFactor) {
    if (!canMove())
        return;
    if (chart_.equalScales)
        xFactor = yFactor = xFactor != 1 ? xFactor : yFactor;
    const auto scaled = [](const Range& range, double fixed, double factor) {
        fixed = std::clamp(fixed, range.min, range.max);
        constexpr double largest = std::numeric_limits<double>::max();
        return Range{std::max(fixed + (range.min - fixed) * factor, -largest),
                     std::min(fixed + (range.max - fixed) * factor, largest)};
    };
    const ChartLayout& now = layout();
    if (xFactor != 1)
        zoom_.x = scaled(now.view.x, now.xScale.coordinate(pixel.x()), xFactor);
    if (yFactor != 1) {
        zoom_.y = scaled(now.view.y, now.paneAt(pixel).yScale.coordinate(pixel.y()), yFactor);
        zoom_.secondY =
            scaled(now.view.secondY, now.paneAt(pixel).secondScale.coordinate(pixel.y()), yFactor);
    }
    viewIsStale_ = true;
}

void ChartCanvas::pan(QPointF shift) {
    if (!canMove())
        return;
    const auto moved = [](const Range& range, double share) {
        return Range{range.min + share * spanOf(range), range.max + share * spanOf(range)};
    };
    const ChartLayout& now = layout();
    if (shift.x() != 0 || chart_.equalScales)
        zoom_.x = moved(now.view.x, -shift.x() / now.plot.width());
    if (shift.y() != 0 || chart_.equalScales) {
        zoom_.y = moved(now.view.y, shift.y() / now.panes.front().plot.height());
        zoom_.secondY = moved(now.view.secondY, shift.y() / now.panes.front().plot.height());
    }
    viewIsStale_ = true;
}

const ChartLayout& ChartCanvas::layout() {
    if (isZoomed() && allSeries_) {
        chart_.series = std::exchange(allSeries_, nullptr)();
        filter_.applyTo(chart_);
        imageIsStale_ = true;
    }
    if (viewIsStale_ || !view_) {
        const View view = fittedView(chart_, zoom_, view_);
        if (view != view_)
            layout_.reset();
        view_ = view;
        viewIsStale_ = false;
    }
    if (!layout_) {
        const auto layOutFrom = [this](double left) {
            layout_.emplace(chart_, *view_, QRectF(QPointF(), surface_.size), surface_.theme,
                            QPointF(left, 0), surface_.corner, surface_.sharedLegend);
            return layout_->plot.left();
        };
        if (ownLeft_ = layOutFrom(0); ownLeft_ < leastLeft_)
            layOutFrom(leastLeft_);
        backdropIsStale_ = imageIsStale_ = true;
    }
    return *layout_;
}

QSize ChartCanvas::pixelSize() const {
    return QSize(qCeil(surface_.size.width() * surface_.pixelRatio),
                 qCeil(surface_.size.height() * surface_.pixelRatio))
        .expandedTo({1, 1});
}

void ChartCanvas::drawInto(QImage& target) {
    const ChartLayout& now = layout();
    if (std::exchange(backdropIsStale_, false)) {
        if (backdrop_.size() != pixelSize())
            backdrop_ = QImage(pixelSize(), QImage::Format_RGB32);
        backdrop_.setDevicePixelRatio(surface_.pixelRatio);
        backdrop_.fill(surface_.theme.color(Ink::Role::Paper));
        QPainter painter(&backdrop_);
        paintBackdrop(painter, chart_, now);
    }
    for (int row = 0; row < backdrop_.height(); ++row)
        std::memcpy(target.scanLine(row), backdrop_.constScanLine(row), sizeof(QRgb) * backdrop_.width());
    QPainter painter(&target);
    paintContent(painter, chart_, now);
}

const QImage& ChartCanvas::image() {
    layout();
    if (std::exchange(imageIsStale_, false)) {
        if (image_.size() != pixelSize())
            image_ = QImage(pixelSize(), QImage::Format_RGB32);
        image_.setDevicePixelRatio(surface_.pixelRatio);
        drawInto(image_);
    }
    return image_;
}

bool ChartCanvas::drawIfNew(QImage& target) {
    if (!std::exchange(isNew_, false) || target.size() != pixelSize())
        return false;
    drawInto(target);
    return true;
}

} // namespace oscilla::ui
