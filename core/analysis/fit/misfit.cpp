#include "core/analysis/fit/misfit.h"

#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

std::vector<SignalShape> shapesOfMatches(const FitProblem& problem) {
    std::vector<SignalShape> shapes;
    for (const Match& match : problem.matches)
        shapes.push_back(shapeOf(*match.samples));
    return shapes;
}

} // namespace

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

Misfit::Misfit(const FitProblem& problem, const Progress& progress)
    : problem_(problem), trial_(problem), shapes_(shapesOfMatches(problem)),
      unknowns_(unknownsOf(problem, shapes_)), predictor_(problem, progress),
      period_(std::ranges::min(shapes_, {}, &SignalShape::period).period),
      onset_(std::ranges::min(shapes_, {}, &SignalShape::onset).onset), end_(problem.start) {
    for (const Match& match : problem.matches)
        end_ = std::max(end_, match.samples->times.back());
    const double probeEnd = std::min(end_, onset_ + period_);
    predictor_.suitMethodTo(problem.setup, probeEnd);
    evaluationRate_ = predictor_.evaluations() / (probeEnd - problem.start);
}

Coordinates Misfit::initialCoordinates() const {
    Coordinates z;
    for (const Unknown& unknown : unknowns_)
        z.push_back(unknown.coordinateOf(unknown.initial));
    return z;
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
    Matrix result(residualCount_, z.size());
    std::vector<double> ahead(residualCount_);
    std::vector<double> behind(residualCount_);
    // A parameter turns the phase at the end by about this many radians for each unit of its coordinate.
    const double leverage = std::numbers::pi * (end_ - problem_.start) / period_;
    for (std::size_t i = 0; i < z.size(); ++i) {
        const double step = 1e-3 / std::max(1.0, leverage);
        Coordinates forward = z;
        Coordinates backward = z;
        forward[i] += step;
        backward[i] -= step;
        if (residuals(forward, ahead) && residuals(backward, behind))
            for (std::size_t row = 0; row < residualCount_; ++row)
                result(row, i) = (ahead[row] - behind[row]) / (2 * step);
    }
    return result;
}

} // namespace oscilla
