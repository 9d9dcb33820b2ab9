#include "core/simulation/run/guard_search.h"

#include "core/base/interruption.h"

#include <limits>
#include <utility>

namespace oscilla {
namespace {

constexpr std::size_t deepestHalving = 56;
/// A guard that is mere rounding never looks clear of 0, so the halvings in one stretch are counted.
constexpr int mostHalvings = 160;
/// Of those that paces ask for, with no crossing between.
constexpr int mostPacedHalvings = 200'000;

} // namespace

void GuardSearch::start(double time, std::span<const double> readings, std::span<const double> margins,
                        bool hasPaces) {
    time_ = time;
    now_.assign(readings.begin(), readings.end());
    levels_.resize((deepestHalving + 2) * readings.size());
    above_.resize(readings.size() / (hasPaces ? 3 : 2));
    approaches_.resize(above_.size());
    lost_.reset();
    crossed_.assign(above_.size(), false);
    for (std::size_t guard = 0; guard < above_.size(); ++guard)
        above_[guard] = guard < margins.size() || readings[guard] > 0;
    margins_.assign(margins.begin(), margins.end());
    for (std::size_t guard = 0; guard < margins.size(); ++guard)
        now_[guard] += margins[guard];
}

void GuardSearch::dropMargins() {
    for (std::size_t guard = 0; guard < margins_.size(); ++guard)
        if (now_[guard] > 5 * margins_[guard])
            now_[guard] -= std::exchange(margins_[guard], 0);
    while (!margins_.empty() && margins_.back() == 0)
        margins_.pop_back();
}

bool GuardSearch::advance(Source& source, double limit) {
    if (!margins_.empty())
        dropMargins();
    read(source, limit, level(0));
    bool isClear = true;
    for (std::size_t guard = 0; guard < above_.size(); ++guard)
        isClear = isClear && !isOutpaced(levels_, guard, limit - time_) &&
                  !mayChangeSide(above_[guard], reading(now_, guard), reading(levels_, guard), limit - time_);
    if (isClear) {
        time_ = limit;
        copyFew(level(0), now_);
        return false;
    }
    resolution_ = 2 * std::numeric_limits<double>::epsilon() * std::max(std::abs(limit), limit - time_);
    halvingsLeft_ = mostHalvings;
    pacedHalvings_ = 0;
    lost_.reset();
    for (std::size_t guard = 0; guard < above_.size(); ++guard)
        approaches_[guard] = std::abs(now_[guard]);
    if (!search(source, limit, 0))
        return false;
    for (std::size_t guard = 0; guard < above_.size(); ++guard) {
        crossed_[guard] = isAcross(now_, guard);
        above_[guard] = above_[guard] != crossed_[guard];
    }
    return true;
}

std::span<double> GuardSearch::level(std::size_t depth) {
    return std::span(levels_).subspan(depth * now_.size(), now_.size());
}

void GuardSearch::read(Source& source, double time, std::span<double> readings) const {
    copyFew(source.guardsAt(time), readings);
    for (std::size_t guard = 0; guard < margins_.size(); ++guard)
        readings[guard] += margins_[guard];
}

bool GuardSearch::keepsSide(std::span<const Interval> bounds, std::size_t guard) const {
    const double margin = guard < margins_.size() ? margins_[guard] : 0;
    return !bounds.empty() &&
           (above_[guard] ? bounds[guard].low + margin > 0 : bounds[guard].high + margin <= 0);
}

/// Searches from now to `end`, whose readings are at this depth.
bool GuardSearch::search(Source& source, double end, std::size_t depth) {
    const std::span<const double> last = level(depth);
    for (;;) {
        const double length = end - time_;
        bool crosses = false;
        bool unclear = false;
        std::optional<std::size_t> outpaced;
        std::span<const Interval> bounds;
        for (std::size_t guard = 0; guard < above_.size(); ++guard) {
            const GuardReading from = reading(now_, guard);
            const GuardReading to = reading(last, guard);
            const bool isPassed = isAcross(last, guard);
            crosses = crosses || isPassed;
            if (isOutpaced(last, guard, length)) {
                if (!isPassed && !outpaced && bounds.empty())
                    bounds = source.guardsOver(time_, end);
                if (isPassed || !keepsSide(bounds, guard))
                    outpaced = guard;
            } else if (mayChangeSide(above_[guard], from, to, length))
                unclear = unclear || 4 * bendOf(from, to, length) > std::abs(to.value - from.value);
        }
        if (outpaced) {
            halvingsLeft_ = mostHalvings;
            if (++pacedHalvings_ % 1024 == 0)
                checkInterruption();
            if (pacedHalvings_ > mostPacedHalvings) {
                lost_ = outpaced;
                return true;
            }
        }
        if ((unclear || outpaced) && length > resolution_ && depth < deepestHalving && halvingsLeft_-- > 0) {
            const double middle = time_ + length / 2;
            read(source, middle, level(depth + 1));
            if (search(source, middle, depth + 1))
                return true;
        } else if (crosses) {
            closeIn(source, end, depth);
            return true;
        } else {
            time_ = end;
            std::ranges::copy(last, now_.begin());
            return false;
        }
    }
}

// False position on the guard that crosses first, with the Illinois rule against one end that stays put, and
// a halving whenever three trials have not halved the bracket.
void GuardSearch::closeIn(Source& source, double end, std::size_t depth) {
    const std::span<double> last = level(depth);
    const std::span<double> trial = level(depth + 1);
    double earlyWeight = 1;
    double lateWeight = 1;
    double earlierLength = 2 * (end - time_);
    for (int count = 0; end - time_ > resolution_; ++count) {
        const double length = end - time_;
        double share = 1;
        for (std::size_t guard = 0; guard < above_.size(); ++guard)
            if (const double early = earlyWeight * now_[guard]; isAcross(last, guard))
                share = std::min(share, early / (early - lateWeight * last[guard]));
        if (count % 3 == 0 && length > std::exchange(earlierLength, length) / 2)
            share = 0.5;
        const double time = time_ + std::clamp(share * length, resolution_ / 2, length - resolution_ / 2);
        read(source, time, trial);
        bool across = false;
        for (std::size_t guard = 0; guard < above_.size(); ++guard)
            across = across || isAcross(trial, guard);
        std::ranges::copy(trial, across ? last.data() : now_.data());
        (across ? end : time_) = time;
        (across ? lateWeight : earlyWeight) = 1;
        if (count > 0)
            (across ? earlyWeight : lateWeight) /= 2;
    }
    time_ = end;
    std::ranges::copy(last, now_.begin());
}

} // namespace oscilla
