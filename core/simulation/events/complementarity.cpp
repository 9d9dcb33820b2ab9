#include "core/simulation/events/complementarity.h"

#include <algorithm>

namespace oscilla {

// Murty's rule: mend the first row that breaks its law, and solve again. With friction that can go round in a
// circle, so later choices are made at random, from a fixed seed.
bool Complementarity::solve(std::span<const Reaction> reactions, const RowValues& values, bool ofImpulses) {
    solveAsItStands(reactions, values, ofImpulses);
    random_.seed();
    const std::size_t orderly = 8 + 6 * rows.size();
    for (std::size_t count = 0; count < 300 + 10 * orderly; ++count, solveLinear()) {
        faulty_.clear();
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (correctionOf(row))
                faulty_.push_back(row);
        if (!faulty_.empty()) {
            const std::size_t row = faulty_[count < orderly ? 0 : random_() % faulty_.size()];
            change(row, *correctionOf(row), count >= orderly);
        } else if (!releaseOneAtLimit()) {
            tidy();
            return true;
        }
    }
    return false;
}

void Complementarity::solveAsItStands(std::span<const Reaction> reactions, const RowValues& values,
                                      bool ofImpulses) {
    reactions_ = reactions;
    values_ = &values;
    ofImpulses_ = ofImpulses;
    order_.clear();
    for (const auto kind : {Reaction::Kind::Constraint, Reaction::Kind::Contact, Reaction::Kind::Friction})
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (reactions[row].kind == kind)
                order_.push_back(row);
    solveLinear();
}

bool Complementarity::carries(std::size_t row) const {
    const auto contact = reactions_[row].contact;
    return rows[row].mode() != ReactionMode::Off && rows[row].mode() != ReactionMode::Redundant &&
           (!contact || rows[*contact].mode() == ReactionMode::Held);
}

void Complementarity::solveLinear() {
    const std::size_t count = rows.size();
    involved_.clear();
    places_.assign(count, count);
    std::size_t constraints = 0;
    for (const std::size_t row : order_)
        if (carries(row)) {
            places_[row] = involved_.size();
            involved_.push_back(row);
            constraints += reactions_[row].kind == Reaction::Kind::Constraint;
        }
    solver_.reset(involved_.size());
    for (const std::size_t row : involved_) {
        const std::size_t i = places_[row];
        if (rows[row].mode() == ReactionMode::Held) {
            for (const std::size_t force : involved_)
                solver_.entry(i, places_[force]) = values_->coupling(row, force);
            solver_.right(i) = -rows[row].drift;
            continue;
        }
        const bool isStatic = rows[row].mode() == ReactionMode::AtLimit;
        const double sign = rows[row].phase.side * rows[row].phase.polarity;
        solver_.entry(i, i) = 1;
        solver_.right(i) = ofImpulses_ ? 0 : -sign * values_->level(isStatic, row);
        values_->forLevelSlopes(isStatic, row, [&](std::size_t force, double slope) {
            if (places_[force] < count)
                solver_.entry(i, places_[force]) += sign * slope;
        });
    }
    solver_.solve(constraints);

    forces_.assign(count, 0);
    isDependent_.assign(count, false);
    for (const std::size_t row : involved_) {
        forces_[row] = solver_.solution(places_[row]);
        isDependent_[row] = solver_.isDependent(places_[row]);
    }
    results_.resize(count);
    slacks_.resize(count);
    for (std::size_t row = 0; row < count; ++row) {
        results_[row] = rows[row].drift;
        slacks_[row] = rows[row].noise;
        for (const std::size_t force : involved_) {
            const double term = values_->coupling(row, force) * forces_[force];
            results_[row] += term;
            slacks_[row] += noiseOf(std::abs(term));
        }
    }
}

double Complementarity::levelOf(std::size_t row, bool isStatic) const {
    double level = ofImpulses_ ? 0 : values_->level(isStatic, row);
    values_->forLevelSlopes(isStatic, row,
                            [&](std::size_t force, double slope) { level += slope * forces_[force]; });
    return level;
}

std::optional<Complementarity::Row> Complementarity::correctionOf(std::size_t row) const {
    const Reaction& reaction = reactions_[row];
    const ReactionMode mode = rows[row].mode();
    const double mobility = values_->coupling(row, row);
    const double result = results_[row];
    // A row that others hold has their rounding too.
    const double slack = slacks_[row] * (isDependent_[row] ? 1e4 : 1);
    Row corrected = rows[row];
    const auto to = [&](ReactionMode next, double side = 0) {
        corrected.setMode(next);
        corrected.phase.side = side;
        return corrected;
    };
    if (reaction.kind == Reaction::Kind::Contact && corrected.isFree) {
        if (mode == ReactionMode::Held && !isDependent_[row])
            return forces_[row] * mobility < -slack ? std::optional(to(ReactionMode::Off)) : std::nullopt;
        if (result < -slack)
            return to(ReactionMode::Held);
        return mode == ReactionMode::Held && result > slack ? std::optional(to(ReactionMode::Off))
                                                            : std::nullopt;
    }
    if (reaction.kind != Reaction::Kind::Friction || !carries(row))
        return std::nullopt;
    const double level = levelOf(row, mode != ReactionMode::Sliding);
    if (mode != ReactionMode::Held && !reaction.contact &&
        corrected.phase.polarity * level * mobility < -slack) {
        corrected.phase.polarity = -corrected.phase.polarity;
        return corrected;
    }
    if (!corrected.isFree)
        return std::nullopt;
    if (mode != ReactionMode::Held)
        return corrected.phase.side * result < -slack ? std::optional(to(ReactionMode::Held)) : std::nullopt;
    if (isDependent_[row] && std::abs(result) > slack)
        return to(ReactionMode::AtLimit, std::copysign(1, result));
    if ((std::abs(forces_[row]) - (reaction.contact ? std::max(level, 0.0) : std::abs(level))) * mobility >
        slack)
        return to(ReactionMode::AtLimit, -std::copysign(1, forces_[row]));
    return std::nullopt;
}

void Complementarity::change(std::size_t row, const Row& corrected, bool atRandom) {
    rows[row] = corrected;
    if (reactions_[row].kind != Reaction::Kind::Contact || corrected.mode() != ReactionMode::Held)
        return;
    // If it depends on other contacts, one of those is to give way.
    const auto firstContact = std::ranges::find(order_, Reaction::Kind::Contact,
                                                [this](std::size_t i) { return reactions_[i].kind; });
    const auto own = std::ranges::find(order_, row);
    std::rotate(firstContact, own, own + 1);
    if (atRandom && row + 1 < rows.size() && reactions_[row + 1].contact && rows[row + 1].isFree) {
        const double side = static_cast<double>(random_() % 3) - 1;
        rows[row + 1].phase.side = side;
        rows[row + 1].setMode(side == 0 ? ReactionMode::Held : ReactionMode::AtLimit);
    }
}

/// Friction that its static level can't hold slides at the kinetic one, unless other rows hold it still.
bool Complementarity::releaseOneAtLimit() {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].mode() != ReactionMode::AtLimit || !carries(row))
            continue;
        const std::size_t rank = solver_.rank();
        rows[row].setMode(ReactionMode::Held);
        solveLinear();
        const bool isHeldByOthers = solver_.rank() < rank;
        rows[row].setMode(ReactionMode::AtLimit);
        solveLinear();
        if (!isHeldByOthers || rows[row].phase.side * results_[row] > 1e4 * slacks_[row]) {
            rows[row].setMode(ReactionMode::Sliding);
            return true;
        }
    }
    return false;
}

/// Names what carries no force, and clears what plays no part, so that equal phases compare as equal.
void Complementarity::tidy() {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Row& row = rows[i];
        if (reactions_[i].kind == Reaction::Kind::Constraint)
            continue;
        if (!carries(i))
            row.setMode(ReactionMode::Off);
        else if (isDependent_[i] && row.mode() == ReactionMode::Held)
            row.setMode(ReactionMode::Redundant);
        if (row.mode() != ReactionMode::Sliding && row.mode() != ReactionMode::AtLimit)
            row.phase.side = row.phase.polarity = 0;
    }
}

} // namespace oscilla
