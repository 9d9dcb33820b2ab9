#include "core/analysis/sweep/schedule.h"

#include <algorithm>
#include <bit>

namespace oscilla {

std::vector<PointRange> shardRanges(const SweepPlan& plan, const Shard& shard) {
    const std::size_t points = plan.pointCount();
    const std::size_t passes = plan.passes().size();
    const std::size_t rows = points * passes * shard.laneCount;
    std::vector<PointRange> ranges;
    for (std::size_t pass = 0; pass < passes; ++pass) {
        const std::size_t before = (shard.lane * passes + pass) * points;
        const auto endOf = [&](std::size_t index) {
            return std::clamp(rows * index / shard.count, before, before + points) - before;
        };
        ranges.push_back({endOf(shard.index - 1), endOf(shard.index)});
    }
    return ranges;
}

std::vector<SweepTask> coarseToFine(const SweepPlan& plan, std::size_t first, std::size_t last,
                                    std::size_t groupSize) {
    const std::size_t lineLength = plan.axes.empty() ? 1 : plan.axes.back().count;
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t point = first; point < last; ++point)
        ranked.emplace_back(-std::countr_zero((point / lineLength) | (point % lineLength)), point);
    std::ranges::sort(ranked);

    std::vector<SweepTask> tasks;
    for (const auto& [rank, point] : ranked) {
        if (tasks.empty() || tasks.back().points.size() == groupSize)
            tasks.emplace_back();
        tasks.back().points.push_back(point);
    }
    return tasks;
}

std::vector<SweepTask> continuations(const SweepPlan& plan, std::span<const PointRange> ranges) {
    const SweepAxis& axis = plan.axes.back();
    const std::vector<Direction> passes = plan.passes();
    std::vector<SweepTask> tasks;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        const auto [first, last] = ranges[pass];
        for (std::size_t line = first - first % axis.count; line < last && first < last; line += axis.count) {
            const bool forward = (passes[pass] == Direction::Up) == (axis.from <= axis.to);
            SweepTask& task = tasks.emplace_back(SweepTask{pass});
            for (std::size_t i = 0; i < axis.count; ++i)
                task.points.push_back(line + (forward ? i : axis.count - 1 - i));
            while (task.points.back() < first || task.points.back() >= last)
                task.points.pop_back();
        }
    }
    std::ranges::stable_sort(tasks, std::greater(), [&](const SweepTask& task) {
        return std::countr_zero(task.points.front() / axis.count);
    });
    return tasks;
}

} // namespace oscilla
