#include "ui/charts/chart_canvas.h"

#include "ui/charts/chart_painter.h"

#include <QPainter>
#include <QtMath>

#include <cstring>

namespace oscilla::ui {

void ChartCanvas::setChart(Chart chart) {
    const auto isSameAxis = [](const Axis& a, const Axis& b) {
        return a.logarithmic == b.logarithmic && a.label == b.label;
    };
    if (chart.id != chart_.id || !isSameAxis(chart.x, chart_.x) || !isSameAxis(chart.y, chart_.y))
        resetZoom();
    if (chart_.series.empty() && chart_.bars.empty())
        view_.reset();
    if (!haveSameBackdrop(chart, chart_))
        layout_.reset();
    chart_ = std::move(chart);
    viewIsStale_ = imageIsStale_ = true;
}

void ChartCanvas::setSurface(QSize size, double pixelRatio, const Theme& theme) {
    if (size == size_ && pixelRatio == pixelRatio_ && theme == theme_)
        return;
    size_ = size;
    pixelRatio_ = pixelRatio;
    theme_ = theme;
    layout_.reset();
}

void ChartCanvas::resetZoom() {
    zoom_ = {};
    view_.reset();
}

void ChartCanvas::zoom(QPointF pixel, double xFactor, double yFactor) {
    if (!canMove())
        return;
    if (chart_.equalScales)
        xFactor = yFactor = xFactor != 1 ? xFactor : yFactor;
    const auto scaled = [](const Range& range, double fixed, double factor) {
        fixed = std::clamp(fixed, range.min, range.max);
        return Range{fixed + (range.min - fixed) * factor, fixed + (range.max - fixed) * factor};
    };
    const ChartLayout& now = layout();
    if (xFactor != 1)
        zoom_.x = scaled(now.view.x, now.xScale.coordinate(pixel.x()), xFactor);
    if (yFactor != 1)
        zoom_.y = scaled(now.view.y, now.yScale.coordinate(pixel.y()), yFactor);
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
    if (shift.y() != 0 || chart_.equalScales)
        zoom_.y = moved(now.view.y, shift.y() / now.plot.height());
    viewIsStale_ = true;
}

const ChartLayout& ChartCanvas::layout() {
    if (viewIsStale_ || !view_) {
        const View view = fittedView(chart_, zoom_, view_);
        if (view != view_)
            layout_.reset();
        view_ = view;
        viewIsStale_ = false;
    }
    if (!layout_) {
        layout_.emplace(chart_, *view_, QRectF(QPointF(), size_), theme_);
        backdropIsStale_ = imageIsStale_ = true;
    }
    return *layout_;
}

const QImage& ChartCanvas::image() {
    const ChartLayout& now = layout();
    if (backdropIsStale_) {
        const QSize pixels(qCeil(size_.width() * pixelRatio_), qCeil(size_.height() * pixelRatio_));
        for (QImage* image : {&backdrop_, &image_}) {
            if (image->size() != pixels)
                *image = QImage(pixels.expandedTo({1, 1}), QImage::Format_RGB32);
            image->setDevicePixelRatio(pixelRatio_);
        }
        backdrop_.fill(theme_.color(Ink::Role::Paper));
        QPainter painter(&backdrop_);
        paintBackdrop(painter, chart_, now);
        backdropIsStale_ = false;
    }
    if (imageIsStale_) {
        std::memcpy(image_.bits(), backdrop_.constBits(), static_cast<std::size_t>(backdrop_.sizeInBytes()));
        QPainter painter(&image_);
        paintContent(painter, chart_, now);
        imageIsStale_ = false;
    }
    return image_;
}

} // namespace oscilla::ui
