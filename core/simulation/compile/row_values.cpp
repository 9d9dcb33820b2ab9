#include "core/simulation/compile/row_values.h"

#include "core/base/lists.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <unordered_map>

namespace oscilla {

RowValues::RowValues(Graph& graph, const ForceRows& rows, std::span<const StatePair> pairs, Engine engine)
    : count_(rows.rows.size()), responses_(rows.responses.size()), couplings_(count_ * count_),
      amounts_(count_) {
    if (count_ == 0)
        return;
    using Row = ForceRows::Row;
    const auto concatenated = [](std::initializer_list<std::vector<Expr>> lists) {
        std::vector<Expr> all;
        for (const std::vector<Expr>& list : lists)
            all.insert(all.end(), list.begin(), list.end());
        return all;
    };
    const auto field = [&](Expr Row::*member) { return listOf(rows.rows, member); };
    const auto values = [](const std::vector<Partial>& partials) {
        return listOf(partials, &Partial::value);
    };
    const std::vector<Expr> levels = concatenated({field(&Row::measure), field(&Row::speed)});
    const std::vector<Expr> geometry =
        concatenated({levels, magnitudesOf(graph, levels), values(rows.gradients), values(rows.responses)});
    const std::vector<Expr> loads = concatenated(
        {field(&Row::drift), field(&Row::restitution), field(&Row::kineticLevel), field(&Row::staticLevel),
         magnitudesOf(graph, field(&Row::drift)), values(rows.kineticSlopes), values(rows.staticSlopes)});
    geometryReader_ = Evaluator(graph, geometry, engine);
    loadReader_ = Evaluator(graph, loads, engine);
    geometry_.resize(geometry.size());
    loads_.resize(loads.size());

    std::unordered_map<std::size_t, std::size_t> positionOf;
    for (const StatePair& pair : pairs)
        positionOf[pair.velocity] = pair.position;
    Pattern pattern{rows, couplingTerms(rows)};
    for (const Partial& response : rows.responses) {
        pattern.positions.push_back(positionOf[response.column]);
        changes_.resize(std::max({changes_.size(), response.column + 1, pattern.positions.back() + 1}));
    }
    pattern_ = std::make_shared<const Pattern>(std::move(pattern));
}

void RowValues::setParameters(std::span<const double> parameters) {
    geometryReader_.setParameters(parameters);
    loadReader_.setParameters(parameters);
}

void RowValues::readGeometry(double time, std::span<const double> state, bool keepsResponses) {
    geometryReader_.evaluate(time, state, {}, geometry_);
    if (!keepsResponses)
        std::ranges::copy(std::span(geometry_).last(responses_.size()), responses_.begin());
}

double RowValues::slack(Level level, std::size_t row, std::span<const double> state) const {
    return 1e7 * noise(level, row) + 1e-12 * largestMagnitude(state);
}

void RowValues::findCouplings() {
    std::ranges::fill(couplings_, 0.0);
    const ForceRows& rows = pattern_->rows;
    for (const auto& [g, r] : pattern_->couplingTerms)
        couplings_[rows.gradients[g].row * count_ + rows.responses[r].row] +=
            geometry_[4 * count_ + g] * responses_[r];
}

void RowValues::push(Level level, std::span<const double> amounts, std::span<double> state) {
    const std::vector<Partial>& responses = pattern_->rows.responses;
    const auto target = [&](std::size_t r) {
        return level == Measures ? pattern_->positions[r] : responses[r].column;
    };
    for (std::size_t r = 0; r < responses.size(); ++r)
        if (const double amount = amounts[responses[r].row]; amount != 0)
            changes_[target(r)] += amount * responses_[r];
    for (std::size_t r = 0; r < responses.size(); ++r) {
        // What a move leaves of a value that it cancels is rounding, and a body at rest should read 0.
        double& value = state[target(r)];
        const double moved = value + std::exchange(changes_[target(r)], 0);
        value = std::abs(moved) <= noiseOf(std::abs(value)) ? 0 : moved;
    }
}

const SemidefiniteSolver& RowValues::solveFor(Level level, std::span<const std::size_t> rows) {
    findCouplings();
    solver_.reset(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = 0; j < rows.size(); ++j)
            solver_.entry(i, j) = coupling(rows[i], rows[j]);
        solver_.right(i) = -value(level, rows[i]);
    }
    solver_.solve();
    return solver_;
}

// Newton's method, which goes half of a move back where that has made matters worse.
std::optional<std::size_t> RowValues::hold(Level level, double time, std::span<double> state,
                                           std::span<const std::size_t> rows, bool keepsResponses) {
    constexpr int mostMoves = 200;
    double before = HUGE_VAL;
    for (int move = 0, retreats = 0; !rows.empty(); ++move) {
        readGeometry(time, state, true);
        double residual = 0;
        bool isRounding = true;
        for (const std::size_t row : rows) {
            residual += value(level, row) * value(level, row);
            isRounding = isRounding && std::abs(value(level, row)) <= noise(level, row) / 4;
        }
        if (isRounding)
            break;
        if (!(residual < before / 4) || move == mostMoves) {
            const auto unmet = std::ranges::find_if(rows, [&](std::size_t row) {
                return !(std::abs(value(level, row)) <= slack(level, row, state));
            });
            if (unmet == rows.end())
                break;
            if (move == mostMoves || move == 0)
                return *unmet;
        }
        if (!(residual < before) && retreats < 8) {
            for (double& amount : amounts_)
                amount /= retreats == 0 ? -2 : 2;
            ++retreats;
        } else {
            if (!keepsResponses)
                std::ranges::copy(std::span(geometry_).last(responses_.size()), responses_.begin());
            solveFor(level, rows);
            std::ranges::fill(amounts_, 0.0);
            for (std::size_t i = 0; i < rows.size(); ++i)
                amounts_[rows[i]] = solver_.solution(i);
            before = residual;
            retreats = 0;
        }
        push(level, amounts_, state);
    }
    return std::nullopt;
}

} // namespace oscilla
