#include "ui/charts/legend.h"

#include "ui/charts/series_painter.h"

#include <QPainter>

#include <algorithm>

namespace oscilla::ui {
namespace {

bool isEntryOf(const LegendEntry& entry, const Series& series) {
    return series.ink == entry.swatch.ink && series.legendName() == entry.name;
}

bool listsEntry(const std::vector<LegendEntry>& entries, const LegendEntry& entry) {
    return std::ranges::any_of(entries, [&](const LegendEntry& other) { return other.namesSameAs(entry); });
}

TextLine omissionNote(std::size_t count, const QFont& font) {
    return {QString("+%1").arg(count), font};
}

} // namespace

std::vector<LegendEntry> legendEntries(const Chart& chart) {
    std::vector<LegendEntry> entries;
    const auto add = [&](LegendEntry entry) {
        if (!entry.name.isEmpty() && !listsEntry(entries, entry))
            entries.push_back(std::move(entry));
    };
    for (const Series& series : chart.series)
        if (series.inLegend && series.visibility != Visibility::TableOnly)
            add({series.legendName(), swatchOf(series), !series.reading.isEmpty(), true});
    // An entry stands for several series, and counts as hidden once they all are.
    for (LegendEntry& entry : entries)
        entry.isHidden = std::ranges::none_of(chart.series, [&](const Series& series) {
            return series.inLegend && series.isShown() && isEntryOf(entry, series);
        });
    for (const Field& field : chart.fields)
        if (field.scale == Field::Scale::Region)
            add({field.value.label, {field.ink}, false, field.isHidden});
    for (const Bar& bar : chart.bars)
        for (const Bar::Part& part : bar.parts)
            add({part.label, {.ink = part.ink, .isBlock = true}});
    return entries;
}

std::vector<LegendEntry> sharedLegendEntries(const std::vector<const Chart*>& charts) {
    std::vector<LegendEntry> seen;
    std::vector<LegendEntry> shared;
    // In strips all curves are solid, so the swatches come from the other charts.
    for (const bool withStrips : {false, true})
        for (const Chart* chart : charts) {
            if (chart->strips.empty() == withStrips || !chart->notice.isEmpty() || !chart->bars.empty())
                continue;
            for (LegendEntry& entry : legendEntries(*chart)) {
                entry.hasReading = false;
                (listsEntry(seen, entry) ? shared : seen).push_back(std::move(entry));
            }
        }
    std::erase_if(seen, [&](const LegendEntry& entry) { return !listsEntry(shared, entry); });
    return seen;
}

std::vector<LegendEntry> ownLegendEntries(const Chart& chart, const std::vector<LegendEntry>& shared) {
    std::vector<LegendEntry> entries =
        chart.notice.isEmpty() ? legendEntries(chart) : std::vector<LegendEntry>();
    std::erase_if(entries, [&](const LegendEntry& entry) {
        const auto labels = [&](const Strip& strip) { return !strip.isHidden && strip.label == entry.name; };
        return (chart.bars.empty() && listsEntry(shared, entry)) || std::ranges::any_of(chart.strips, labels);
    });
    return entries;
}

Legend::Legend(const std::vector<LegendEntry>& entries, const QFont& font, QSizeF room) {
    hasDashes_ = std::any_of(entries.begin(), entries.end(), [](const auto& e) { return e.swatch.dash > 0; });
    for (const double scale : {0.92, 0.85, 0.77}) {
        font_ = scaledFont(font, scale);
        if (arrange(entries, room, room.width()))
            return;
    }
    if (arrange(entries, room, room.width() / 2 - emOf(font_) / 2))
        return;
    room.rwidth() -= omissionNote(entries.size(), font_).width() + emOf(font_) / 2;
    arrange(entries, room, room.width() / 2 - emOf(font_) / 2);
}

bool Legend::arrange(const std::vector<LegendEntry>& entries, QSizeF room, double widest) {
    const double em = emOf(font_);
    const double rowHeight = 1.36 * em;
    const double readingWidth = TextLine(" 8.8×10" + RichText::superscript("−88"), font_).width() + 0.2 * em;
    items_.clear();
    size_ = {0, 0};
    QPointF next;
    for (const LegendEntry& entry : entries) {
        const double fixed = nameOffset() + (entry.hasReading ? readingWidth : 0);
        const TextLine name(entry.name, font_, std::max(0.0, widest - fixed));
        const double width = fixed + name.width();
        if (next.x() > 0 && next.x() + width > room.width() + 0.1)
            next = {0, next.y() + rowHeight};
        if (next.y() + rowHeight > room.height() || width > room.width() + 0.1)
            break;
        items_.push_back({entry, name, QRectF(next, QSizeF(width, rowHeight))});
        size_ = size_.expandedTo({next.x() + width, next.y() + rowHeight});
        next.rx() += width + (entry.hasReading ? 0.5 : 0.95) * em;
    }
    omitted_ = entries.size() - items_.size();
    return omitted_ == 0;
}

double Legend::swatchWidth() const {
    return (hasDashes_ ? 1.9 : 1.2) * emOf(font_);
}

void Legend::moveTo(QPointF corner) {
    const QPointF shift = items_.empty() ? QPointF() : corner - items_.front().box.topLeft();
    for (Item& item : items_)
        item.box.translate(shift);
}

std::optional<RichText> Legend::nameAt(QPointF pixel) const {
    for (const Item& item : items_)
        if (item.box.contains(pixel) && !item.entry.swatch.isBlock)
            return item.entry.name;
    return std::nullopt;
}

bool Legend::showsReadingOf(const Series& series) const {
    return std::ranges::any_of(items_, [&](const Item& item) { return isEntryOf(item.entry, series); });
}

void Legend::paintNames(QPainter& painter, const Theme& theme) const {
    for (const auto& [entry, name, box] : items_) {
        Swatch swatch = entry.swatch;
        swatch.faint = swatch.faint || entry.isHidden;
        paintSwatch(painter, swatch, {box.topLeft(), QSizeF(swatchWidth(), box.height())}, theme);
        painter.setPen(entry.isHidden ? theme.tint({Ink::Role::Muted}, 0.75) : theme.color(Ink::Role::Text));
        const QPointF start(box.left() + nameOffset(), box.center().y());
        name.draw(painter, start, Qt::AlignLeft);
        if (entry.isHidden)
            painter.drawLine(start, start + QPointF(name.width(), 0));
    }
    if (omitted_ > 0 && !items_.empty()) {
        const QRectF& last = items_.back().box;
        painter.setPen(theme.color(Ink::Role::Muted));
        omissionNote(omitted_, font_)
            .draw(painter, {last.right() + emOf(font_) / 2, last.center().y()}, Qt::AlignLeft);
    }
}

void Legend::paintReadings(QPainter& painter, const Chart& chart, const Theme& theme) const {
    for (const Item& item : items_) {
        const auto series = std::find_if(chart.series.begin(), chart.series.end(), [&](const Series& s) {
            return !s.reading.isEmpty() && s.isShown() && isEntryOf(item.entry, s);
        });
        if (series == chart.series.end())
            continue;
        const double left = item.box.left() + nameOffset() + item.name.width() + 0.4 * emOf(font_);
        painter.setPen(theme.color(series->ink));
        TextLine(series->reading, font_, item.box.right() - left + 0.3 * emOf(font_))
            .draw(painter, {left, item.box.center().y()}, Qt::AlignLeft);
    }
}

} // namespace oscilla::ui
