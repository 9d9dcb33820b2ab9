#pragma once

#include "ui/panels/model/rig/rig_sheet.h"

#include <QWidget>

namespace oscilla::ui {

class Document;
class RigDrawing;

/// Where a rig is drawn, by mouse or by keys. The arrow keys move a cursor, and Enter is its button.
class RigCanvas : public QWidget {
    Q_OBJECT
public:
    RigCanvas(Document& document, RigDrawing& drawing, QWidget* parent = nullptr);

    /// With none, it chooses and moves parts.
    void setTool(std::optional<RigKind> tool);
    /// The present stroke or the part under the cursor, in a few words.
    QString readout() const;
    bool isDragging() const { return gesture_ != Gesture::None; }

    const RigSheet& sheet() const { return sheet_; }
    void fit();
    void duplicate();

signals:
    /// The cursor, the view or the gesture has changed.
    void stirred();
    void dismissed();
    void valuesAsked();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture { None, Stroke, Move, Box, Pan };

    void showSketch();
    void aimAt(QPointF pixel, Qt::KeyboardModifiers keys);
    void press(Qt::KeyboardModifiers keys);
    void release(bool waitsForSecondEnd);
    void cancel();
    void previewMove(Qt::KeyboardModifiers keys);
    void nudge(PlanePoint direction, Qt::KeyboardModifiers keys);
    void chooseNext(int step);
    void stir();
    void paintMarks(QPainter& painter) const;
    void paintFault(QPainter& painter) const;
    void paintInvitation(QPainter& painter) const;

    Document& document_;
    RigDrawing& drawing_;
    RigSheet sheet_;
    std::string shownName_;
    bool keepsFitted_ = true; ///< Until the user takes hold of the view.
    std::optional<RigKind> tool_;
    Gesture gesture_ = Gesture::None;
    std::optional<QPointF> cursor_;
    QPointF pressedAt_;
    RigSpot spot_, start_;
    std::optional<std::string> movedText_; ///< What the text would be if the drag ended now.
};

} // namespace oscilla::ui
