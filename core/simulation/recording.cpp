#include "core/simulation/recording.h"

#include "core/simulation/estimate_columns.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

constexpr std::size_t blockRows = 256;
constexpr std::size_t mostKeptStates = 64;
// As shares of a state's range. On a circle such chords stay within 0.3 % and 1.5 % of the diameter from the
// arc.
constexpr double smoothChord = 0.08;
constexpr double longestChord = 0.17;

/// Two rows become their extremes with a third: for each column the least and the greatest of the three,
/// in the order they came. Where a column is monotonic, as time is, those are its first and last values.
void mergeInto(double* pair, const double* third, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) {
        double& early = pair[i];
        double& late = pair[width + i];
        const double next = third[i];
        const bool rising = late >= early;
        if (rising ? next >= late : next <= late) {
            late = next;
        } else if (rising ? next < early : next > early) {
            early = late;
            late = next;
        }
    }
}

/// A table that lies row after row, as one that lies column after column. Closed blocks lie so, since charts
/// read a column at a time.
std::vector<double> transposed(const std::vector<double>& table, std::size_t width) {
    const std::size_t height = table.size() / width;
    std::vector<double> turned(table.size());
    for (std::size_t row = 0; row < height; ++row)
        for (std::size_t column = 0; column < width; ++column)
            turned[column * height + row] = table[row * width + column];
    return turned;
}

std::vector<double> byRows(const std::vector<double>& columns, std::size_t width) {
    return transposed(columns, columns.size() / width);
}

/// All of `count` items, or an even sample of `most`.
std::vector<std::size_t> evenSample(std::size_t count, std::size_t most) {
    std::vector<std::size_t> indices(std::min(count, most));
    for (std::size_t k = 0; k < indices.size(); ++k)
        indices[k] = count <= most ? k : k * (count - 1) / (most - 1);
    return indices;
}

std::vector<bool> keptColumns(const Model& model, const Columns& columns) {
    std::vector<bool> kept(columns.all.size(), true);
    const std::size_t states = model.states.size();
    if (states > mostKeptStates) {
        std::fill_n(kept.begin() + 1, states, false);
        for (const std::size_t k : evenSample(model.pairs.size(), mostKeptStates / 4))
            kept[1 + model.pairs[k].position] = kept[1 + model.pairs[k].velocity] = true;
        for (const std::size_t k : evenSample(model.pairs.empty() ? states : 0, mostKeptStates / 2))
            kept[1 + k] = true;
    }
    const std::size_t firstOutput = 1 + states + model.inputs.size();
    std::fill_n(kept.begin() + static_cast<std::ptrdiff_t>(firstOutput), columns.extraOutputs.size(), false);
    for (const std::size_t k : evenSample(columns.extraOutputs.size(), mostKeptStates))
        kept[firstOutput + k] = true;
    return kept;
}

} // namespace

struct Recording::Layout {
    std::vector<Column> columns;
    std::vector<std::size_t> sources; ///< Each column's place in a whole row.
    double resolution = 0;
    std::size_t mostBlocks = 0;
    std::size_t firstEstimate = 0; ///< From here, `estimates` columns have their source in the estimate.
    std::size_t estimates = 0;
};

Recording::Recording(const Model& model, double resolution, Detail detail) {
    const Columns columns(model);
    const std::vector<bool> kept = keptColumns(model, columns);
    Layout layout{.resolution = resolution};
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (kept[i]) {
            layout.columns.push_back(columns.all[i]);
            layout.sources.push_back(i);
            if (i >= 1 && i <= model.states.size())
                ranges_.emplace_back(HUGE_VAL, -HUGE_VAL);
        }
    }
    if (model.energy) {
        layout.columns.push_back({"dissipated", "J"});
        layout.sources.push_back(columns.all.size());
    }
    layout.mostBlocks = (layout.columns.size() > 32 ? 40 : 64) * (detail == Detail::Figure ? 8 : 1);
    layout_ = std::make_shared<const Layout>(std::move(layout));
}

void Recording::keepEstimate(const Model& model) {
    if (layout_->estimates > 0)
        return;
    const std::size_t width = columns().size();
    Layout layout = *layout_;
    layout.firstEstimate = 1 + ranges_.size(); // After the states that are kept.
    layout.estimates = ranges_.size();
    const std::vector<Column> all = estimateColumns(model);
    const auto first = static_cast<std::ptrdiff_t>(layout.firstEstimate);
    for (std::size_t k = ranges_.size(); k > 0; --k) {
        layout.columns.insert(layout.columns.begin() + first, all[layout_->sources[k] - 1]);
        layout.sources.insert(layout.sources.begin() + first, layout_->sources[k] - 1);
    }
    const auto widened = [&](const Block& block) {
        Block wider;
        for (const double* row = block.data(); row != block.data() + block.size(); row += width) {
            wider.insert(wider.end(), row, row + first);
            wider.insert(wider.end(), layout.estimates, std::nan(""));
            wider.insert(wider.end(), row + first, row + width);
        }
        return wider;
    };
    for (auto& block : blocks_)
        block =
            std::make_shared<const Block>(transposed(widened(byRows(*block, width)), layout.columns.size()));
    tail_ = widened(tail_);
    bucket_ = widened(bucket_);
    layout_ = std::make_shared<const Layout>(std::move(layout));
}

void Recording::append(std::span<const double> row, std::span<const double> estimate) {
    const std::size_t width = layout_->sources.size();
    const std::size_t start = bucket_.size();
    bucket_.resize(start + width);
    double* const newest = bucket_.data() + start;
    for (std::size_t i = 0; i < width; ++i)
        newest[i] = layout_->sources[i] < row.size() ? row[layout_->sources[i]] : std::nan("");
    for (std::size_t i = layout_->firstEstimate; i < layout_->firstEstimate + layout_->estimates; ++i)
        newest[i] = estimate.empty() ? std::nan("") : estimate[layout_->sources[i]];
    if (start < 2 * width)
        return;
    if (newest[0] - bucket_[0] >= layout_->resolution || movesFar(bucket_.data(), newest, smoothChord))
        return closeBucket();
    mergeInto(bucket_.data(), newest, width);
    bucket_.resize(start);
}

void Recording::mark(const Occurrence& occurrence) {
    for (auto near = marks_.rbegin();
         near != marks_.rend() && occurrence.time - near->time < layout_->resolution; ++near)
        if (near->isLike(occurrence))
            return;
    if (const auto most = static_cast<std::ptrdiff_t>(16 * layout_->mostBlocks); std::ssize(marks_) >= most)
        marks_.erase(marks_.begin(), marks_.begin() + most / 4);
    marks_.push_back(occurrence);
}

bool Recording::movesFar(const double* from, const double* to, double share) const {
    for (std::size_t k = 0; k < ranges_.size(); ++k)
        if (std::abs(to[k + 1] - from[k + 1]) > share * (ranges_[k].second - ranges_[k].first))
            return true;
    return false;
}

/// Moves the bucket's first two rows to the past.
void Recording::closeBucket() {
    const std::size_t width = columns().size();
    for (std::size_t k = 0; k < ranges_.size(); ++k) {
        const auto [least, most] = std::minmax(bucket_[k + 1], bucket_[width + k + 1]);
        ranges_[k] = {std::min(ranges_[k].first, least), std::max(ranges_[k].second, most)};
    }
    const auto end = bucket_.begin() + static_cast<std::ptrdiff_t>(2 * width);
    tail_.insert(tail_.end(), bucket_.begin(), end);
    bucket_.erase(bucket_.begin(), end);
    if (tail_.size() < blockRows * columns().size())
        return;
    blocks_.push_back(std::make_shared<const Block>(transposed(tail_, width)));
    tail_.clear();
    if (blocks_.size() > layout_->mostBlocks)
        thinThePast();
}

/// Halves the two neighbours that cover the least time, among the older half of the blocks.
void Recording::thinThePast() {
    const auto duration = [&](std::size_t i) { return blocks_[i + 2]->front() - blocks_[i]->front(); };
    std::size_t shortest = 0;
    for (std::size_t i = 1; i < blocks_.size() / 2 - 1; ++i)
        if (duration(i) < duration(shortest))
            shortest = i;

    const std::size_t width = columns().size();
    Block merged;
    merged.reserve((blockRows + 2) * width);
    std::size_t count = 0;
    for (const Block& block : {byRows(*blocks_[shortest], width), byRows(*blocks_[shortest + 1], width)}) {
        for (const double* row = block.data(); row != block.data() + block.size(); row += width) {
            if (count++ % 4 < 2) {
                merged.insert(merged.end(), row, row + width);
                continue;
            }
            double* const pair = merged.data() + merged.size() - 2 * width;
            if (movesFar(pair, row,
                         longestChord)) // A span begins a row early, so this is the next block's second.
                orbitStart_ = std::max(orbitStart_, (*blocks_[shortest + 2])[1]);
            mergeInto(pair, row, width);
        }
    }
    blocks_[shortest] = std::make_shared<const Block>(transposed(merged, width));
    blocks_.erase(blocks_.begin() + static_cast<std::ptrdiff_t>(shortest) + 1);
}

void Recording::dropAfter(double time) {
    orbitStart_ = std::min(orbitStart_, time);
    std::erase_if(marks_, [time](const Occurrence& mark) { return mark.time > time; });
    tail_.insert(tail_.end(), bucket_.begin(), bucket_.end());
    bucket_.clear();
    while (!blocks_.empty() && (tail_.empty() || tail_.front() > time)) {
        tail_ = byRows(*blocks_.back(), columns().size());
        blocks_.pop_back();
    }
    const std::size_t width = columns().size();
    while (!tail_.empty() && tail_[tail_.size() - width] > time)
        tail_.resize(tail_.size() - width);
}

const std::vector<Column>& Recording::columns() const {
    static const std::vector<Column> none;
    return layout_ ? layout_->columns : none;
}

std::size_t Recording::rowCount() const {
    std::size_t count = tail_.size() + bucket_.size();
    for (const auto& block : blocks_)
        count += block->size();
    return count == 0 ? 0 : count / columns().size();
}

std::vector<double> Recording::values(std::size_t column, TimeSpan span) const {
    const std::size_t width = columns().size();
    std::vector<double> result;
    std::optional<double> before;
    // Both add the rows of a part that are in the span, and return whether they have passed its end.
    const auto addBlock = [&](const Block& block) {
        const std::span<const double> times(block.data(), block.size() / width);
        const double* const values = block.data() + column * times.size();
        const auto first = std::ranges::lower_bound(times, span.from);
        const auto beyond = std::upper_bound(first, times.end(), span.to);
        if (first != times.begin())
            before = values[first - times.begin() - 1];
        if (first != times.end() && before)
            result.push_back(*std::exchange(before, std::nullopt));
        result.insert(result.end(), values + (first - times.begin()),
                      values + (beyond - times.begin()) + (beyond != times.end()));
        return beyond != times.end();
    };
    const auto addRows = [&](const Block& rows) {
        for (const double* row = rows.data(); row != rows.data() + rows.size(); row += width) {
            if (*row < span.from) {
                before = row[column];
                continue;
            }
            if (before)
                result.push_back(*std::exchange(before, std::nullopt));
            result.push_back(row[column]);
            if (*row > span.to)
                return true;
        }
        return false;
    };
    const auto startOf = [](const auto& block) { return block->front(); };
    auto block = std::ranges::lower_bound(blocks_, span.from, {}, startOf);
    block -= block != blocks_.begin();
    const auto last = std::ranges::upper_bound(block, blocks_.end(), span.to, {}, startOf);
    result.reserve(static_cast<std::size_t>(last - block + 1) * (blockRows + 2));
    for (; block != blocks_.end(); ++block)
        if (addBlock(**block))
            return result;
    if (!addRows(tail_) && !addRows(bucket_) && before)
        result.push_back(*before);
    return result;
}

} // namespace oscilla
