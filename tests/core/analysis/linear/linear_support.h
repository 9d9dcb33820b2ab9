#pragma once

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/response/transfer_function.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

namespace oscilla::test {

inline Setup bundledSetup(const std::string& id) {
    return defaultSetup(loadModel(id));
}

/// A model from "x = v; v = -x + u", with every state at 0.5, the inputs u and w, and any further tables.
inline Setup typedSetup(const std::string& equations, const std::string& more = {}) {
    std::string states;
    std::string rates;
    for (const std::string& equation : split(equations, ";")) {
        const std::size_t sign = equation.find('=');
        states += equation.substr(0, sign) + "= 0.5\n";
        rates += equation.substr(0, sign) + "= \"" + equation.substr(sign + 1) + "\"\n";
    }
    const std::string text = "[inputs]\nu = 0\nw = 0\n[states]\n" + states + "[equations]\n" + rates;
    return defaultSetup(readModel({"typed", text + more}));
}

inline LinearAnalysis analysedAt(const Setup& setup, const std::string& point) {
    return analyseAt(setup, {PointChoice::Kind::Fixed, parsePoint(setup, std::span(&point, 1), {})});
}

inline TransferFunction transferOf(const Setup& setup, const std::string& from, const std::string& to) {
    const LinearAnalysis analysis = analyseAt(setup);
    return TransferFunction(channelOf(*setup.model, analysis.linear, chooseChannel(*setup.model, from, to)));
}

/// A of unit masses between walls: the positions, then the velocities.
inline Matrix chainMatrix(std::size_t masses, double stiffness) {
    Matrix a(2 * masses, 2 * masses);
    for (std::size_t i = 0; i < masses; ++i) {
        a(i, masses + i) = 1;
        a(masses + i, i) = -2 * stiffness;
        if (i > 0)
            a(masses + i, i - 1) = a(masses + i - 1, i) = stiffness;
    }
    return a;
}

inline Matrix unitColumn(std::size_t size, std::size_t index) {
    return columnMatrix(Matrix::identity(size).row(index));
}

inline double largestDifference(const Matrix& a, const Matrix& b) {
    return a.rows() == b.rows() && a.columns() == b.columns() ? largestMagnitude((a - b).values()) : NAN;
}

} // namespace oscilla::test
