#include "core/analysis/branches/families/orbit_family.h"

#include "core/analysis/branches/families/front_sliding.h"
#include "core/analysis/branches/families/orbit_mesh.h"
#include "core/analysis/branches/families/orbit_summary.h"
#include "core/base/lists.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// On an interval of width h, the states X_j at the Gauss points obey Σ_k D_jk (X_k - X_0) = h L f(X_j), where
// L is the duration. Newton's changes of the X_j are solved for in terms of those of X_0, L and p. That
// leaves one link an interval, whose first block is the transition matrix across it.
namespace oscilla {
namespace {

constexpr std::size_t gaussPoints = Collocation::degree;

} // namespace

Solution OrbitFamily::guessAt(std::vector<double> mesh, std::vector<double> unknowns,
                              std::vector<double> scales) {
    const std::size_t n = scales.size();
    Solution guess{unknowns,
                   std::vector<double>(unknowns.size()),
                   {unknowns.data(), unknowns.data() + n},
                   std::move(scales),
                   std::move(mesh),
                   std::vector<double>(n)};
    guess.tangent.back() = 1;
    return guess;
}

std::vector<double> OrbitFamily::weights(const Solution& at) const {
    const std::size_t n = at.scales.size();
    std::vector<double> weights(at.unknowns.size());
    const Collocation::Row& ofNodes = Collocation::rule().weights;
    for (std::size_t i = 0; i < n; ++i) {
        const double own = 1 / (4 * at.scales[i] * at.scales[i] * static_cast<double>(n));
        for (std::size_t interval = 0; interval + 1 < at.mesh.size(); ++interval)
            for (std::size_t j = 0; j < ofNodes.size(); ++j)
                weights[(interval * ofNodes.size() + j) * n + i] =
                    own * (at.mesh[interval + 1] - at.mesh[interval]) * ofNodes[j];
    }
    weights[weights.size() - 2] = std::pow(3 * durationOf(at), -2);
    weights.back() = std::pow(valueScale(at.value()), -2);
    return weights;
}

Solution OrbitFamily::guessAhead(const Solution& from, double length) const {
    // The jumps of a drive stay where they are.
    auto slid = field().isDriven() && field().hasSwitches()
                    ? std::nullopt
                    : slidAlongTangent(from, length, field().isDriven());
    return slid ? std::move(*slid) : from.advanced(length);
}

Solution OrbitFamily::onMeshOf(const Solution& like, Solution solution) const {
    Solution result = like.mesh == solution.mesh ? solution : resampled(solution, like.mesh);
    // A free orbit may start anywhere, and that is no difference between two of them.
    const std::vector<double> slopes = field().isDriven() ? std::vector<double>() : slopesAtNodes(like);
    double start = 0;
    for (int round = 0; round < 3 && !slopes.empty(); ++round) {
        const std::vector<double> chord = differenceOf(result.unknowns, like.unknowns);
        const double drift = product(like, chord, slopes) / length(like, slopes);
        if (!(std::abs(drift) > 0.003 * length(like, chord) && std::abs(drift) < 0.1 * length(like, slopes)))
            break;
        start -= drift / length(like, slopes);
        result = resampled(solution, like.mesh, 1, start);
    }
    return result;
}

bool OrbitFamily::fitMesh(Solution& solution) {
    auto mesh = betterMesh(field(), solution);
    if (mesh)
        solution = resampled(solution, std::move(*mesh));
    return mesh.has_value();
}

void OrbitFamily::condense(const Solution& at) {
    const std::size_t n = field().size();
    const std::size_t count = at.mesh.size() - 1;
    system_.links.resize(count, Matrix(n, n + 4));
    system_.borders.resize(count, Matrix(2, n));
    responses_.resize(count, Matrix(n * gaussPoints, n + 3));
    rates_.assign(at.unknowns.size(), 0);
    for (std::size_t interval = 0; interval < count; ++interval)
        condenseInterval(at, interval);
}

void OrbitFamily::condenseInterval(const Solution& at, std::size_t interval) {
    const Collocation& rule = Collocation::rule();
    const std::size_t n = field().size();
    const std::size_t first = interval * Collocation::nodeCount * n;
    const double* states = &at.unknowns[first];
    const double width = at.mesh[interval + 1] - at.mesh[interval];
    const double span = width * durationOf(at);
    Matrix& block = block_.reset(n * gaussPoints);
    Matrix& response = responses_[interval];
    std::ranges::fill(response.values(), 0.0);

    std::vector<double> point(n + 1, at.value());
    for (std::size_t j = 0; j < gaussPoints; ++j) {
        std::copy_n(states + (j + 1) * n, n, point.begin());
        const std::span<const double> values =
            field().linearise(durationOf(at) * at.mesh[interval] + span * rule.nodes[j + 1], point);
        const Collocation::Row& slopes = rule.slopes[j + 1];
        for (std::size_t i = 0; i < n; ++i) {
            const std::size_t row = i * gaussPoints + j;
            double residual = span * values[i];
            for (std::size_t k = 0; k < gaussPoints; ++k) {
                block(row, i * gaussPoints + k) = slopes[k + 1];
                residual -= slopes[k + 1] * (states[(k + 1) * n + i] - states[i]);
            }
            rates_[first + (j + 1) * n + i] = values[i];
            response(row, i) = -slopes[0];
            response(row, n) = width * values[i] / at.scales[i];
            response(row, n + 2) = residual / at.scales[i];
        }
        for (std::size_t k = 0; const Partial& entry : field().pattern()) {
            const std::size_t row = entry.row * gaussPoints + j;
            const double slope = span * values[n + k++] / at.scales[entry.row];
            if (entry.column < n)
                block(row, entry.column * gaussPoints + j) -= slope * at.scales[entry.column];
            else
                response(row, n + 1) = slope;
        }
    }
    block_.factor();
    block_.solveColumns(response);

    Matrix& link = system_.links[interval];
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t cause = 0; cause < n + 3; ++cause) {
            double atEnd = cause == i ? rule.atEnd[0] : 0;
            for (std::size_t j = 0; j < gaussPoints; ++j)
                atEnd += rule.atEnd[j + 1] * response(i * gaussPoints + j, cause);
            link(i, cause) = atEnd;
        }
    }
    const bool isLast = interval + 2 == at.mesh.size();
    for (std::size_t i = 0; i < n; ++i) {
        double gap =
            states[i] - (isLast ? at.unknowns[i] + at.turns[i] : states[Collocation::nodeCount * n + i]);
        for (std::size_t j = 1; j < Collocation::nodeCount; ++j)
            gap += rule.atEnd[j] * (states[j * n + i] - states[i]);
        link(i, n + 2) += gap / at.scales[i];
    }
}

/// Makes a row say that the changes have no product with `factors`, which are 0 at the starts of intervals.
void OrbitFamily::addBorder(const Solution& at, std::size_t row, std::span<const double> factors) {
    const std::size_t n = field().size();
    std::array<double, 4> corner{factors[factors.size() - 2], factors.back()};
    std::vector<double> own(n * gaussPoints);
    for (std::size_t interval = 0; interval < responses_.size(); ++interval) {
        for (std::size_t i = 0; i < n; ++i)
            for (std::size_t j = 0; j < gaussPoints; ++j)
                own[i * gaussPoints + j] =
                    factors[(interval * Collocation::nodeCount + j + 1) * n + i] * at.scales[i];
        for (std::size_t cause = 0; cause < n + 3; ++cause) {
            double sum = 0;
            for (std::size_t k = 0; k < own.size(); ++k)
                sum += own[k] * responses_[interval](k, cause);
            if (cause < n)
                system_.borders[interval](row, cause) = sum;
            else
                corner[cause - n] += cause < n + 2 ? sum : -sum;
        }
    }
    std::ranges::copy(corner, &system_.corner(row, 0));
}

std::optional<SolutionFamily::NewtonStep> OrbitFamily::solveWith(const Solution& at,
                                                                 std::span<const double> normal) {
    const std::size_t n = field().size();
    std::vector<double> phase(normal.size());
    if (field().isDriven()) {
        phase[phase.size() - 2] = 1;
    } else {
        const double speed = length(at, rates_);
        std::ranges::transform(weights(at), rates_, phase.begin(),
                               [&](double w, double f) { return w * f / speed; });
    }
    addBorder(at, 0, phase);
    addBorder(at, 1, normal);
    system_.corner(1, 3) = 1;
    const Matrix solved = system_.solved();
    if (!std::isfinite(largestMagnitude(solved.values())))
        return std::nullopt;

    const auto expanded = [&](std::size_t side) {
        std::vector<double> all(normal.size());
        std::vector<double> causes(n + 3, side == 0 ? 1 : 0);
        causes[n] = all[all.size() - 2] = field().isDriven() ? 0 : solved(solved.rows() - 2, side);
        causes[n + 1] = all.back() = solved(solved.rows() - 1, side);
        for (std::size_t interval = 0; interval < responses_.size(); ++interval) {
            double* changes = &all[interval * Collocation::nodeCount * n];
            for (std::size_t i = 0; i < n; ++i)
                changes[i] = at.scales[i] * (causes[i] = solved(interval * n + i, side));
            for (std::size_t i = 0; i < n; ++i)
                for (std::size_t j = 0; j < gaussPoints; ++j)
                    changes[(j + 1) * n + i] =
                        at.scales[i] * std::inner_product(causes.begin(), causes.end(),
                                                          &responses_[interval](i * gaussPoints + j, 0), 0.0);
        }
        return all;
    };
    return NewtonStep{expanded(0), expanded(1)};
}

std::optional<SolutionFamily::NewtonStep> OrbitFamily::newtonStep(const Solution& at,
                                                                  std::span<const double> normal) {
    if (!(durationOf(at) > 0))
        return std::nullopt;
    condense(at);
    return solveWith(at, normal);
}

// The system is all but singular, so any right side gives a solution that is all but its null vector.
std::vector<double> OrbitFamily::sideDirection(const Solution& at) {
    condense(at);
    double angle = 0;
    for (Matrix& link : system_.links)
        for (std::size_t i = 0; i < link.rows(); ++i, ++angle)
            link(i, link.rows() + 2) = std::sin(angle * angle + 1);
    const auto step = solveWith(at, normalOf(at));
    return step ? step->change : std::vector<double>(at.unknowns.size());
}

void OrbitFamily::describe(Solution& solution) {
    solution.exponents = logMultipliers(field(), solution, [&] {
        condense(solution);
        const std::vector<std::size_t> ofStates = indexRange(0, field().size());
        return listOf(system_.links, [&](const Matrix& link) { return selectedColumns(link, ofStates); });
    });
    solution.point = pointOfOrbit(field(), solution, plan().measure);
}

} // namespace oscilla
