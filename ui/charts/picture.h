#pragma once

#include <QImage>

#include <filesystem>
#include <functional>

class QPainter;

namespace oscilla::ui {

/// Something to draw, at a physical size. Its painter's unit is the logical pixel.
struct Picture {
    static constexpr double pixelsPerInch = 96;

    QSizeF size;
    double dpi = 192; ///< Of images; SVG and PDF are vectors.
    QColor paper;
    QString title;
    std::function<void(QPainter&)> paint;

    QSize imageSize() const { return (size * (dpi / pixelsPerInch)).toSize().expandedTo({1, 1}); }
};

/// Throws InputError when the image would be too large to hold.
QImage imageOf(const Picture& picture);
/// Paints on an image of this resolution, in logical pixels.
void paintOver(QImage& image, double dpi, const std::function<void(QPainter&)>& paint);
QByteArray svgOf(const Picture& picture);
QByteArray pdfOf(const Picture& picture);
QByteArray pngOf(const QImage& image);

/// Writes .png, .svg or .pdf, whole or not at all. Throws InputError.
void savePicture(const Picture& picture, const std::filesystem::path& path);

/// Offers the picture as an image and as SVG.
void copyPicture(const Picture& picture);

} // namespace oscilla::ui
