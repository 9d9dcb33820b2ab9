#include "core/simulation/live/dissipation_meter.h"

#include "core/model/mechanism/reaction_rows.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

DissipationMeter::DissipationMeter(const Setup& setup)
    : model_(setup.model), parameters_(setup.parameters), noInputs_(model_->inputs.size()) {
    const std::vector<Column> columns = Columns(*model_).all;
    workColumn_ = indexOf(columns, "work").value_or(0);
    inputs_.resize(model_->inputs.size() + model_->reactions.size());
}

void DissipationMeter::follow(const Setup& setup) {
    parameters_ = setup.parameters;
    if (power_)
        power_->setParameters(parameters_);
}

void DissipationMeter::measurePowers(Account& account, std::span<const double> row) {
    if (!power_) {
        Graph graph = model_->graph;
        std::array powers{model_->energy->power, model_->energy->power};
        if (!model_->reactions.empty()) {
            // Friction takes its force times its slip. What else a reaction does comes from a moving support.
            const ForceRows rows =
                reactionRows(*model_, graph, model_->reactions, exprsOf(model_->states, &State::rate));
            std::vector<Expr> forces;
            for (std::size_t i = 0; i < rows.rows.size(); ++i) {
                forces.push_back(graph.input(forceIndex(*model_, i)));
                if (model_->reactions[i].kind == Reaction::Kind::Friction)
                    powers[1] = graph.add(powers[1], graph.multiply(forces[i], rows.rows[i].speed));
            }
            powers[0] = graph.add(powers[0], reactionPower(*model_, graph, rows, forces));
        }
        std::vector<std::pair<Expr, Expr>> zeros;
        for (std::size_t i = 0; i < noInputs_.size(); ++i)
            zeros.emplace_back(graph.input(i), Graph::zero);
        powers[1] = substitute(graph, std::span(powers).last(1), zeros)[0];
        power_.emplace(graph, powers).setParameters(parameters_);
    }
    const std::span<const double> state = row.subspan(1, model_->states.size());
    std::array<double, 2> powers{}; // With the inputs, and without.
    const auto forces =
        std::ranges::copy(row.subspan(1 + state.size(), noInputs_.size()), inputs_.begin()).out;
    std::ranges::copy(row.subspan(workColumn_ + 2, model_->reactions.size()), forces);
    power_->evaluate(row[0], state, inputs_, powers);
    account.inputPower = powers[0] - powers[1];
    account.lostPower = -powers[1];
}

std::span<const double> DissipationMeter::extended(std::uint64_t lane, std::span<const double> row,
                                                   bool followsEvent) {
    if (!model_->energy)
        return row;
    Account now{row[0], row[workColumn_], latestDissipated_}; // A new lane branches off one that runs.
    const std::span<const double> inputs = row.subspan(1 + model_->states.size(), noInputs_.size());
    Account& before = accounts_.try_emplace(lane, now).first->second;
    if (isPulled_ || before.inputPower != 0 || !model_->reactions.empty() ||
        !std::ranges::equal(inputs, noInputs_))
        measurePowers(now, row);

    // The trapezoid rule gives both shares. The ledger's work is the more exact, so what the two miss of it
    // is spread over them by their sizes; but an edit takes no time, and a hand's work is all input.
    const double half = (now.time - before.time) / 2;
    const double put = half * (before.inputPower + now.inputPower);
    const double lost = half * (before.lostPower + now.lostPower);
    const double missed = half == 0 || isPulled_ ? 0 : now.work - before.work - (put - lost);
    const double share = put == 0 ? 1 : std::abs(lost) / (std::abs(lost) + std::abs(put));
    now.dissipated = before.dissipated + lost - share * missed;
    if (followsEvent && half == 0)
        now.dissipated += std::max(before.work - now.work, 0.0);
    latestDissipated_ = now.dissipated;
    before = now;

    row_.assign(row.begin(), row.end());
    row_.push_back(now.dissipated);
    return row_;
}

void DissipationMeter::resume(std::uint64_t lane, const Recording& recording) {
    accounts_.erase(lane);
    if (!model_->energy || recording.rowCount() == 0)
        return;
    const auto lastOf = [&](std::size_t column) { return recording.values(column, {HUGE_VAL}).back(); };
    latestDissipated_ = lastOf(recording.columns().size() - 1);
    accounts_[lane] = {lastOf(0), lastOf(*recording.find("work")), latestDissipated_};
}

} // namespace oscilla
