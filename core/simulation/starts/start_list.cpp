#include "core/simulation/starts/start_list.h"

#include "core/base/elementary/elementary.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

using StartKind = StartGroup::Kind;

constexpr double mostStartedStates = 400'000;
/// More would lie on one another at first, and make a thicket later.
constexpr std::size_t mostTracedTwins = 10;

double pointCountOf(const StartGroup& group) {
    double count = group.kind == StartKind::Grid ? 1 : static_cast<double>(group.count);
    for (const StartRange& range : group.ranges)
        count *= static_cast<double>(range.count);
    return count;
}

double evenlySpaced(const StartRange& range, std::size_t k, std::size_t count) {
    return count < 2
               ? range.from
               : std::lerp(range.from, range.to, static_cast<double>(k) / static_cast<double>(count - 1));
}

/// The value of the state of one of the group's ranges at its kth point.
double rangeValueAt(const StartGroup& group, std::size_t which, std::size_t k) {
    const StartRange& range = group.ranges[which];
    if (group.kind == StartKind::Blob) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(group.count);
        return std::lerp(range.from, range.to,
                         (1 + (which == 0 ? elementary::cos(angle) : elementary::sin(angle))) / 2);
    }
    if (group.kind != StartKind::Grid)
        return evenlySpaced(range, k, group.count);
    for (const StartRange& faster : std::span(group.ranges).subspan(which + 1))
        k /= faster.count;
    return evenlySpaced(range, k % range.count, range.count);
}

void checkStartRange(const StartRange& range, const Model& model, const Place& place) {
    const auto state = indexOf(model.states, range.state);
    if (!state && indexOf(model.parameters, range.state))
        throw InputError(place, inQuotes(range.state) + " is a parameter, and starts differ only in states",
                         "A sweep runs many values of a parameter.");
    if (!state)
        throw InputError(place, "the model has no state " + inQuotes(range.state),
                         suggestName(range.state, namesOf(model.states)));
    if (!std::isfinite(range.to - range.from))
        throw InputError(place, "the range of " + range.state + " must be finite");
    if (const double least = std::min(range.from, range.to); model.states[*state].positive && least <= 0)
        throw InputError(place, range.state + " must be above 0, not " + roundedText(least));
}

void checkStartGroup(const StartGroup& group, const Model& model, const Place& place) {
    for (const StartRange& range : group.ranges) {
        checkStartRange(range, model, place);
        if (std::ranges::count(group.ranges, range.state, &StartRange::state) > 1)
            throw InputError(place, range.state + " is given twice");
    }
    const auto isFlat = [](const StartRange& range) { return range.from == range.to; };
    if (group.kind == StartKind::Blob &&
        (group.ranges.size() != 2 || std::ranges::any_of(group.ranges, isFlat)))
        throw InputError(place, "a blob needs two states, each with a range that is wider than 0");
    if (group.kind == StartKind::Blob && (group.count < fewestBlobPoints || group.count % 4 != 0))
        throw InputError(place, "a blob's number of starts must be a multiple of 4, and at least " +
                                    std::to_string(fewestBlobPoints));
    if (group.kind == StartKind::Twins && !std::isfinite(group.spread * static_cast<double>(group.count)))
        throw InputError(place, "the twins' spread is too large");
}

} // namespace

double roughStartCount(const Setup& setup) {
    double count = 1;
    for (const StartGroup& group : setup.starts)
        count += pointCountOf(group);
    return count;
}

void checkStarts(const Setup& setup, const Place& place) {
    for (const StartGroup& group : setup.starts)
        checkStartGroup(group, *setup.model, place);
    if (std::ranges::count(setup.starts, StartKind::Twins, &StartGroup::kind) > 1)
        throw InputError(place, "a run has one set of twins at most");
    const double starts = roughStartCount(setup) - 1;
    const double runs = starts * static_cast<double>(setup.lanes.size());
    const double most = std::min<double>(
        mostStarts, std::floor(mostStartedStates / static_cast<double>(setup.model->states.size())));
    if (runs > most)
        throw InputError(
            place,
            roundedText(starts, 9) + " starts" +
                (runs > starts ? " under " + std::to_string(setup.lanes.size()) + " integrators" : "") +
                " are too many: the limit is " + roundedText(most, 9) + " runs in all" +
                (most < mostStarts ? " for a model of this size" : ""),
            "Take fewer.");
}

bool hasPhasePlane(const Setup& setup) {
    return setup.model->states.size() == 2 && !(setup.controller && setup.controller->loop.remembers());
}

std::size_t twinnedState(const Model& model) {
    return model.configuration.empty() ? 0 : model.configuration.front();
}

StartList::StartList(const Setup& setup)
    : width_(setup.model->states.size()), isPlanar_(hasPhasePlane(setup)), states_(initialState(setup)) {
    const Model& model = *setup.model;
    const std::vector<double> own = states_;
    for (const StartGroup& group : setup.starts) {
        const auto named = listOf(group.ranges, [&](const StartRange& range) {
            return indexOf(model.states, range.state).value();
        });
        Members& members = groups_.emplace_back(Members{group.kind, {}});
        std::vector<double> point = own;
        for (std::size_t k = 0; k < static_cast<std::size_t>(pointCountOf(group)); ++k) {
            for (std::size_t which = 0; which < named.size(); ++which)
                point[named[which]] = rangeValueAt(group, which, k);
            if (const std::size_t state = twinnedState(model); group.kind == StartKind::Twins)
                point[state] = own[state] + static_cast<double>(k) * group.spread;
            const bool isOwn = k == 0 && group.kind >= StartKind::Grid && point == own;
            members.starts.push_back(isOwn ? 0 : size());
            if (!isOwn)
                states_.insert(states_.end(), point.begin(), point.end());
        }
    }
}

Setup StartList::alone(Setup setup, std::size_t start) const {
    setup.starts.clear();
    for (std::size_t i = 0; i < width_; ++i)
        if (state(start)[i] != state(0)[i])
            setup.initial[i] = state(start)[i];
    return setup;
}

std::vector<std::size_t> StartList::sample(std::size_t most) const {
    const auto evenly = [](const std::vector<std::size_t>& all, std::size_t wanted) {
        const std::size_t count = std::min(wanted, all.size());
        std::vector<std::size_t> chosen;
        for (std::size_t k = 1; k <= count; ++k)
            chosen.push_back(all[k * all.size() / count - 1]);
        return chosen;
    };
    std::vector<std::size_t> all;
    for (const Members& group : groups_)
        if (group.kind != StartKind::Blob && !(isPlanar_ && isDrawnWhole(group.kind)))
            std::ranges::remove_copy(
                evenly(group.starts, group.kind == StartKind::Twins ? mostTracedTwins : group.starts.size()),
                std::back_inserter(all), 0);
    return evenly(all, most);
}

} // namespace oscilla
