#pragma once

#include <string_view>
#include <vector>

namespace oscilla {

/// The coefficients of a Runge-Kutta method with b.size() stages.
///
/// An embedded pair has further rows in `a` and `c`: first the slope at the end of the step, whose row is b,
/// then any stages that only its dense output needs.
struct Tableau {
    using Row = std::vector<double>;

    std::vector<Row> a; ///< Row i of an explicit method has i entries.
    Row b;
    Row c;

    int errorOrder = 0;     ///< The error estimate shrinks as h to this power.
    Row error;              ///< b less the embedded weights.
    Row coarseError;        ///< DOP853's second estimate, of third order.
    std::vector<Row> dense; ///< Weights of the dense output's terms beyond the cubic.
};

/// The tableau of the method with this id, or null.
const Tableau* findTableau(std::string_view id);

} // namespace oscilla
