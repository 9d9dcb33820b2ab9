#include "core/analysis/sweep/section_recorder.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Times that agree to this fraction are one moment, so that a strobe at either end of the run counts.
constexpr double timeRounding = 1e-12;

/// Where `isPast` turns true.
template <class Predicate>
double bisect(double before, double after, Predicate isPast) {
    for (int halving = 0; halving < 44; ++halving) {
        const double middle = (before + after) / 2;
        (isPast(middle) ? after : before) = middle;
    }
    return after;
}

} // namespace

SectionRecorder::SectionRecorder(const Settings& settings)
    : settings_(settings), swings_(settings.keptCount) {
    rows_.fill(std::vector<double>(settings.keptCount + 2));
    if (settings.kind == SweepSection::Kind::Strobe)
        nextStrobe_ = std::ceil(settings.settle / settings.period * (1 - timeRounding));
}

std::span<double> SectionRecorder::nextRow() {
    return rows_[rowCount_ % windowSize];
}

void SectionRecorder::takeRow() {
    if (const std::span<const double> row = nextRow(); row.front() >= settings_.settle)
        for (std::size_t column = 0; column < swings_.size(); ++column)
            swings_[column].cover(row[column + 1]);
    if (++rowCount_ >= windowSize)
        while (searched_ + 2 < rowCount_)
            searchAfter(searched_++);
}

std::vector<double> SectionRecorder::finish() {
    while (searched_ + 1 < rowCount_)
        searchAfter(searched_++);
    if (settings_.kind == SweepSection::Kind::Peak && samples_.empty() && rowCount_ > 0)
        sample(time(rowCount_ - 1));
    return std::move(samples_);
}

// Lagrange's formula.
double SectionRecorder::interpolated(std::size_t column, double at) const {
    const std::size_t count = std::min(rowCount_, windowSize);
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        double term = rows_[i][column];
        for (std::size_t j = 0; j < count; ++j)
            if (j != i)
                term *= (at - time(j)) / (time(i) - time(j));
        sum += term;
    }
    return sum;
}

void SectionRecorder::searchAfter(std::size_t row) {
    const auto watchedAt = [&](double at) { return interpolated(settings_.keptCount + 1, at); };
    const double end = time(row + 1);
    std::optional<double> found;
    switch (settings_.kind) {
    case SweepSection::Kind::Strobe:
        for (; nextStrobe_ * settings_.period <= end * (1 + timeRounding); ++nextStrobe_)
            sample(nextStrobe_ * settings_.period);
        break;
    case SweepSection::Kind::Crossing:
        if (watched(row) < settings_.level && settings_.level <= watched(row + 1))
            found = bisect(time(row), end, [&](double at) { return watchedAt(at) >= settings_.level; });
        break;
    case SweepSection::Kind::Peak:
        if (row > 0 && watched(row - 1) < watched(row) && watched(row) >= watched(row + 1)) {
            const double nudge = 1e-4 * (end - time(row));
            found = bisect(time(row - 1), end,
                           [&](double at) { return watchedAt(at + nudge) <= watchedAt(at - nudge); });
        }
        break;
    }
    if (found && *found >= settings_.settle)
        sample(*found);
}

void SectionRecorder::sample(double at) {
    if (samples_.size() >= settings_.maxSamples * (settings_.keptCount + 1))
        throw InputError({"‹section›"},
                         "a run gives more than " + std::to_string(settings_.maxSamples) + " samples",
                         "Settle for longer, end sooner, keep fewer columns or take fewer points.");
    samples_.push_back(at);
    for (std::size_t column = 1; column <= settings_.keptCount; ++column)
        samples_.push_back(interpolated(column, at));
}

} // namespace oscilla
