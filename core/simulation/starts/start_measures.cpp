#include "core/simulation/starts/start_measures.h"

#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla {
namespace {

double stateDistance(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return std::sqrt(sum);
}

/// The area inside a smooth closed curve through evenly spaced points, and a bound on its error. A polygon's
/// area is off by a term in the square of the spacing, which that of every second point takes out.
template <class PointAt>
std::pair<double, double> enclosedArea(std::size_t count, PointAt pointAt) {
    const auto polygon = [&](std::size_t stride) {
        const std::span<const double> origin = pointAt(0);
        double sum = 0;
        for (std::size_t k = stride; k + stride < count; k += stride) {
            const std::span<const double> a = pointAt(k), b = pointAt(k + stride);
            sum += (a[0] - origin[0]) * (b[1] - origin[1]) - (b[0] - origin[0]) * (a[1] - origin[1]);
        }
        return sum / 2;
    };
    const double middle = polygon(2);
    const double fine = (4 * polygon(1) - middle) / 3;
    const double coarse = (4 * middle - polygon(4)) / 3;
    return {fine, std::abs(fine - coarse) / 4};
}

struct StraightLine {
    double slope = 0;
    double intercept = 0;
    double misfit = 0; ///< The sum of the squared residuals.
};

StraightLine lineThrough(std::span<const double> x, std::span<const double> y) {
    const auto mean = [](std::span<const double> values) {
        return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    };
    const double xMean = mean(x), yMean = mean(y);
    double xx = 0, xy = 0, yy = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        xx += (x[i] - xMean) * (x[i] - xMean);
        xy += (x[i] - xMean) * (y[i] - yMean);
        yy += (y[i] - yMean) * (y[i] - yMean);
    }
    return {xy / xx, yMean - xy / xx * xMean, yy - xy * xy / xx};
}

} // namespace

const StartList::Members* StartsFrame::find(StartGroup::Kind kind) const {
    const auto found =
        std::ranges::find(list->groups().rbegin(), list->groups().rend(), kind, &StartList::Members::kind);
    return found == list->groups().rend() ? nullptr : &*found;
}

std::size_t StartsFrame::failureCount() const {
    std::size_t count = 0;
    for (std::size_t lane = 0; lane < states.size(); ++lane)
        for (std::size_t start = 1; start < list->size(); ++start)
            count += std::isnan(state(lane, start)[0]);
    return count;
}

double twinSeparation(const StartsFrame& starts, std::size_t lane, const StartList::Members& twins) {
    double sum = 0;
    for (std::size_t k = 1; k < twins.starts.size(); ++k)
        sum += std::log(
            stateDistance(starts.state(lane, twins.starts[k - 1]), starts.state(lane, twins.starts[k])));
    return twins.starts.size() < 2 ? NAN : std::exp(sum / static_cast<double>(twins.starts.size() - 1));
}

double blobArea(const StartsFrame& starts, std::size_t lane, const StartList::Members& blob) {
    if (starts.list->state(0).size() != 2)
        return NAN;
    const auto [area, error] =
        enclosedArea(blob.starts.size(), [&](std::size_t k) { return starts.state(lane, blob.starts[k]); });
    const double first = enclosedArea(blob.starts.size(), [&](std::size_t k) {
                             return starts.list->state(blob.starts[k]);
                         }).first;
    return error <= 0.005 * std::abs(area) ? area / first : NAN;
}

StartMeasures measureStarts(const StartsFrame& starts, double time) {
    StartMeasures measures{time, stateDistance(starts.state(0, 0), starts.list->state(0))};
    const StartList::Members* twins = starts.find(StartGroup::Kind::Twins);
    const StartList::Members* blob = starts.find(StartGroup::Kind::Blob);
    for (std::size_t lane = 0; lane < maxLanes; ++lane) {
        const bool runs = lane < starts.states.size();
        measures.separation[lane] = runs && twins ? twinSeparation(starts, lane, *twins) : NAN;
        measures.area[lane] = runs && blob ? blobArea(starts, lane, *blob) : NAN;
    }
    return measures;
}

std::optional<SeparationFit> fitSeparation(std::span<const StartMeasures> history, std::size_t lane) {
    constexpr double closeShare = 0.03, roundingShare = 1e-14;
    double size = 0;
    for (const StartMeasures& measures : history)
        size = std::fmax(size, measures.travel);
    std::vector<double> times, logTimes, logs;
    for (const StartMeasures& measures : history) {
        const double separation = measures.separation[lane];
        if (measures.time <= 0 || (times.empty() && std::isnan(separation)))
            continue;
        // Twins about a point of rest have no motion to be measured by.
        if (!(separation > roundingShare * size) || (separation > closeShare * size && size > 0))
            break;
        times.push_back(measures.time);
        logTimes.push_back(std::log(measures.time));
        logs.push_back(std::log(separation));
    }
    if (times.size() < 12)
        return std::nullopt;
    const StraightLine line = lineThrough(times, logs);
    // A power of time begins flat, so its clock starts a little earlier.
    for (std::size_t i = 0; i < times.size(); ++i)
        logTimes[i] = std::log(times[i] + times.back() / 20);
    const bool hasChanged = std::abs(line.slope) * (times.back() - times.front()) > 2;
    return SeparationFit{times.front(), times.back(), line.slope,
                         std::exp(line.intercept + line.slope * times.front()),
                         hasChanged && (line.misfit < lineThrough(logTimes, logs).misfit ||
                                        std::abs(line.slope) * (times.back() - times.front()) > 7)};
}

} // namespace oscilla
