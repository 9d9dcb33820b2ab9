#include "ui/charts/polylines.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

void Polylines::moveTo(QPointF point) {
    starts_.push_back(points_.size());
    points_.push_back(point);
}

void Polylines::add(std::initializer_list<QPointF> line) {
    starts_.push_back(points_.size());
    points_.insert(points_.end(), line);
}

std::span<const QPointF> Polylines::operator[](std::size_t index) const {
    const std::size_t end = index + 1 < starts_.size() ? starts_[index + 1] : points_.size();
    return std::span(points_).subspan(starts_[index], end - starts_[index]);
}

void PolylineBuilder::add(QPointF point) {
    if (!std::isfinite(point.x() + point.y()))
        return breakLine();
    const bool isInside = point.x() >= clip_.left() && point.x() <= clip_.right() &&
                          point.y() >= clip_.top() && point.y() <= clip_.bottom();
    if (isOpen_ && isInside)
        extendTo(point);
    else if (hasPrevious_)
        addClipped(previous_, point);
    previous_ = point;
    hasPrevious_ = true;
}

void PolylineBuilder::breakLine() {
    closeLine();
    hasPrevious_ = false;
}

Polylines PolylineBuilder::take() {
    breakLine();
    return std::move(lines_);
}

// Liang and Barsky's clipping: each edge narrows the part of the segment that is inside.
void PolylineBuilder::addClipped(QPointF from, QPointF to) {
    const QPointF step = to - from;
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double start, double change, double low, double high) {
        if (change == 0)
            return start >= low && start <= high;
        const double first = (low - start) / change;
        const double second = (high - start) / change;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
        return enter <= leave;
    };
    if (!narrow(from.x(), step.x(), clip_.left(), clip_.right()) ||
        !narrow(from.y(), step.y(), clip_.top(), clip_.bottom()))
        return closeLine();
    if (!isOpen_) {
        isOpen_ = true;
        anchor_ = end_ = from + enter * step;
        reach_ = 0;
        lines_.moveTo(anchor_);
    }
    extendTo(from + leave * step);
    if (leave < 1)
        closeLine();
}

void PolylineBuilder::extendTo(QPointF point) {
    if (reach_ > 0) {
        const QPointF offset = point - anchor_;
        const double along = QPointF::dotProduct(offset, direction_);
        const double across = offset.x() * direction_.y() - offset.y() * direction_.x();
        if (along >= reach_ && across >= low_ * along && across <= high_ * along) {
            const double inverse = 1 / along;
            low_ = std::max(low_, (across - tolerance_) * inverse);
            high_ = std::min(high_, (across + tolerance_) * inverse);
            reach_ = along;
            end_ = point;
            return;
        }
        lines_.lineTo(end_);
        anchor_ = end_;
        reach_ = 0;
    }
    end_ = point;
    const QPointF offset = point - anchor_;
    const double squared = QPointF::dotProduct(offset, offset);
    if (squared <= tolerance_ * tolerance_)
        return;
    reach_ = std::sqrt(squared);
    direction_ = offset / reach_;
    high_ = tolerance_ / reach_;
    low_ = -high_;
}

void PolylineBuilder::closeLine() {
    if (isOpen_)
        lines_.lineTo(end_);
    isOpen_ = false;
}

} // namespace oscilla::ui
