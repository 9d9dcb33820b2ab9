#pragma once

#include "ui/scene/stroke_painter.h"

namespace oscilla::ui {

struct Footnote {
    TextLine text;
    Ink::Role ink = Ink::Role::Muted;
    double arrowLength = 0; ///< Of a sample arrow before the text; 0 for none.
    double arrowWidth = 0;
};

/// Keys and remarks at the foot of a scene. They are set from the right, and go up a line when one is full.
class Footnotes {
public:
    Footnotes(std::vector<Footnote> notes, const QRectF& area, double em);

    double height() const { return height_; }
    void paint(StrokePainter& strokes) const;

private:
    std::vector<Footnote> notes_;
    std::vector<QRectF> boxes_; ///< Of those that fit.
    double height_ = 0;
};

} // namespace oscilla::ui
