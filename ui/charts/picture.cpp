#include "ui/charts/picture.h"

#include "core/base/errors.h"
#include "core/base/files.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace oscilla::ui {
namespace {

constexpr double mostImagePixels = 100e6;

void paintAsVectors(const Picture& picture, QPaintDevice& device) {
    QPainter painter(&device);
    // A little beyond the edges, since a PDF's page is rounded to whole points.
    painter.fillRect(QRectF(QPointF(), picture.size + QSizeF(1, 1)), picture.paper);
    painter.setRenderHint(QPainter::Antialiasing);
    picture.paint(painter);
}

} // namespace

QImage imageOf(const Picture& picture) {
    const double scale = picture.dpi / Picture::pixelsPerInch;
    const QSizeF pixels = picture.size * scale;
    const bool fits = pixels.width() * pixels.height() <= mostImagePixels &&
                      std::max(pixels.width(), pixels.height()) < 32000;
    QImage image = fits ? QImage(picture.imageSize(), QImage::Format_RGB32) : QImage();
    if (image.isNull())
        throw InputError({}, "the image would have more than 100 million pixels, or 32000 along a side",
                         "Lower its size or its DPI, or save it as SVG or PDF.");
    image.fill(picture.paper);
    paintOver(image, picture.dpi, picture.paint);
    return image;
}

void paintOver(QImage& image, double dpi, const std::function<void(QPainter&)>& paint) {
    const auto setDpi = [&image](double value) {
        image.setDotsPerMeterX(qRound(value / 0.0254));
        image.setDotsPerMeterY(qRound(value / 0.0254));
    };
    // Fonts are sized by the image's own resolution, and would otherwise be magnified twice.
    setDpi(Picture::pixelsPerInch);
    {
        QPainter painter(&image);
        painter.scale(dpi / Picture::pixelsPerInch, dpi / Picture::pixelsPerInch);
        painter.setRenderHint(QPainter::Antialiasing);
        paint(painter);
    }
    setDpi(dpi);
}

QByteArray svgOf(const Picture& picture) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(static_cast<int>(Picture::pixelsPerInch));
    generator.setSize(picture.size.toSize());
    generator.setViewBox(QRectF(QPointF(), picture.size));
    generator.setTitle("-");
    generator.setDescription("Made with Oscilla");
    paintAsVectors(picture, generator);

    // Some versions of Qt escape the title and some do not, so it is put in here.
    QString title = picture.title.toHtmlEscaped();
    title.removeIf(
        [](QChar letter) { return letter.category() == QChar::Other_Control || letter.isNonCharacter(); });
    return QByteArray(buffer.data())
        .replace("<title>-</title>", "<title>" + title.toUtf8() + "</title>")
        .replace("font-family=\"Inter\"", "font-family=\"Inter, Helvetica, Arial, sans-serif\"");
}

QByteArray pdfOf(const Picture& picture) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(picture.title);
    writer.setCreator("Oscilla");
    writer.setResolution(static_cast<int>(Picture::pixelsPerInch));
    writer.setPageSize(
        QPageSize(picture.size / Picture::pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintAsVectors(picture, writer);
    return buffer.data();
}

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw InputError("the image could not be encoded as PNG");
    return buffer.data();
}

void savePicture(const Picture& picture, const std::filesystem::path& path) {
    const std::string format = extensionOf(path);
    if (format != "png" && format != "svg" && format != "pdf")
        throw InputError({path.string()}, "the name does not end in a picture's extension",
                         "Use .png, .svg or .pdf.");
    const QByteArray bytes = format == "png"   ? pngOf(imageOf(picture))
                             : format == "svg" ? svgOf(picture)
                                               : pdfOf(picture);
    writeFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

void copyPicture(const Picture& picture) {
    auto contents = std::make_unique<QMimeData>();
    contents->setImageData(imageOf(picture));
    contents->setData("image/svg+xml", svgOf(picture));
    QGuiApplication::clipboard()->setMimeData(contents.release());
}

} // namespace oscilla::ui
