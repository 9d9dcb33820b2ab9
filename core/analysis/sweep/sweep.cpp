#include "core/analysis/sweep/sweep.h"

#include "core/analysis/sweep/batch_runner.h"
#include "core/analysis/sweep/schedule.h"
#include "core/analysis/sweep/single_runner.h"
#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/step_check.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/base/interruption.h"

#include <atomic>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

namespace oscilla {
namespace {

constexpr std::size_t maxShardPoints = 4'000'000;
constexpr std::chrono::milliseconds previewInterval{120};

/// All that the threads of a sweep share. The mutex guards the members after it.
struct SweepBoard {
    std::vector<SweepTask> tasks;
    bool batched = false;
    std::optional<FollowedEquilibrium> equilibrium;
    std::atomic<std::size_t> nextTask = 0;
    std::stop_source stop;

    std::mutex mutex;
    std::condition_variable_any finished;
    SweepResult result;
    bool hasNews = false;
    std::size_t busyThreads = 0;
    std::exception_ptr error;
};

/// One thread's workspace. It takes tasks until none is left.
class SweepWorker {
public:
    /// `pointsDone` counts parts of points too.
    SweepWorker(SweepBoard& board, std::atomic<double>& pointsDone)
        : board_(board), setup_(board.result.setup), plan_(board.result.plan), pointsDone_(pointsDone) {
        if (board.equilibrium)
            stability_.emplace(plan_, *board.equilibrium);
    }

    void work() {
        for (std::size_t index = 0; (index = board_.nextTask++) < board_.tasks.size();) {
            if (board_.batched)
                runTogether(board_.tasks[index]);
            else
                runInTurn(board_.tasks[index]);
        }
    }

private:
    void runTogether(const SweepTask& task) {
        std::vector<Setup> setups;
        for (const std::size_t point : task.points)
            setups.push_back(setupAt(setup_, plan_, point));
        if (!batch_)
            batch_.emplace(setup_, plan_);
        std::vector<PointResult> results = batch_->run(setups, progressOf(setups.size()));
        for (std::size_t i = 0; i < results.size(); ++i)
            handIn(task.pass, task.points[i], setups[i], std::move(results[i]));
    }

    void runInTurn(const SweepTask& task) {
        std::vector<double> carried;
        for (const std::size_t point : task.points) {
            const Progress progress = progressOf(1);
            progress.check();
            const Setup setup = setupAt(setup_, plan_, point);
            if (plan_.needsRuns() && !single_)
                single_.emplace(setup, plan_);
            handIn(task.pass, point, setup,
                   single_
                       ? single_->run(setup, carried, {.progress = progress})
                       : PointResult{PointResult::Status::Done, std::vector<double>(plan_.measures.size())});
        }
    }

    Progress progressOf(std::size_t points) {
        return {board_.stop.get_token(), [this, points](double fraction) {
                    pointsDone_.store(handedIn_ + fraction * static_cast<double>(points),
                                      std::memory_order_relaxed);
                }};
    }

    void handIn(std::size_t pass, std::size_t point, const Setup& setup, PointResult result) {
        if (stability_)
            stability_->take(point, setup, result);
        if (plan_.has(Measure::Kind::ClosedStability))
            takeClosedStability(plan_, setup, result);
        pointsDone_ = ++handedIn_;

        const std::scoped_lock lock(board_.mutex);
        std::vector<PointResult>& points = board_.result.passes[pass];
        if (const std::size_t first = board_.result.firstPoints[pass];
            point >= first && point - first < points.size()) {
            points[point - first] = std::move(result);
            board_.hasNews = true;
        }
    }

    SweepBoard& board_;
    const Setup& setup_;
    const SweepPlan& plan_;
    std::atomic<double>& pointsDone_;
    double handedIn_ = 0;
    std::optional<BatchRunner> batch_;
    std::optional<SingleRunner> single_;
    std::optional<StabilityMeasure> stability_;
};

void serveSweep(SweepBoard& board, std::atomic<double>& pointsDone) {
    std::exception_ptr error;
    try {
        const Interruption interruption([stop = board.stop.get_token()] { return stop.stop_requested(); });
        SweepWorker(board, pointsDone).work();
    } catch (...) {
        error = std::current_exception();
    }
    const std::scoped_lock lock(board.mutex);
    if (error && !board.error) {
        board.error = error;
        board.stop.request_stop();
    }
    if (--board.busyThreads == 0)
        board.finished.notify_all();
}

/// Coarse to fine, the first point stands in for all that have no nearer one, and another thread's may come
/// sooner.
bool coversThePicture(const SweepResult& result) {
    const std::vector<PointResult>& points = result.passes.front();
    return result.plan.direction != Direction::None || points.empty() ||
           points.front().status != PointResult::Status::Waiting;
}

/// Reports progress and previews until the threads are done, or a stop is requested.
void watchSweep(SweepBoard& board, std::span<const std::atomic<double>> pointsDone,
                const SweepExecution& execution) {
    double total = 0;
    for (const SweepTask& task : board.tasks)
        total += static_cast<double>(task.points.size());
    for (;;) {
        std::optional<SweepResult> preview;
        {
            std::unique_lock lock(board.mutex);
            if (board.finished.wait_for(lock, execution.progress.stop, previewInterval,
                                        [&] { return board.busyThreads == 0; }))
                return;
            if (execution.preview && coversThePicture(board.result) && std::exchange(board.hasNews, false))
                preview = board.result;
        }
        execution.progress.update(std::accumulate(pointsDone.begin(), pointsDone.end(), 0.0) / total);
        if (preview)
            execution.preview(std::move(*preview));
    }
}

void planSweep(SweepBoard& board, const Shard& shard) {
    SweepResult& result = board.result;
    const SweepPlan& plan = result.plan;
    const std::vector<PointRange> ranges = shardRanges(plan, shard);
    for (const auto [first, last] : ranges) {
        if (last - first > maxShardPoints)
            throw InputError({"‹vary›"},
                             "a sweep takes up to " + std::to_string(maxShardPoints) +
                                 " points at a time, not " + std::to_string(last - first),
                             "Take fewer, or split them (‹shard›).");
        result.firstPoints.push_back(first);
        result.passes.emplace_back(last - first);
    }
    board.batched = plan.needsRuns() && suitsBatches(result.setup, plan);
    board.tasks = plan.direction == Direction::None
                      ? coarseToFine(plan, ranges[0].first, ranges[0].last, board.batched ? batchWidth : 1)
                      : continuations(plan, ranges);
}

} // namespace

SweepResult runSweep(const Setup& setup, const SweepPlan& plan, const SweepExecution& execution) {
    SweepBoard board;
    board.result = {setup, plan};
    board.result.setup.lanes.resize(1);
    addMissingDrives(board.result.setup, plan);
    checkSweep(board.result.setup, plan);
    planSweep(board, execution.shard);
    if (plan.has(Measure::Kind::Stability))
        board.result.equilibrium =
            board.equilibrium.emplace(board.result.setup, plan, execution.progress).trail();

    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    board.busyThreads = std::min(execution.threads > 0 ? execution.threads : cores, board.tasks.size());
    std::vector<std::atomic<double>> pointsDone(board.busyThreads);
    std::vector<std::jthread> threads;
    try {
        for (std::atomic<double>& done : pointsDone)
            threads.emplace_back(serveSweep, std::ref(board), std::ref(done));
        watchSweep(board, pointsDone, execution);
    } catch (...) {
        board.stop.request_stop();
        throw;
    }
    threads.clear();
    if (board.error)
        std::rethrow_exception(board.error);
    // The check gets a twenty-fifth of the time that the sweep took. A point in a batch costs a third of a
    // run.
    const double runs = static_cast<double>(board.result.count(PointResult::Status::Done)) /
                        static_cast<double>(std::max<std::size_t>(pointsDone.size(), 1));
    board.result.stepWarning =
        checkSweepStep(board.result, runs / (board.batched ? 75 : 25), execution.progress);
    return std::move(board.result);
}

} // namespace oscilla
