#pragma once

#include "ui/document/document.h"

#include <QAbstractSlider>

namespace oscilla::ui {

/// The run so far as a track to scrub along, with a mark at each edit.
class TimelineTrack : public QAbstractSlider {
    Q_OBJECT
public:
    explicit TimelineTrack(Document& document, QWidget* parent = nullptr);

    double pixelAt(double time) const;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double shownTime() const;
    double timeAt(double pixel) const;
    double margin() const;
    void showFrame();

    Document& document_;
    std::array<int, 3> painted_{}; ///< The pixels of now and of the furthest time, and the count of marks.
};

} // namespace oscilla::ui
