#include "ui/charts/line_rasteriser.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace oscilla::ui {
namespace {

/// 256 / (255 - covered), times 2^16 and rounded up: the weight of each further step of coverage.
constexpr std::array<std::uint32_t, 256> shareOfTheRest = [] {
    std::array<std::uint32_t, 256> shares{};
    for (std::uint32_t covered = 0; covered < 255; ++covered)
        shares[covered] = (256 << 16) / (255 - covered) + 1;
    return shares;
}();

/// `over` on `under` with a weight out of 256, two channels to a multiplication.
inline std::uint32_t blendedPixel(std::uint32_t under, std::uint32_t over, std::uint32_t weight) {
    const std::uint32_t rest = 256 - weight;
    const std::uint32_t redBlue = ((over & 0xff00ff) * weight + (under & 0xff00ff) * rest) >> 8;
    const std::uint32_t green = ((over & 0xff00) * weight + (under & 0xff00) * rest) >> 8;
    return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}

} // namespace

LineRasteriser::LineRasteriser(QImage& image, const QTransform& toDevice, const QColor& color, double width)
    : pixels_(reinterpret_cast<std::uint32_t*>(image.bits())), columns_(image.width()), rows_(image.height()),
      toDevice_(toDevice * QTransform::fromTranslate(-0.5, -0.5)), color_(color.rgb()),
      width_(width * toDevice.m11()) {
    thread_local std::vector<std::uint16_t> coverage;
    thread_local std::uint16_t stamp = 0;
    const std::size_t size = static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_);
    if (stamp == 0xff00 || coverage.size() < size) {
        coverage.assign(size, 0);
        stamp = 0;
    }
    stamp += 0x100;
    stamp_ = stamp;
    coverage_ = coverage.data();
}

void LineRasteriser::draw(std::span<const QPointF> line, const QList<qreal>& pattern) {
    QPointF from = toDevice_.map(line.front());
    if (line.size() == 1)
        return drawSegment(from, from);
    const double unit = std::max(width_, 1.0);
    qsizetype part = 0;
    double left = pattern.isEmpty() ? 0 : pattern[0] * unit;
    for (const QPointF& point : line.subspan(1)) {
        const QPointF to = toDevice_.map(point);
        double length = pattern.isEmpty() ? 0 : std::sqrt(QPointF::dotProduct(to - from, to - from));
        while (length > left) {
            const QPointF turn = from + (to - from) * (left / length);
            if (part % 2 == 0)
                drawSegment(from, turn);
            from = turn;
            length -= left;
            part = part + 1 == pattern.size() ? 0 : part + 1;
            left = pattern[part] * unit;
        }
        if (part % 2 == 0)
            drawSegment(from, to);
        left -= length;
        from = to;
    }
}

void LineRasteriser::drawSegment(QPointF from, QPointF to) {
    const auto x0 = static_cast<float>(from.x());
    const auto y0 = static_cast<float>(from.y());
    const auto dx = static_cast<float>(to.x() - from.x());
    const auto dy = static_cast<float>(to.y() - from.y());
    const float length = std::sqrt(dx * dx + dy * dy);
    const float ux = length > 1e-4f ? dx / length : 1;
    const float uy = length > 1e-4f ? dy / length : 0;
    const auto reach = static_cast<float>(width_ / 2 + 0.5);

    // Each row meets the band around the segment's line in one span, which the bounding box cuts short.
    const bool isLevel = std::abs(uy) < 1e-3f;
    const float drift = isLevel ? 0 : ux / uy;
    const float halfSpan = isLevel ? length + reach : reach / std::abs(uy);
    const float leftmost = std::max(x0 + std::min(dx, 0.f) - reach, -1.f);
    const float rightmost = std::min(x0 + std::max(dx, 0.f) + reach, static_cast<float>(columns_ - 1));
    const int firstRow = static_cast<int>(std::max(y0 + std::min(dy, 0.f) - reach, -1.f) + 1);
    const int lastRow = std::min(static_cast<int>(y0 + std::max(dy, 0.f) + reach), rows_ - 1);
    const std::uint32_t color = color_;
    const int stamp = stamp_;
    const float halfLength = length / 2;

    for (int row = firstRow; row <= lastRow; ++row) {
        const float y = static_cast<float>(row) - y0;
        const float middle = x0 + drift * y;
        const int first = static_cast<int>(std::max(middle - halfSpan, leftmost) + 1);
        const int last = static_cast<int>(std::min(middle + halfSpan, rightmost));
        std::uint32_t* pixels = pixels_ + static_cast<std::ptrdiff_t>(row) * columns_;
        std::uint16_t* coverage = coverage_ + static_cast<std::ptrdiff_t>(row) * columns_;
        float along = (static_cast<float>(first) - x0) * ux + y * uy;
        float across = (static_cast<float>(first) - x0) * uy - y * ux;
        for (int column = first; column <= last; ++column, along += ux, across += uy) {
            // Free of branches, which the edges of a line would mispredict at every other pixel.
            const float beyond = std::abs(along - halfLength) - halfLength;
            const float past = (beyond + std::abs(beyond)) / 2;
            const int covered =
                std::min(static_cast<int>((reach - std::sqrt(across * across + past * past)) * 255), 255);
            const int before = std::max(coverage[column] - stamp, 0);
            const int after = std::max(covered, before);
            coverage[column] = static_cast<std::uint16_t>(stamp + after);
            const std::uint32_t weight =
                static_cast<std::uint32_t>(after - before) * shareOfTheRest[before] >> 16;
            pixels[column] = blendedPixel(pixels[column], color, weight);
        }
    }
}

} // namespace oscilla::ui
