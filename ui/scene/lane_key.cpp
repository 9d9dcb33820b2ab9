#include "ui/scene/lane_key.h"

#include "core/base/number_text.h"
#include "core/simulation/live/runaway.h"
#include "ui/scene/scene_evaluator.h"

namespace oscilla::ui {

namespace {

constexpr double swatchWidth = 1.5; // In ems.
constexpr double keyRowHeight = 1.45;

} // namespace

LaneKey::LaneKey(const Frame& frame, bool hasLegend, const QRectF& area, const Theme& theme,
                 LabelCache& labels)
    : solid_(solidLaneOf(frame)), em_(0.9 * emOf(theme.font)) {
    if (frame.lanes.size() == 1 && !frame.lanes[0].failure)
        return;
    const double left = area.left() + em_;
    QPointF place(left, area.top() + 1.05 * em_);
    for (std::size_t index = 0; index < frame.lanes.size(); ++index) {
        const LaneFrame& lane = frame.lanes[index];
        const std::string stop = lane.failure              ? ", stopped at t = " + roundedText(lane.time)
                                 : hasRunAway(lane, frame) ? ", ran away"
                                                           : "";
        if (hasLegend && index != solid_ && stop.empty())
            continue;
        const TextLine& text = labels.line(lane.label + stop + " ", theme.font, em_); // Words, not a symbol.
        const double width = (swatchWidth + 0.45) * em_ + text.width();
        if (place.x() > left && place.x() + width > area.right())
            place = {left, place.y() + keyRowHeight * em_};
        if (place.x() + width > area.right() || place.y() > area.top() + area.height() / 3)
            break;
        entries_.push_back({text, place, index, lane.hasFailed()});
        height_ = place.y() + keyRowHeight * em_ / 2 - area.top();
        place.rx() += width + 1.3 * em_;
    }
}

void LaneKey::paint(StrokePainter& strokes) const {
    for (const Entry& entry : entries_) {
        const std::size_t lane = entry.lane;
        const QRectF swatch(entry.place.x(), entry.place.y() - 0.42 * em_, swatchWidth * em_, 0.84 * em_);
        strokes.painter.setPen(
            lane == solid_ ? strokes.pen(strokes.faint(0.7), 1.5)
                           : strokes.pen(strokes.theme.color(Ink::lane(lane)), 1.5, laneDashes(lane)));
        strokes.painter.setBrush(lane == solid_ ? QBrush(strokes.faint(0.2)) : QBrush());
        strokes.painter.drawRect(swatch);
        strokes.painter.setPen(strokes.color(entry.stopped ? Ink::Role::Danger : Ink::Role::Text));
        entry.text.draw(strokes.painter, {swatch.right() + 0.45 * em_, entry.place.y()},
                        Qt::AlignLeft | Qt::AlignVCenter);
    }
}

} // namespace oscilla::ui
