#pragma once

#include "core/simulation/frame.h"
#include "ui/scene/stroke_painter.h"

namespace oscilla::ui {

/// The rows above a scene that say which outline is which lane, and which lanes have stopped.
/// A single lane that is running needs none. Beside a legend it keeps to what that can't say: which lane is
/// solid, and which have stopped or run away.
class LaneKey {
public:
    LaneKey(const Frame& frame, bool hasLegend, const QRectF& area, const Theme& theme, LabelCache& labels);

    double height() const { return height_; }
    void paint(StrokePainter& strokes) const;

private:
    struct Entry {
        TextLine text;
        QPointF place; ///< The left of its swatch, halfway up.
        std::size_t lane = 0;
        bool stopped = false;
    };

    std::vector<Entry> entries_;
    std::size_t solid_;
    double em_;
    double height_ = 0;
};

} // namespace oscilla::ui
