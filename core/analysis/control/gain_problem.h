#pragma once

#include "core/base/progress.h"
#include "core/linalg/eigenvalues.h"

#include <string>

namespace oscilla {

/// A pair (A, B) to find a gain for, or the transposes of (A, C). Sampled, it is x⁺ = A x + B u.
struct GainProblem {
    bool ofObserver = false;
    double sample = 0;
    Matrix a, b;
    Matrix continuousA, continuousB;
    std::vector<std::string> names; ///< Of the states.

    /// The gain of LQR with these weights, or of a Kalman filter with these covariances.
    Matrix optimal(const Matrix& q, const Matrix& r, const Progress& progress) const;
    /// The gain that gives these poles, which are rates.
    Matrix placed(std::span<const Complex> poles) const;
    /// The poles that a gain gives, as rates.
    std::vector<Complex> polesWith(const Matrix& gain) const;

private:
    /// The state that a lost mode is most of all in, which is where a sensor or an actuator would help.
    std::string mainStateText(Complex pole) const;
    /// As (x⁺ - x)/T, which stays well scaled however short the sample is.
    Matrix rateA(const Matrix& of) const;
    Matrix rateB(const Matrix& of) const;
    /// A pole of rateA() as a rate. One that flips sign at each sample has none, and gives its decay.
    Complex asRate(Complex pole) const;
    /// Names a mode that is lost, of those that don't die away or of them all.
    void requireControllable(bool ofAll) const;
};

/// "the mode at -1", or "the modes at -1, ±2i".
std::string modesAtText(std::span<const Complex> poles);

} // namespace oscilla
