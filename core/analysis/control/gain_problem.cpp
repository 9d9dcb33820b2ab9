#include "core/analysis/control/gain_problem.h"

#include "core/analysis/control/discrete_riccati.h"
#include "core/analysis/control/placement.h"
#include "core/analysis/control/riccati.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/base/lists.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {

std::string modesAtText(std::span<const Complex> poles) {
    return (poles.size() == 1 ? "the mode at " : "the modes at ") + polesText(poles);
}

std::string GainProblem::mainStateText(Complex pole) const {
    for (const auto& [value, vector] : eigenpairs(transposed(continuousA))) {
        double coupling = 0;
        for (std::size_t j = 0; j < continuousB.columns(); ++j)
            coupling += std::abs(std::inner_product(vector.begin(), vector.end(),
                                                    columnOf(continuousB, j).begin(), Complex()));
        if (std::abs(value - pole) <= 1e-6 * largestMagnitude(continuousA.values()) &&
            coupling <= 1e-8 * largestMagnitude(continuousB.values()))
            return ". It lies most of all in " +
                   names[std::ranges::max_element(vector, {}, [](Complex part) { return std::abs(part); }) -
                         vector.begin()];
    }
    return {};
}

Matrix GainProblem::rateA(const Matrix& of) const {
    return sample > 0 ? (1 / sample) * (of - Matrix::identity(of.rows())) : of;
}

Matrix GainProblem::rateB(const Matrix& of) const {
    return sample > 0 ? (1 / sample) * of : of;
}

Complex GainProblem::asRate(Complex pole) const {
    if (sample == 0)
        return pole;
    const Complex z = 1.0 + sample * pole;
    return pole.imag() == 0 ? std::log(std::max(std::abs(z), 1e-9)) / sample : std::log(z) / sample;
}

std::vector<Complex> GainProblem::polesWith(const Matrix& gain) const {
    return listOf(polesOf(rateA(a - b * gain)), [&](Complex pole) { return asRate(pole); });
}

void GainProblem::requireControllable(bool ofAll) const {
    const auto refuse = [&](std::vector<Complex> lost, const std::string& when) {
        std::erase_if(lost,
                      [&](Complex pole) { return pole.imag() < 0 || (!ofAll && pole.real() < -1e-12); });
        if (lost.empty())
            return;
        throw MathError(std::string(ofObserver ? "no observer can " : "no gain can ") +
                        (ofAll        ? "place every pole: "
                         : ofObserver ? "estimate the state: "
                                      : "stabilise the linearisation: ") +
                        modesAtText(lost) +
                        (ofObserver ? " can't be seen by the sensors" : " can't be moved by the inputs") +
                        when + (lost.size() == 1 ? mainStateText(lost[0]) : ""));
    };
    refuse(controllabilityOf(continuousA, continuousB, polesOf(continuousA)).lostPoles, "");
    if (sample == 0)
        return;
    // Two modes that differ by a whole turn a sample look alike.
    const std::vector<Complex> poles = polesOf(continuousA);
    for (const Complex pole : poles)
        for (const Complex other : poles)
            if (const Complex turns = (pole - other) * (sample / (2 * std::numbers::pi));
                turns.imag() > 0.5 && std::abs(turns - Complex(0, std::round(turns.imag()))) < 1e-9 &&
                !controllabilityOf(rateA(a), rateB(b), polesOf(rateA(a))).lostPoles.empty())
                refuse({pole}, " at this sample time");
}

Matrix GainProblem::placed(std::span<const Complex> poles) const {
    if (poles.size() > maxPlacedPoles)
        throw InputError({ofObserver ? "‹observer-poles›" : "‹poles›"},
                         "up to " + std::to_string(maxPlacedPoles) + " poles can be placed, not " +
                             std::to_string(poles.size()));
    requireControllable(true);
    const auto asDifference = [&](Complex pole) {
        const Complex z = std::exp(pole * sample);
        return (Complex(z.real(), std::abs(z.imag()) < 1e-12 * std::abs(z) ? 0 : z.imag()) - 1.0) / sample;
    };
    if (sample == 0)
        return placePoles(a, b, poles);
    // The observer's error goes by (I - L C) A, as L acts on the present sample.
    return placePoles(rateA(a), rateB(ofObserver ? a * b : b), listOf(poles, asDifference));
}

Matrix GainProblem::optimal(const Matrix& q, const Matrix& r, const Progress& progress) const {
    checkStateWeights(q, {}, ofObserver ? "W" : "Q");
    checkInputWeights(r, {}, ofObserver ? "V" : "R");
    requireControllable(false);
    std::vector<Complex> unseen = observabilityOf(continuousA, q, polesOf(continuousA)).lostPoles;
    std::erase_if(unseen, [](Complex pole) { return pole.real() < 0 || pole.imag() < 0; });
    if (const std::string modes = modesAtText(unseen); !unseen.empty())
        throw MathError(ofObserver ? "there is no Kalman filter that settles: no process noise stirs " +
                                         modes + ". Give some in W to a state that drives it"
                                   : "no gain is both optimal and stabilising: the cost can't see " + modes +
                                         ". Give a weight in Q to a state that moves there");
    if (sample == 0)
        return solveRiccati(a, b, q, r, progress).gain;
    const Matrix factor = discreteGainFactor(b, r, solveDiscreteRiccati(a, b, q, r, progress));
    return ofObserver ? factor : factor * a;
}

} // namespace oscilla
