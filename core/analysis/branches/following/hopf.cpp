#include "core/analysis/branches/following/hopf.h"

#include "core/analysis/branches/families/orbit_family.h"
#include "core/linalg/complex_matrix.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

using ComplexVector = std::vector<Complex>;

ComplexVector modeNearest(const Matrix& a, double omega) {
    const auto distance = [&](const Eigenpair& pair) { return std::abs(pair.value - Complex(0, omega)); };
    return std::ranges::min(eigenpairs(a), {}, distance).vector;
}

/// The second or third derivative along complex directions: a sum over the real and imaginary part of each.
ComplexVector derivativeAlongComplex(VariedField& field, std::span<const double> point,
                                     const std::vector<ComplexVector>& directions) {
    ComplexVector sum(field.size());
    for (unsigned choice = 0; choice < 1u << directions.size(); ++choice) {
        std::vector<std::vector<double>> parts(directions.size());
        for (std::size_t k = 0; k < parts.size(); ++k)
            for (const Complex entry : directions[k])
                parts[k].push_back(choice >> k & 1 ? entry.imag() : entry.real());
        const Complex factor = std::array<Complex, 4>{{1, {0, 1}, -1, {0, -1}}}[std::popcount(choice)];
        const std::vector<double> term = field.derivativeAlong(point, parts);
        for (std::size_t i = 0; i < sum.size(); ++i)
            sum[i] += factor * term[i];
    }
    return sum;
}

/// (s - A)⁻¹ b, or NaN.
ComplexVector responseAt(Complex s, const Matrix& a, const ComplexVector& b) {
    ComplexMatrix shifted = toComplex(-1 * a);
    ComplexMatrix right;
    for (std::size_t i = 0; i < b.size(); ++i) {
        shifted[i][i] += s;
        right.push_back({b[i]});
    }
    ComplexVector x(b.size(), NAN);
    if (const auto solved = solveComplex(std::move(shifted), std::move(right)))
        std::ranges::transform(*solved, x.begin(), [](const ComplexVector& row) { return row[0]; });
    return x;
}

bool liesOnCorner(VariedField& field, const Solution& equilibrium, const ComplexVector& mode) {
    std::vector<std::vector<double>> sides;
    for (const Complex turn : {Complex(1), Complex(0, 1), Complex(-1), Complex(0, -1)}) {
        std::vector<double> point = equilibrium.unknowns;
        for (std::size_t i = 0; i < mode.size(); ++i)
            point[i] += 1e-9 * (turn * mode[i]).real();
        sides.push_back(field.sides(0, point));
    }
    return std::ranges::count(sides, sides[0]) < 4;
}

} // namespace

// With A q = iω q, wᵀA = iω wᵀ and wᵀq = 1, and B and C the second and third derivatives, the amplitude z of
// the mode obeys z' = iω z + c z |z|², where 2c = wᵀ[C(q, q, q̄) + 2 B(q, -A⁻¹B(q, q̄)) + B(q̄, (2iω - A)⁻¹B(q,
// q))].
SpecialPoint::Criticality criticalityAt(VariedField& field, const Solution& equilibrium, double omega) {
    const Matrix a = field.stateMatrix(0, equilibrium.unknowns);
    ComplexVector q = modeNearest(a, omega);
    double size = 0;
    for (std::size_t i = 0; i < q.size(); ++i)
        size = std::max(size, std::abs(q[i]) / equilibrium.scales[i]);
    ComplexVector conjugate;
    for (Complex& entry : q)
        conjugate.push_back(std::conj(entry /= size));
    const ComplexVector w = modeNearest(transposed(a), omega);
    const auto share = [&](const ComplexVector& x) {
        return std::inner_product(w.begin(), w.end(), x.begin(), Complex());
    };
    const auto along = [&](const std::vector<ComplexVector>& directions) {
        return derivativeAlongComplex(field, equilibrium.unknowns, directions);
    };

    // A is singular where a sum of states is conserved, and the shift then picks the response that keeps it.
    const ComplexVector mean = responseAt(1e-12 * omega, a, along({q, conjugate}));
    const ComplexVector second = responseAt({0, 2 * omega}, a, along({q, q}));
    const std::array terms{share(along({q, q, conjugate})), 2.0 * share(along({q, mean})),
                           share(along({conjugate, second}))};
    const double growth = ((terms[0] + terms[1] + terms[2]) / share(q)).real();
    const double rounding =
        1e-9 * (std::abs(terms[0]) + std::abs(terms[1]) + std::abs(terms[2])) / std::abs(share(q));
    // Two pairs that meet on the axis, as in undamped flutter, have no one mode.
    const bool isDouble = std::ranges::count_if(equilibrium.exponents, [&](Complex pole) {
                              return std::abs(pole - Complex(0, omega)) < 1e-4 * omega;
                          }) > 1;
    if (!(std::abs(growth) > rounding + 1e-12 * omega) || isDouble || liesOnCorner(field, equilibrium, q))
        return SpecialPoint::Criticality::Degenerate;
    return growth < 0 ? SpecialPoint::Criticality::Supercritical : SpecialPoint::Criticality::Subcritical;
}

Solution orbitOfMode(VariedField& field, const Solution& equilibrium, double omega) {
    constexpr double turn = 2 * std::numbers::pi;
    const ComplexVector mode = modeNearest(field.stateMatrix(0, equilibrium.unknowns), omega);
    const std::vector<double> mesh = evenMesh(8);
    Solution orbit = OrbitFamily::guessAt(mesh,
                                          sampledOnMesh(mesh, mode.size(), turn / omega, equilibrium.value(),
                                                        [&](double) { return equilibrium.unknowns; }),
                                          equilibrium.scales);
    orbit.tangent = sampledOnMesh(mesh, mode.size(), 0, 0, [&](double phase) {
        std::vector<double> states;
        for (const Complex entry : mode)
            states.push_back((entry * std::polar(1.0, turn * phase)).real());
        return states;
    });
    orbit.point = equilibrium.point;
    orbit.point.period = turn / omega;
    orbit.point.spectrum.clear();
    for (const Complex pole : equilibrium.exponents)
        orbit.point.spectrum.push_back(std::exp(pole * orbit.point.period));
    return orbit;
}

} // namespace oscilla
