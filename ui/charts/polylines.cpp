#include "ui/charts/polylines.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

bool isWithin(QPointF point, const QRectF& area) {
    return point.x() >= area.left() && point.x() <= area.right() && point.y() >= area.top() &&
           point.y() <= area.bottom();
}

/// Where a segment meets the line x = edge, which lies between its ends. The way is measured from the nearer
/// end, or the rounding of a far end would swamp the answer; and in halves, which can't overflow.
QPointF crossingAtX(QPointF near, QPointF far, double edge) {
    if (std::abs(far.x() / 2 - edge / 2) < std::abs(near.x() / 2 - edge / 2))
        std::swap(near, far);
    const double width = far.x() / 2 - near.x() / 2;
    const double share = width == 0 ? 0 : (edge / 2 - near.x() / 2) / width;
    return {edge, std::lerp(near.y(), far.y(), share)};
}

/// Cuts a segment to low ≤ x ≤ high. False if nothing is left. A cut end has the edge's own x, and a y
/// between the ends' own, so no rounding can put it outside.
bool cutAlongX(QPointF& from, QPointF& to, double low, double high) {
    if (std::max(from.x(), to.x()) < low || std::min(from.x(), to.x()) > high)
        return false;
    const auto cutEnd = [low, high](QPointF end, QPointF other) {
        return end.x() < low    ? crossingAtX(end, other, low)
               : end.x() > high ? crossingAtX(end, other, high)
                                : end;
    };
    from = cutEnd(from, to);
    to = cutEnd(to, from);
    return true;
}

bool cutSegment(QPointF& from, QPointF& to, const QRectF& area) {
    if (!cutAlongX(from, to, area.left(), area.right()))
        return false;
    QPointF turnedFrom = from.transposed();
    QPointF turnedTo = to.transposed();
    if (!cutAlongX(turnedFrom, turnedTo, area.top(), area.bottom()))
        return false;
    from = turnedFrom.transposed();
    to = turnedTo.transposed();
    return true;
}

} // namespace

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

bool Polylines::liesWithin(const QRectF& area) const {
    return std::ranges::all_of(points_, [&](QPointF point) { return isWithin(point, area); });
}

void PolylineBuilder::add(QPointF point) {
    if (!std::isfinite(point.x()) || !std::isfinite(point.y()))
        return breakLine();
    if (isOpen_ && isWithin(point, clip_))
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

void PolylineBuilder::addClipped(QPointF from, QPointF to) {
    const bool leaves = !isWithin(to, clip_);
    if (!cutSegment(from, to, clip_))
        return closeLine();
    if (!isOpen_) {
        isOpen_ = true;
        anchor_ = end_ = from;
        reach_ = 0;
        lines_.moveTo(anchor_);
    }
    extendTo(to);
    if (leaves)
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
