#pragma once

#include <QSlider>

namespace oscilla::ui {

/// The groove and handle of a ValueSlider. A click jumps to its point, and the wheel is left to the page.
class SliderTrack : public QSlider {
    Q_OBJECT
public:
    explicit SliderTrack(QWidget* parent = nullptr);

    double fraction() const { return static_cast<double>(value()) / maximum(); }
    /// Moves the handle without a signal. It is drawn hollow for a value beyond the range.
    void showFraction(double fraction, bool inRange);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void stepAsked(int steps);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    double handleRadius() const;
    double pixelAt(double fraction) const;
    void moveHandleTo(double pixel);

    double grabOffset_ = 0;
    bool inRange_ = true;
};

} // namespace oscilla::ui
