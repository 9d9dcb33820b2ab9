#include "core/analysis/fit/misfit.h"

#include "core/base/lists.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {

void Selection::add(const Samples& samples, std::size_t first, std::size_t end, std::size_t most) {
    const std::size_t stride = end - first <= most ? 1 : (end - first - 1) / most + 1;
    double phase = 0;
    for (std::size_t block = first; block < end; block += stride) {
        const auto width = static_cast<double>(std::min(stride, end - block));
        const std::size_t index = block + static_cast<std::size_t>(phase * width);
        times.push_back(samples.times[index]);
        values.push_back(samples.values[index]);
        phase += std::numbers::phi;
        phase -= std::floor(phase);
    }
}

Misfit::Misfit(const FitProblem& problem, std::vector<SignalShape> shapes, const Progress& progress)
    : problem_(problem), trial_(problem), shapes_(std::move(shapes)), unknowns_(unknownsOf(problem, shapes_)),
      predictor_(problem, progress), period_(std::ranges::min(shapes_, {}, &SignalShape::period).period),
      onset_(std::ranges::min(shapes_, {}, &SignalShape::onset).onset), end_(problem.start) {
    for (const Match& match : problem.matches)
        end_ = std::max(end_, match.samples->times.back());
    const double probeEnd = std::min(end_, onset_ + period_);
    predictor_.suitMethodTo(problem.setup, probeEnd);
    evaluationRate_ = predictor_.evaluations() / (probeEnd - problem.start);
    predictor_.trySeries(problem.setup, std::min(end_, onset_ + 3 * period_));
    sizeUnknownsToData();
}

/// At 8 kHz a velocity is 50,000 times its position, and a sensor's scale may be anything. So each unknown
/// whose usual step hardly shows in the first swings, or swamps them, takes the size of one that just does.
void Misfit::sizeUnknownsToData() {
    std::vector<Selection> selections(shapes_.size());
    for (std::size_t i = 0; i < selections.size(); ++i) {
        const Samples& samples = *problem_.matches[i].samples;
        const auto end = std::ranges::upper_bound(samples.times, onset_ + 3 * period_);
        selections[i].add(samples, 0, std::max<std::size_t>(end - samples.times.begin(), 2), 60);
        selections[i].scatter = shapes_[i].spread;
    }
    select(std::move(selections), 1e-7);
    const Coordinates start = informedStart(problem_, shapes_, unknowns_);
    std::vector<double> here(residualCount_);
    if (!residuals(start, here))
        return;
    std::vector<Unknown> sized = unknowns_;
    for (std::size_t i = 0; i < sized.size(); ++i) {
        if (sized[i].positive || sized[i].kind == Unknown::Kind::Offset)
            continue;
        const bool isState = sized[i].kind == Unknown::Kind::InitialState;
        const double value = sized[i].valueAt(start[i]);
        double step = isState ? sized[i].size : std::max(std::abs(value), 10 * sized[i].size);
        double effect = effectOfStep(start, here, i, step);
        const double least = isState ? 1e-2 : 1e-4;
        const auto isFair = [&] { return effect >= least && effect <= 100; };
        if (!isState && effect >= least)
            continue;
        int attempts = 0;
        for (; !isFair() && attempts < 8; ++attempts) {
            step /= std::clamp(effect, 1e-2, 1e4);
            effect = effectOfStep(start, here, i, step);
        }
        if (attempts > 0 && isFair())
            sized[i].size = (isState ? 1 : 0.02) * step / std::max(effect, 1e-2);
    }
    unknowns_ = std::move(sized);
}

double Misfit::effectOfStep(Coordinates z, std::span<const double> here, std::size_t unknown, double step) {
    z[unknown] = unknowns_[unknown].coordinateOf(unknowns_[unknown].valueAt(z[unknown]) + step);
    std::vector<double> moved(residualCount_);
    if (!residuals(z, moved))
        return INFINITY;
    std::ranges::transform(moved, here, moved.begin(), std::minus());
    return lengthOf(moved);
}

Coordinates Misfit::initialCoordinates() const {
    return listOf(unknowns_, [](const Unknown& unknown) { return unknown.coordinateOf(unknown.initial); });
}

std::vector<Selection> Misfit::evenSelections(std::size_t most) const {
    std::vector<Selection> selections(problem_.matches.size());
    for (std::size_t i = 0; i < selections.size(); ++i) {
        const Samples& samples = *problem_.matches[i].samples;
        selections[i].add(samples, 0, samples.times.size(), most);
        selections[i].scatter = shapes_[i].spread;
    }
    return selections;
}

void Misfit::select(std::vector<Selection> selections, double tolerance) {
    selections_ = std::move(selections);
    residualCount_ = 0;
    double length = 0;
    for (const Selection& selection : selections_) {
        residualCount_ += selection.times.size();
        if (!selection.times.empty())
            length = std::max(length, selection.times.back() - problem_.start);
    }
    // A period takes about 200 evaluations. A trial that needs many times what the data or the starting
    // model ask for is no answer. The steps of the stiff method, of order 5, shrink as tolerance^(1/4).
    const double allowance = 10 * std::pow(1e-7 / tolerance, 0.25);
    effort_ = {tolerance, allowance * (500 + length * std::max(200 / period_, evaluationRate_))};
}

bool Misfit::residuals(const Coordinates& z, std::span<double> residuals) {
    if (!assignUnknowns(trial_, unknowns_, z))
        return false;
    Predictor::Times times;
    for (const Selection& selection : selections_)
        times.emplace_back(selection.times);
    if ((failure_ = predictor_.predict(trial_.setup, times, effort_)))
        return false;
    auto residual = residuals.begin();
    for (std::size_t i = 0; i < selections_.size(); ++i) {
        const Match& match = trial_.matches[i];
        const std::vector<double>& model = predictor_.values(i);
        const double weight = 1 / (selections_[i].scatter * std::sqrt(static_cast<double>(residualCount_)));
        for (std::size_t row = 0; row < model.size(); ++row)
            *residual++ = weight * (match.scale * model[row] + match.offset - selections_[i].values[row]);
    }
    return largestMagnitude(residuals) < 1e50;
}

double Misfit::sum(const Coordinates& z) {
    std::vector<double> values(residualCount_);
    return residuals(z, values) ? std::pow(lengthOf(values), 2) : INFINITY;
}

void Misfit::forwardDifference(Coordinates z, std::span<const double> here, std::size_t unknown,
                               std::span<double> column) {
    const double step = 0.03 * std::sqrt(effort_.tolerance);
    z[unknown] += step;
    const bool exists = residuals(z, column);
    for (std::size_t row = 0; row < column.size(); ++row)
        column[row] = exists ? (column[row] - here[row]) / step : 0;
}

Descent Misfit::descend(const Coordinates& start, const DescentOptions& options,
                        std::optional<std::size_t> held) {
    const auto derivative = [&](const Coordinates& z, std::span<const double> here, std::size_t unknown,
                                std::span<double> column) {
        if (unknown == held)
            std::ranges::fill(column, 0.0);
        else
            forwardDifference(z, here, unknown, column);
    };
    return levenbergMarquardt({residualCount_, std::bind_front(&Misfit::residuals, this), derivative}, start,
                              options);
}

Matrix Misfit::jacobian(const Coordinates& z) {
    const auto centralDifference = [&](std::size_t unknown, double step) {
        Coordinates forward = z;
        Coordinates backward = z;
        forward[unknown] += step;
        backward[unknown] -= step;
        std::vector<double> column(residualCount_);
        std::vector<double> behind(residualCount_);
        const bool exists = residuals(forward, column) && residuals(backward, behind);
        for (std::size_t row = 0; row < residualCount_; ++row)
            column[row] = exists ? (column[row] - behind[row]) / (2 * step) : 0;
        return exists ? std::optional(column) : std::nullopt;
    };
    // A parameter turns the phase at the end by about this many radians for each unit of its coordinate.
    const double leverage = std::numbers::pi * (end_ - problem_.start) / period_;
    const double step = 1e-3 / std::max(1.0, leverage);
    Matrix result(residualCount_, z.size());
    for (std::size_t i = 0; i < z.size(); ++i) {
        const auto column = centralDifference(i, step);
        if (!column)
            continue;
        // A true slope stays as the step grows. The solver's own error, divided by the step, fades.
        if (const double length = lengthOf(*column); length < 1e-2)
            if (const auto coarse = centralDifference(i, 100 * step);
                coarse && lengthOf(*coarse) < length / 5)
                continue;
        for (std::size_t row = 0; row < residualCount_; ++row)
            result(row, i) = (*column)[row];
    }
    return result;
}

} // namespace oscilla
