#pragma once

#include "core/expr/series_plan.h"

namespace oscilla {

/// Carries out a plan, on doubles or on numbers whose arithmetic builds a graph.
template <class Number>
class SeriesRecurrences {
public:
    /// `rows` has `order + 1` numbers for each rule, which start as `zero`.
    SeriesRecurrences(const SeriesPlan& plan, std::span<const Number> values, std::span<Number> rows,
                      int order, Number zero)
        : plan_(plan), values_(values), rows_(rows), order_(order), zero_(zero) {}

    /// Writes the plan's columns, for each order in turn. Without margins, the last order needs only
    /// integrals.
    void expand(std::span<Number> table, std::size_t integralCount) {
        auto entry = table.begin();
        for (const SeriesPlan::Series column : plan_.columns)
            *entry++ = values_[column.value];
        for (int k = 1; k <= order_; ++k) {
            const bool needsAll = k < order_ || plan_.columns.size() > integralCount;
            const std::size_t count = needsAll ? plan_.rules.size() : 1 + integralCount;
            const double inverse = 1.0 / k;
            for (std::uint32_t row = 1; row < count; ++row)
                rowAt(row)[k] = coefficient(plan_.rules[row], rowAt(row), k, inverse);
            for (const SeriesPlan::Series column : plan_.columns)
                *entry++ = rowAt(column.row)[k];
        }
    }

private:
    using Rule = SeriesPlan::Rule;

    Number* rowAt(std::uint32_t row) const { return &rows_[row * static_cast<std::size_t>(order_ + 1)]; }

    /// Σ term(j) for 0 < j < k. It goes from the middle outward, so the newest coefficients are needed last.
    template <class Term>
    Number innerSum(int k, Term term) const {
        Number sum = k % 2 == 0 ? term(k / 2) : zero_;
        for (int j = (k - 1) / 2; j > 0; --j) {
            const Number first = term(j);
            sum = sum + (first + term(k - j));
        }
        return sum;
    }

    /// `start` + Σ a[j] a[k - j] for 0 < j < k/2, twice, and the middle term.
    Number squareSum(const Number* a, int k, Number start) const {
        Number half = zero_;
        for (int j = (k - 1) / 2; j > 0; --j)
            half = half + a[j] * a[k - j];
        half = half + start;
        return k % 2 == 0 ? half + (half + a[k / 2] * a[k / 2]) : half + half;
    }

    /// Each comes from comparing the terms in t^k of an identity: u b = a, u u = a, or a t u' = b u t a'.
    Number coefficient(const Rule& rule, const Number* u, int k, double inverse) const {
        const Number* a = rowAt(rule.a.row);
        const Number* b = rowAt(rule.b.row);
        const auto a0 = [&] { return values_[rule.a.value]; };
        const auto b0 = [&] { return values_[rule.b.value]; };
        const auto factor = [&] { return values_[rule.factor]; };
        const auto productSum = [&](const Number* x, const Number* y) {
            return innerSum(k, [=](int j) { return x[j] * y[k - j]; });
        };
        switch (rule.kind) {
        case Rule::Steady: break;
        case Rule::Time: return k == 1 ? zero_ + 1.0 : zero_;
        case Rule::Integral:
            if (const Rule& rate = plan_.rules[rule.a.row]; k > 1 && rate.kind == Rule::Scale)
                return rowAt(rate.a.row)[k - 1] *
                       (values_[rate.factor] * inverse); // Parameters' work is done once.
            return k == 1 ? a0() : a[k - 1] * inverse;
        case Rule::Negate: return -a[k];
        case Rule::Add: return a[k] + b[k];
        case Rule::Subtract: return a[k] - b[k];
        case Rule::Scale: return a[k] * factor();
        case Rule::Weighted: return a[k] * static_cast<double>(k);
        case Rule::Select: return choose(factor(), a[k], b[k]);
        case Rule::Square: return squareSum(a, k, a0() * a[k]);
        case Rule::Root: return (a[k] - squareSum(u, k, zero_)) * factor();
        case Rule::Product: {
            const Number inner = productSum(a, b);
            return inner + (a0() * b[k] + a[k] * b0());
        }
        case Rule::Quotient: {
            const Number inner = productSum(b, u);
            return (a[k] - (inner + b[k] * values_[rule.own])) * factor();
        }
        case Rule::Chain: {
            const Number inner = rule.b.row == 0 ? zero_ : productSum(a, b);
            return (inner + a[k] * b0()) * inverse;
        }
        case Rule::Power: {
            const Number inner = innerSum(k, [&](int j) {
                return (b0() * static_cast<double>(j) + static_cast<double>(j - k)) * a[j] * u[k - j];
            });
            return (inner * inverse + a[k] * (b0() * values_[rule.own])) * factor();
        }
        }
        return zero_;
    }

    static Number choose(Number test, Number a, Number b) {
        if constexpr (std::is_same_v<Number, double>)
            return test != 0 ? a : b;
        else
            return test.choose(a, b);
    }

    const SeriesPlan& plan_;
    std::span<const Number> values_;
    std::span<Number> rows_;
    int order_;
    Number zero_;
};

} // namespace oscilla
