#include "core/base/elementary/elementary.h"
#include "core/base/elementary/wide.h"

#include <algorithm>
#include <cmath>

namespace oscilla::elementary {
namespace {

constexpr int slopeSteps = 32;

/// The angle of each slope j/32. Neighbours differ by the angle of the slope 32/(32² + j (j - 1)).
constexpr auto anglesOfSlopes = [] {
    std::array<Wide, slopeSteps + 1> angles;
    for (int j = 1; j <= slopeSteps; ++j) {
        const Wide slope = Wide(slopeSteps) / (slopeSteps * slopeSteps + j * (j - 1));
        Wide sum = 0;
        for (int power = 19; power > 0; power -= 2)
            sum = Wide(1) / power - slope * slope * sum;
        angles[j] = angles[j - 1] + slope * sum;
    }
    return angles;
}();

/// Of the point (±across, up), whose larger side is of moderate size. The point is turned back by the nearest
/// angle of the table, which leaves a slope below 1/64.
double angleOfPoint(Wide up, Wide across, bool isLeft) {
    const bool isSteep = up.head > across.head;
    if (isSteep)
        std::swap(up, across);
    const double step = nearestWhole(slopeSteps * (up.head / across.head));
    const double near = step / slopeSteps;
    const Wide u = splitAt(47, up.head);
    const Wide a = splitAt(47, across.head);
    const Wide rise = exactSum(up.head - near * a.head, up.tail - near * (a.tail + across.tail));
    const Wide run = orderedSum(across.head, near * u.head) + (across.tail + near * (u.tail + up.tail));
    const Wide slope = rise / run;
    const double square = slope.head * slope.head;
    const double bend =
        slope.head * square * polynomial(square, std::array{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9});
    Wide angle = anglesOfSlopes[static_cast<std::size_t>(step)] + Wide(slope.head, slope.tail + bend);
    if (isSteep)
        angle = isLeft ? halfPi + angle : halfPi - angle;
    else if (isLeft)
        angle = halfPi + halfPi - angle;
    return angle.head;
}

/// √(1 - x²)
Wide otherLeg(double x) {
    const Wide square = exactSum(1, -x) * exactSum(1, x);
    const double root = std::sqrt(square.head);
    return {root, root > 0 ? (square - exactProduct(root, root)).head / (2 * root) : 0};
}

/// A power of two that brings a size to where its square neither overflows nor vanishes.
double moderatingScale(double size) {
    return size > 0x1p300 ? 0x1p-600 : size < 0x1p-300 ? 0x1p700 : 1;
}

} // namespace

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y))
        return x + y;
    double up = std::abs(y);
    double across = std::abs(x);
    if (std::isinf(up) || std::isinf(across)) {
        up = std::isinf(up);
        across = std::isinf(across);
    } else if (up == 0) {
        across = 1;
    }
    if (up < 0x1p-30 * across && x > 0)
        return std::copysign(up / across, y);
    const double scale = moderatingScale(std::max(up, across));
    return std::copysign(angleOfPoint(scale * up, scale * across, std::signbit(x)), y);
}

double atan(double x) {
    return atan2(x, 1);
}

double asin(double x) {
    return std::abs(x) <= 1 ? std::copysign(angleOfPoint(std::abs(x), otherLeg(x), false), x) : NAN;
}

double acos(double x) {
    return std::abs(x) <= 1 ? angleOfPoint(otherLeg(x), std::abs(x), x < 0) : NAN;
}

double hypot(double x, double y) {
    if (std::isinf(x) || std::isinf(y))
        return INFINITY;
    const double scale = moderatingScale(std::max(std::abs(x), std::abs(y)));
    const double length = std::sqrt((scale * x) * (scale * x) + (scale * y) * (scale * y));
    return scale == 1 ? length : length / scale;
}

} // namespace oscilla::elementary
