#pragma once

#include "ui/charts/chart.h"
#include "ui/theme/text_line.h"

namespace oscilla::ui {

/// How a series looks.
struct Swatch {
    Ink ink;
    Series::Style style = Series::Style::Line;
    std::size_t dash = 0;
    bool faint = false;
    bool isReference = false;
    bool isBlock = false; ///< A part of a bar.

    bool operator==(const Swatch&) const = default;
};

inline Swatch swatchOf(const Series& series) {
    return {series.ink, series.style, series.dash, series.faint, series.isReference};
}

struct LegendEntry {
    RichText name;
    Swatch swatch;
    bool hasReading = false;
    bool isHidden = false;

    bool namesSameAs(const LegendEntry& other) const {
        return name == other.name && swatch.ink == other.swatch.ink;
    }
    bool operator==(const LegendEntry&) const = default;
};

/// One entry for each distinct name of the series, regions and parts of bars that want one.
std::vector<LegendEntry> legendEntries(const Chart& chart);

/// The entries that two or more of the charts have, for one legend that serves them all.
std::vector<LegendEntry> sharedLegendEntries(const std::vector<const Chart*>& charts);

/// The entries that a chart has to show itself: not the shared ones, nor those that label its strips.
std::vector<LegendEntry> ownLegendEntries(const Chart& chart, const std::vector<LegendEntry>& shared);

/// Entries set in rows. To fit, the type shrinks, then long names are cut, and at last entries are counted
/// and left out; none ever overlaps another. Readings get fixed room, so that their changes move nothing.
class Legend {
public:
    struct Item {
        LegendEntry entry;
        TextLine name;
        QRectF box;
    };

    Legend() = default;
    Legend(const std::vector<LegendEntry>& entries, const QFont& font, QSizeF room);

    QSizeF size() const { return size_; }
    const std::vector<Item>& items() const { return items_; }
    std::size_t omitted() const { return omitted_; }
    void moveTo(QPointF corner);
    /// The name of the curve whose entry is at this pixel.
    std::optional<RichText> nameAt(QPointF pixel) const;
    bool showsReadingOf(const Series& series) const;

    void paintNames(QPainter& painter, const Theme& theme) const;
    void paintReadings(QPainter& painter, const Chart& chart, const Theme& theme) const;

private:
    /// Whether all the entries found a place.
    bool arrange(const std::vector<LegendEntry>& entries, QSizeF room, double widest);
    double swatchWidth() const;
    double nameOffset() const { return swatchWidth() + 0.4 * emOf(font_); }

    QFont font_;
    std::vector<Item> items_;
    std::size_t omitted_ = 0;
    QSizeF size_{0, 0};
    bool hasDashes_ = false;
};

} // namespace oscilla::ui
