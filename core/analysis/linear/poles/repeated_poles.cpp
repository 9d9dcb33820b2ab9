#include "core/analysis/linear/poles/repeated_poles.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/linalg/balancing.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using ComplexVector = std::vector<Complex>;

constexpr std::size_t maxRejoined = 8;
/// Eight parts lie about this share of their size apart.
constexpr double widestSplit = 0.06;

/// A - z. For a complex z it is twice as large, and acts on the real parts above the imaginary ones.
Matrix shiftedBy(const Matrix& a, Complex z) {
    const std::size_t n = a.rows();
    Matrix shifted = a - z.real() * Matrix::identity(n);
    if (z.imag() == 0)
        return shifted;
    Matrix doubled(2 * n, 2 * n);
    placeBlock(doubled, 0, 0, shifted);
    placeBlock(doubled, n, n, shifted);
    placeBlock(doubled, 0, n, z.imag() * Matrix::identity(n));
    placeBlock(doubled, n, 0, -z.imag() * Matrix::identity(n));
    return doubled;
}

/// The mean of the first `count` values, if they are one eigenvalue that rounding has split.
std::optional<Complex> meanOfSplit(const Matrix& a, double rounding, std::span<const Complex> values,
                                   std::size_t count) {
    const auto parts = values.first(count);
    Complex mean;
    for (const Complex part : parts)
        mean += part / static_cast<double>(count);
    Complex squares;
    Complex furthest;
    for (const Complex part : parts) {
        squares += (part - mean) * (part - mean);
        furthest = std::norm(part - mean) > std::norm(furthest) ? part - mean : furthest;
    }
    const double radius = std::abs(furthest);
    const bool standsApart = count == values.size() || std::abs(values[count] - mean) > 10 * radius;
    // The parts are the roots of (s - mean)^count + rounding, so the squares of their offsets cancel.
    if (radius <= rounding || radius > widestSplit * std::abs(mean) || !standsApart ||
        std::abs(squares) > 100 * rounding * lengthOf(a.values()))
        return std::nullopt;
    // Between distinct eigenvalues A - z is regular. Between the parts of one it is singular, to rounding.
    if (rangeBasis(shiftedBy(a, mean + 0.4 * furthest)).pivots.back() > rounding)
        return std::nullopt;
    return std::abs(mean.imag()) <= radius ? mean.real() : mean;
}

double largestSize(const ComplexVector& vector) {
    return std::sqrt(std::norm(std::ranges::max(vector, {}, [](Complex entry) { return std::norm(entry); })));
}

/// Independent vectors, each with a 1 of its own where the later ones are 0: shapes that read well.
struct EchelonBasis {
    /// Takes in `count` of the candidates, the most independent first, and gives these zeros at each other's
    /// 1 too. Returns the least that was left of one after the others were taken out of it.
    double extend(std::vector<ComplexVector> candidates, std::size_t count) {
        const std::size_t first = vectors.size();
        for (std::size_t k = 0; k < first; ++k)
            clear(candidates, k);
        double least = INFINITY;
        while (vectors.size() < first + count) {
            ComplexVector next = std::ranges::max(candidates, {}, largestSize);
            const double size = largestSize(next);
            least = std::min(least, size);
            const auto pivot = std::ranges::find_if(next, [&](Complex x) { return std::abs(x) >= size / 2; });
            pivots.push_back(pivot - next.begin());
            const Complex divisor = size > 0 ? *pivot : 1;
            for (Complex& entry : next)
                entry /= divisor;
            vectors.push_back(std::move(next));
            clear(candidates, vectors.size() - 1);
            clear(std::span(vectors).subspan(first, vectors.size() - 1 - first), vectors.size() - 1);
        }
        return least;
    }

    void clear(std::span<ComplexVector> others, std::size_t k) const {
        for (ComplexVector& other : others) {
            const Complex factor = other[pivots[k]];
            for (std::size_t i = 0; i < other.size(); ++i)
                other[i] -= factor * vectors[k][i];
        }
    }

    std::vector<ComplexVector> vectors;
    std::vector<std::size_t> pivots;
};

/// The columns from `first` on, each of `size` real parts and then any imaginary ones.
std::vector<ComplexVector> complexColumns(const Matrix& q, std::size_t first, std::size_t size) {
    std::vector<ComplexVector> columns;
    for (std::size_t j = first; j < q.columns(); ++j) {
        ComplexVector& column = columns.emplace_back();
        for (std::size_t i = 0; i < size; ++i)
            column.emplace_back(q(i, j), q.rows() > size ? q(size + i, j) : 0);
    }
    return columns;
}

/// Which of the basis's first `count` vectors (A - pole)^power turns this one into, mostly.
std::size_t eigenvectorBelow(const Matrix& a, Complex pole, ComplexVector vector, std::size_t power,
                             const EchelonBasis& basis, std::size_t count) {
    for (; power > 0; --power) {
        const ComplexVector before = vector;
        for (std::size_t i = 0; i < vector.size(); ++i) {
            vector[i] *= -pole;
            for (std::size_t j = 0; j < vector.size(); ++j)
                vector[i] += a(i, j) * before[j];
        }
    }
    return std::ranges::max(indexRange(0, count), {},
                            [&](std::size_t k) { return std::abs(vector[basis.pivots[k]]); });
}

/// The null spaces of (A - pole)^k, one power at a time, until they have `count` dimensions. Each is what
/// the range of the transposed power leaves out. The repeats lie within `spread` of the pole.
Eigenspace eigenspaceByPowers(const Matrix& a, Complex pole, std::size_t count, double spread) {
    const Matrix shifted = transposed(shiftedBy(a, pole));
    const std::size_t copies = shifted.rows() / a.rows();
    const double rounding = 1e-13 * lengthOf(a.values()) + 4 * spread;
    Eigenspace space{pole};
    EchelonBasis basis;
    RangeBasis range = rangeBasis(shifted);
    for (std::size_t power = 0;; ++power) {
        const std::size_t known = basis.vectors.size();
        const std::size_t nullity = (shifted.rows() - range.rank((power == 0 ? 1 : 100) * rounding)) / copies;
        const std::size_t found = std::clamp(nullity, known + 1, count);
        const std::size_t rank = shifted.rows() - found * copies;
        basis.extend(complexColumns(range.q, rank, a.rows()), found - known);
        for (const ComplexVector& vector : std::span(basis.vectors).subspan(known)) {
            if (power == 0)
                space.eigenvectors.push_back(vector);
            else
                space.companions.push_back(
                    {vector, power,
                     eigenvectorBelow(a, pole, vector, power, basis, space.eigenvectors.size())});
        }
        if (found == count)
            return space;
        range = rangeBasis(shifted * selectedColumns(range.q, indexRange(0, rank)));
    }
}

bool areOnePole(Complex a, Complex b) {
    return std::abs(a - b) <= 1e-10 * std::abs(a);
}

} // namespace

void rejoinSplitEigenvalues(const Matrix& a, double rounding, std::vector<Complex>& values) {
    for (const Complex seed : values) {
        const auto distance = [&](Complex value) { return std::norm(value - seed); };
        const double reach = 4 * widestSplit * widestSplit * std::norm(seed);
        const auto close = std::ranges::count_if(values, [&](Complex z) { return distance(z) <= reach; });
        if (close < 2 || seed.imag() < 0)
            continue;
        std::vector<Complex> nearest = values;
        std::ranges::sort(nearest, {}, distance);
        for (std::size_t count = std::min<std::size_t>(close, maxRejoined); count >= 2; --count) {
            if (const auto mean = meanOfSplit(a, rounding, nearest, count)) {
                for (const Complex part : std::span(nearest).first(count)) {
                    std::ranges::replace(values, part, *mean);
                    std::ranges::replace(values, std::conj(part),
                                         mean->imag() == 0 ? *mean : std::conj(*mean));
                }
                break;
            }
        }
    }
}

std::vector<Eigenspace> eigenspacesOf(const Matrix& a, std::span<const Complex> poles) {
    const std::vector<double> scales = balancingScales(a);
    const Matrix balanced = rescaled(a, scales);
    const std::vector<Eigenpair> pairs = eigenpairs(balanced);
    std::vector<Complex> values;
    for (const Eigenpair& pair : pairs)
        values.push_back(pair.value);
    const std::vector<std::size_t> matches = nearestMatches(poles, values);

    std::vector<Eigenspace> spaces;
    for (const Complex pole : poles) {
        if (pole.imag() < 0 || std::ranges::any_of(spaces, [&](const Eigenspace& known) {
                return areOnePole(known.pole, pole);
            }))
            continue;
        Eigenspace& space = spaces.emplace_back(Eigenspace{pole});
        double spread = 0;
        for (std::size_t k = 0; k < poles.size(); ++k) {
            if (areOnePole(pole, poles[k])) {
                space.eigenvectors.push_back(pairs[matches[k]].vector);
                spread = std::max(spread, std::abs(poles[k] - pole));
            }
        }
        // A symmetric structure has many repeated frequencies, whose vectors the QR iteration finds apart.
        if (const std::size_t count = space.eigenvectors.size();
            count > 1 && (pole.imag() == 0 || EchelonBasis().extend(space.eigenvectors, count) < 1e-3))
            space = eigenspaceByPowers(balanced, pole, count, spread);
        for (std::size_t i = 0; i < scales.size(); ++i) {
            for (ComplexVector& vector : space.eigenvectors)
                vector[i] *= scales[i];
            for (Eigenspace::Companion& companion : space.companions)
                companion.vector[i] *= scales[i];
        }
    }
    return spaces;
}

std::vector<Eigenspace> undampedDefectsOf(const Matrix& a, std::span<const Complex> poles) {
    std::vector<Complex> repeated;
    std::ranges::copy_if(poles, std::back_inserter(repeated), [&](Complex pole) {
        return pole.real() == 0 &&
               std::ranges::count_if(poles, [&](Complex other) { return areOnePole(pole, other); }) > 1;
    });
    if (repeated.empty())
        return {};
    std::vector<Eigenspace> spaces = eigenspacesOf(a, repeated);
    std::erase_if(spaces, [](const Eigenspace& space) { return space.companions.empty(); });
    return spaces;
}

std::size_t defectPowerOf(const Matrix& a, Complex value, std::size_t multiplicity, double error) {
    const Matrix shifted = shiftedBy(a, value);
    const std::size_t finalRank = shifted.rows() / a.rows() * (a.rows() - multiplicity);
    std::size_t power = 0;
    for (Matrix product = shifted; power + 1 < multiplicity && rangeBasis(product).rank(error) > finalRank;
         product = product * shifted) {
        error *= 2 * lengthOf(shifted.values());
        ++power;
    }
    return power;
}

std::string powerOfTimeText(std::size_t power) {
    return power == 1 ? "t" : power == 2 ? "t²" : power == 3 ? "t³" : "t^" + std::to_string(power);
}

std::string defectText(const Eigenspace& space) {
    const Complex pole = space.pole;
    const std::size_t eigenvectors = space.eigenvectors.size();
    const std::size_t power = space.growthPower();
    return (pole.imag() == 0 ? "The pole " + poleText(pole) + " is"
                             : "The poles " + poleText(pole) + " are") +
           " repeated (multiplicity " + std::to_string(space.multiplicity()) + ") with only " +
           (eigenvectors == 1 ? "one eigenvector" : std::to_string(eigenvectors) + " eigenvectors") +
           ", so the motion " +
           (pole.real() == 0
                ? "grows like " + powerOfTimeText(power) + " from most starts."
                : "has terms in " + powerOfTimeText(power) + " exp(" + poleText(pole.real()) + " t).");
}

} // namespace oscilla
