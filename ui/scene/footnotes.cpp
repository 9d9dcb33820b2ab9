#include "ui/scene/footnotes.h"

namespace oscilla::ui {

Footnotes::Footnotes(std::vector<Footnote> notes, const QRectF& area, double em) : notes_(std::move(notes)) {
    const double lineHeight = 1.4 * em;
    const double right = area.right() - 2.4 * em; // The corner is the maximise button's.
    QPointF corner(right, area.bottom() - 0.2 * em);
    for (const Footnote& note : notes_) {
        const double width = note.text.width() + (note.arrowLength > 0 ? note.arrowLength + 0.45 * em : 0);
        if (corner.x() < right && corner.x() - width < area.left())
            corner = {right, corner.y() - lineHeight};
        if (corner.x() - width < area.left() || corner.y() - lineHeight < area.center().y())
            break;
        boxes_.emplace_back(corner - QPointF(width, lineHeight), corner);
        height_ = area.bottom() - boxes_.back().top();
        corner.rx() -= width + 1.4 * em;
    }
}

void Footnotes::paint(StrokePainter& strokes) const {
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Footnote& note = notes_[i];
        const QRectF& box = boxes_[i];
        const double y = box.center().y();
        strokes.painter.fillRect(box, strokes.color(Ink::Role::Paper));
        strokes.arrow({box.left(), y, box.left() + note.arrowLength, y}, strokes.color(note.ink),
                      note.arrowWidth);
        strokes.painter.setPen(strokes.color(note.ink));
        note.text.draw(strokes.painter, {box.right(), y}, Qt::AlignRight | Qt::AlignVCenter);
    }
}

} // namespace oscilla::ui
