#include "core/simulation/compile/time_switches.h"

#include "core/expr/calculus.h"
#include "core/expr/jumps.h"
#include "core/simulation/compile/guard_paces.h"
#include "core/simulation/compile/row_values.h"

namespace oscilla {
namespace {

/// Rounding blurs a slow crossing, and the equations may jump anywhere in that blur. So a piece ends before
/// it too, and the next can take the very short steps that a jump needs.
double startOfBlur(double from, const GuardSearch& search, std::span<const double> readings,
                   std::span<const double> sizes) {
    double widest = 0;
    for (std::size_t guard = 0; guard < sizes.size(); ++guard)
        if (const double blur = noiseOf(sizes[guard]) / std::abs(readings[sizes.size() + guard]);
            search.hasCrossed(guard) && blur > 8 * noiseOf(std::abs(search.time())) &&
            from + 2 * blur < search.time())
            widest = std::max(widest, blur);
    return search.time() - widest;
}

} // namespace

TimeSwitches::TimeSwitches(DrivenModel& driven, std::span<const Expr> roots, Engine engine) {
    const std::vector<Expr> guards = untimedJumpGuards(driven.graph, roots);
    if (guards.empty())
        return;
    const std::vector<Expr> readings = guardReadings(driven, guards);
    reader_ = Evaluator(driven.graph, readings, engine);
    sizeReader_ = Evaluator(driven.graph, magnitudesOf(driven.graph, guards), Engine::Tape);
    bounds_ = IntervalEvaluator(driven.graph, guards);
    readings_.resize(readings.size());
    sizes_.resize(guards.size());
    isMuted_.resize(guards.size());
    search_.start(0, readings_, {}, readings.size() > 2 * guards.size());
}

void TimeSwitches::setParameters(std::span<const double> parameters) {
    if (readings_.empty())
        return;
    reader_.setParameters(parameters);
    sizeReader_.setParameters(parameters);
    bounds_.forgetParameters();
    parameters_.assign(parameters.begin(), parameters.end());
}

// Each stretch is as long as the way so far, so that its rounding is about that of the time that it finds.
double TimeSwitches::next(double time, double limit, double scale) {
    constexpr int mostReadings = 1000;
    if (readings_.empty())
        return limit;
    const double furthest = std::min(limit, 0x1p50 * std::max(std::abs(time), scale));
    const double firstStretch = std::max(scale / 16, 0x1p-40 * std::abs(time));
    const auto startAt = [&](double from) {
        search_.start(from, guardsAt(from), {}, readings_.size() > 2 * sizes_.size());
    };
    std::ranges::fill(isMuted_, false);
    readingCount_ = 0;
    startAt(time);
    while (search_.time() < furthest) {
        const double from = search_.time();
        if (search_.advance(*this, std::min(from + std::max(from - time, firstStretch), furthest))) {
            if (search_.lostGuard())
                return search_.time();
            if (!muteRounding(scale))
                return startOfBlur(time, search_, readings_, sizes_);
            startAt(search_.time());
        }
        if (readingCount_ > mostReadings && search_.time() >= time + scale)
            return search_.time();
    }
    return limit;
}

std::span<const double> TimeSwitches::guardsAt(double time) {
    ++readingCount_;
    reader_.evaluate(time, {}, {}, readings_);
    for (std::size_t guard = 0; guard < isMuted_.size(); ++guard)
        for (std::size_t i = guard; isMuted_[guard] && i < readings_.size(); i += isMuted_.size())
            readings_[i] = 0;
    return readings_;
}

std::span<const Interval> TimeSwitches::guardsOver(double from, double to) {
    return bounds_.evaluate(parameters_, {from, to}, {});
}

/// Two sides that are equal but for rounding cross at every turn. If only such guards have crossed, the rest
/// of this search leaves them out.
bool TimeSwitches::muteRounding(double scale) {
    const double time = search_.time();
    const double span = std::max(std::abs(time), scale);
    guardsAt(time);
    sizeReader_.evaluate(time, {}, {}, sizes_);
    for (std::size_t guard = 0; guard < sizes_.size(); ++guard) {
        if (!search_.hasCrossed(guard))
            continue;
        const double travel = std::abs(readings_[guard]) + std::abs(readings_[sizes_.size() + guard]) * span;
        if (!(travel < 10 * noiseOf(sizes_[guard])))
            return false;
        isMuted_[guard] = true;
    }
    return true;
}

} // namespace oscilla
