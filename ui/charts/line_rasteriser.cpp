#include "ui/charts/line_rasteriser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace oscilla::ui {
namespace {

// One value for each of four neighbouring pixels, which is about the width of a curve.
using QuadFloats [[gnu::vector_size(16)]] = float;
using QuadInts [[gnu::vector_size(16)]] = std::int32_t;
using QuadCoverage [[gnu::vector_size(8)]] = std::uint16_t;
/// Four pixels, each as two halves that hold two channels.
using QuadPixels [[gnu::vector_size(16)]] = std::uint16_t;

inline QuadFloats rootOf(QuadFloats a) {
#ifdef __SSE__
    return _mm_sqrt_ps(a);
#else
    return QuadFloats{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

inline QuadFloats largerOf(QuadFloats a, QuadFloats b) {
    return a > b ? a : b;
}

/// Raises the coverage that is stored for four pixels to `covered`, out of 255. Returns the weights, out of
/// 256, with which the colour has to be blended in once more to reach it.
inline QuadInts raiseCoverage(std::uint16_t* coverage, int stamp, QuadFloats covered) {
    QuadCoverage stored;
    std::memcpy(&stored, coverage, sizeof stored);
    const QuadFloats before = largerOf(
        __builtin_convertvector(__builtin_convertvector(stored, QuadInts) - stamp, QuadFloats), QuadFloats{});
    const QuadInts after = __builtin_convertvector(largerOf(covered < 255 ? covered : 255, before), QuadInts);
    stored = __builtin_convertvector(after + stamp, QuadCoverage);
    std::memcpy(coverage, &stored, sizeof stored);
    const QuadFloats gain = __builtin_convertvector(after, QuadFloats) - before;
    return __builtin_convertvector(256 * gain / largerOf(255 - before, QuadFloats{} + 1), QuadInts);
}

inline void blendQuad(std::uint32_t* pixels, QuadPixels over, QuadInts weights) {
    QuadPixels under;
    std::memcpy(&under, pixels, sizeof under);
    const auto weight = std::bit_cast<QuadPixels>(weights | weights << 16);
    const QuadPixels rest = 256 - weight;
    const QuadPixels low = ((over & 0xff) * weight + (under & 0xff) * rest) >> 8;
    const QuadPixels high = ((over >> 8) * weight + (under >> 8) * rest) & 0xff00;
    const QuadPixels blended = low | high;
    std::memcpy(pixels, &blended, sizeof blended);
}

} // namespace

LineRasteriser::LineRasteriser(QImage& image, const QTransform& toDevice, const QColor& color, double width)
    : pixels_(reinterpret_cast<std::uint32_t*>(image.bits())), rowLength_(image.bytesPerLine() / 4),
      columns_(image.width()), rows_(image.height()),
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
    const auto color = std::bit_cast<QuadPixels>(std::array{color_, color_, color_, color_});
    const int lastQuad = columns_ - narrowest;
    const int stamp = stamp_;

    for (int row = firstRow; row <= lastRow; ++row) {
        const float y = static_cast<float>(row) - y0;
        const float middle = x0 + drift * y;
        const int first = static_cast<int>(std::max(middle - halfSpan, leftmost) + 1);
        const int last = static_cast<int>(std::min(middle + halfSpan, rightmost));
        std::uint32_t* pixels = pixels_ + row * rowLength_;
        std::uint16_t* coverage = coverage_ + static_cast<std::ptrdiff_t>(row) * columns_;
        // A pixel beyond the span is not covered, and one that is met twice gains nothing.
        for (int next = first; next <= last; next += 4) {
            const int column = std::min(next, lastQuad);
            const QuadFloats x = static_cast<float>(column) - x0 + QuadFloats{0, 1, 2, 3};
            const QuadFloats along = x * ux + y * uy;
            const QuadFloats across = x * uy - y * ux;
            const QuadFloats past = largerOf(largerOf(along - length, -along), QuadFloats{});
            const QuadFloats covered = (reach - rootOf(across * across + past * past)) * 255;
            blendQuad(pixels + column, color, raiseCoverage(coverage + column, stamp, covered));
        }
    }
}

} // namespace oscilla::ui
