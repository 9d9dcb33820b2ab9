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
    std::vector<std::pair<std::string, std::size_t>> names;
    for (std::size_t index = 0; index < frame.lanes.size(); ++index) {
        const LaneFrame& lane = frame.lanes[index];
        const std::string stop = lane.failure              ? ", stopped at t = " + roundedText(lane.time)
                                 : hasRunAway(lane, frame) ? ", ran away"
                                                           : "";
        if (frame.lanes.size() == 1 ? lane.failure.has_value()
                                    : !hasLegend || index == solid_ || !stop.empty())
            names.emplace_back(lane.label + stop, index);
    }
    if (!frame.lanes[solid_].estimate.empty())
        names.emplace_back("Estimate", frame.lanes.size());
    const double left = area.left() + em_;
    QPointF place(left, area.top() + 1.05 * em_);
    for (const auto& [name, index] : names) {
        const TextLine& text = labels.line(name + " ", theme.font, em_); // Words, not a symbol.
        const double width = (swatchWidth + 0.45) * em_ + text.width();
        if (place.x() > left && place.x() + width > area.right())
            place = {left, place.y() + keyRowHeight * em_};
        if (place.x() + width > area.right() || place.y() > area.top() + area.height() / 3)
            break;
        entries_.push_back(
            {text, place, index, index < frame.lanes.size() && frame.lanes[index].hasFailed()});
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
