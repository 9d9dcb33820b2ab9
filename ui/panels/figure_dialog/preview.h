#pragma once

#include <QImage>
#include <QWidget>

namespace oscilla::ui {

/// A page, as large as fits, or a message in its place.
class Preview : public QWidget {
public:
    explicit Preview(QWidget* parent = nullptr);

    const QImage& image() const { return image_; }
    void showImage(QImage image);
    void showMessage(const QString& message);

    /// The resolution at which a page of this size in inches fills the widget.
    double dpiToFill(QSizeF inches) const;

    QSize sizeHint() const override { return {640, 440}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF room() const { return QRectF(rect()).adjusted(14, 14, -14, -14); }

    QImage image_;
    QString message_;
};

} // namespace oscilla::ui
