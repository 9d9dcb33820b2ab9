#pragma once

#include "core/analysis/branches/equations/field_equations.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"

namespace oscilla {

/// FieldEquations and their exact derivatives, compiled. A point is the states and then the value.
class VariedField {
public:
    using Point = std::span<const double>;

    explicit VariedField(FieldEquations equations);

    const FieldEquations& equations() const { return equations_; }
    std::size_t size() const { return equations_.rates.size(); }
    bool isDriven() const { return equations_.period.has_value(); }
    /// The seconds in one unit of its time: the period of the drive, or else 1.
    double timeUnit(double value);

    /// The rates, and after them the slopes in the order of pattern(). They hold until the next call.
    std::span<const double> linearise(double time, Point point);
    const std::vector<Partial>& pattern() const { return pattern_; }

    std::vector<double> rates(double time, Point point);
    /// By the states alone.
    Matrix stateMatrix(double time, Point point);
    double observed(double time, Point point);

    /// Whether the rates have corners or jumps, as abs, min, sign and tables give.
    bool hasSwitches() const { return switchCount_ > 0; }
    /// Numbers that stay the same for as long as the rates are smooth.
    std::vector<double> sides(double time, Point point);
    /// For each switch, the smooth quantity that decides its side.
    std::vector<double> switchGaps(double time, Point point);

    /// The second or third derivative of the rates, along two or three directions of the states.
    std::vector<double> derivativeAlong(Point point, std::span<const std::vector<double>> directions);

private:
    FieldEquations equations_;
    std::vector<Partial> pattern_;
    std::size_t switchCount_ = 0;
    std::vector<double> results_;
    Evaluator linearisation_, observed_, period_, sides_, switchGaps_;
    std::vector<Evaluator> higherDerivatives_;
};

} // namespace oscilla
