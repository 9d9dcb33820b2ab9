#include "core/analysis/comparison/step_matrix.h"

#include "core/integrators/newmark.h"
#include "core/linalg/matrix_parts.h"

namespace oscilla {
namespace {

class MatrixSystem final : public System {
public:
    MatrixSystem(const Matrix& a, const std::vector<StatePair>& pairs) : structure_{a.rows(), pairs} {
        for (std::size_t row = 0; row < a.rows(); ++row)
            for (std::size_t column = 0; column < a.columns(); ++column)
                if (a(row, column) != 0) {
                    structure_.pattern.push_back({row, column});
                    entries_.push_back(a(row, column));
                }
    }

    const Structure& structure() const override { return structure_; }
    Traits traits() const override { return {.affine = true, .autonomous = true}; }
    double nextJump(double) const override { return std::numeric_limits<double>::infinity(); }
    std::string explainNonFinite(double, std::span<const double>) override { return overflowCause; }

    double rates(double, std::span<const double> state, std::span<double> rates) override {
        std::ranges::fill(rates, 0.0);
        for (std::size_t k = 0; k < entries_.size(); ++k)
            rates[structure_.pattern[k].row] += entries_[k] * state[structure_.pattern[k].column];
        return 0;
    }

    void jacobian(double, std::span<const double>, std::span<double> values) override {
        std::ranges::copy(entries_, values.begin());
    }

private:
    Structure structure_;
    std::vector<double> entries_;
};

} // namespace

std::optional<Matrix> stepMatrix(const Method& method, const MethodOptions& options, const Matrix& a,
                                 const std::vector<StatePair>& pairs, double step) {
    MatrixSystem system(a, pairs);
    const std::unique_ptr<Stepper> stepper = makeFixedStepper(method, options);
    const std::size_t count = a.rows();
    std::vector<double> state(count + 1);
    const auto takeStep = [&] {
        stepper->resume(0, state);
        const bool taken = !stepper->step(system, {0, step, step});
        std::ranges::copy(stepper->end(), state.begin());
        return taken;
    };
    if (!takeStep())
        return std::nullopt;

    auto* const newmark = dynamic_cast<Newmark*>(stepper.get());
    const std::span<double> accelerations = newmark ? newmark->memory() : std::span<double>();
    std::vector<std::size_t> remembered;
    if (!accelerations.empty()) {
        remembered = indexRange(0, count);
        for (const StatePair& pair : pairs)
            std::erase(remembered, pair.position);
    }

    Matrix matrix(count + remembered.size(), count + remembered.size());
    const auto entry = [&](std::size_t i) -> double& {
        return i < count ? state[i] : accelerations[remembered[i - count]];
    };
    for (std::size_t column = 0; column < matrix.columns(); ++column) {
        for (std::size_t row = 0; row < matrix.rows(); ++row)
            entry(row) = row == column ? 1 : 0;
        if (!takeStep())
            return std::nullopt;
        for (std::size_t row = 0; row < matrix.rows(); ++row)
            matrix(row, column) = entry(row);
    }
    return matrix;
}

} // namespace oscilla
