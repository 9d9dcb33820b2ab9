#pragma once

#include "core/eval/evaluator.h"
#include "core/simulation/recording.h"
#include "core/simulation/setup.h"

#include <map>

namespace oscilla {

/// Splits the work in each lane's ledger. What the model would lose with its inputs at zero is dissipated;
/// the rest is put in, by the inputs, a hand or a slider.
class DissipationMeter {
public:
    explicit DissipationMeter(const Setup& setup);

    /// To be called at every edit.
    void follow(const Setup& setup);
    void setPulled(bool isPulled) { isPulled_ = isPulled; }

    /// The row, laid out as Columns::all, and after it the energy dissipated so far. It holds until the next
    /// call. A model without an energy gets its row back.
    std::span<const double> extended(std::uint64_t lane, std::span<const double> row,
                                     bool followsEvent = false);
    /// Goes on from the last row of a recording that has been cut short.
    void resume(std::uint64_t lane, const Recording& recording);

private:
    struct Account {
        double time = 0;
        double work = 0;
        double dissipated = 0;
        double inputPower = 0;
        double lostPower = 0;
    };

    void measurePowers(Account& account, std::span<const double> row);

    ModelPtr model_;
    std::vector<double> parameters_;
    std::size_t workColumn_ = 0;
    std::optional<Evaluator> power_; ///< Made when first needed.
    std::vector<double> noInputs_;
    std::vector<double> inputs_; ///< Then the forces.
    bool isPulled_ = false;
    std::map<std::uint64_t, Account> accounts_;
    double latestDissipated_ = 0;
    std::vector<double> row_;
};

} // namespace oscilla
