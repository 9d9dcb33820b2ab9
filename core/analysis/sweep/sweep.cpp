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
struct SharedSweep {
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
    SweepWorker(SharedSweep& shared, std::atomic<double>& pointsDone)
        : shared_(shared), setup_(shared.result.setup), plan_(shared.result.plan), pointsDone_(pointsDone) {
        if (shared.equilibrium)
            stability_.emplace(plan_, *shared.equilibrium);
    }

    void work() {
        for (std::size_t index = 0; (index = shared_.nextTask++) < shared_.tasks.size();) {
            if (shared_.batched)
                runTogether(shared_.tasks[index]);
            else
                runInTurn(shared_.tasks[index]);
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
        return {shared_.stop.get_token(), [this, points](double fraction) {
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

        const std::scoped_lock lock(shared_.mutex);
        std::vector<PointResult>& points = shared_.result.passes[pass];
        if (const std::size_t first = shared_.result.firstPoints[pass];
            point >= first && point - first < points.size()) {
            points[point - first] = std::move(result);
            shared_.hasNews = true;
        }
    }

    SharedSweep& shared_;
    const Setup& setup_;
    const SweepPlan& plan_;
    std::atomic<double>& pointsDone_;
    double handedIn_ = 0;
    std::optional<BatchRunner> batch_;
    std::optional<SingleRunner> single_;
    std::optional<StabilityMeasure> stability_;
};

void serveSweep(SharedSweep& shared, std::atomic<double>& pointsDone) {
    std::exception_ptr error;
    try {
        const Interruption interruption([stop = shared.stop.get_token()] { return stop.stop_requested(); });
        SweepWorker(shared, pointsDone).work();
    } catch (...) {
        error = std::current_exception();
    }
    const std::scoped_lock lock(shared.mutex);
    if (error && !shared.error) {
        shared.error = error;
        shared.stop.request_stop();
    }
    if (--shared.busyThreads == 0)
        shared.finished.notify_all();
}

/// Coarse to fine, the first point stands in for all that have no nearer one, and another thread's may come
/// sooner.
bool coversThePicture(const SweepResult& result) {
    const std::vector<PointResult>& points = result.passes.front();
    return result.plan.direction != Direction::None || points.empty() ||
           points.front().status != PointResult::Status::Waiting;
}

/// Reports progress and previews until the threads are done, or a stop is requested.
void watchSweep(SharedSweep& shared, std::span<const std::atomic<double>> pointsDone,
                const SweepExecution& execution) {
    double total = 0;
    for (const SweepTask& task : shared.tasks)
        total += static_cast<double>(task.points.size());
    for (;;) {
        std::optional<SweepResult> preview;
        {
            std::unique_lock lock(shared.mutex);
            if (shared.finished.wait_for(lock, execution.progress.stop, previewInterval,
                                         [&] { return shared.busyThreads == 0; }))
                return;
            if (execution.preview && coversThePicture(shared.result) && std::exchange(shared.hasNews, false))
                preview = shared.result;
        }
        execution.progress.update(std::accumulate(pointsDone.begin(), pointsDone.end(), 0.0) / total);
        if (preview)
            execution.preview(std::move(*preview));
    }
}

void planSweep(SharedSweep& shared, const Shard& shard) {
    SweepResult& result = shared.result;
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
    shared.batched = plan.needsRuns() && suitsBatches(result.setup, plan);
    shared.tasks = plan.direction == Direction::None
                       ? coarseToFine(plan, ranges[0].first, ranges[0].last, shared.batched ? batchWidth : 1)
                       : continuations(plan, ranges);
}

} // namespace

SweepResult runSweep(const Setup& setup, const SweepPlan& plan, const SweepExecution& execution) {
    SharedSweep shared;
    shared.result = {setup, plan};
    shared.result.setup.lanes.resize(1);
    addMissingDrives(shared.result.setup, plan);
    checkSweep(shared.result.setup, plan);
    planSweep(shared, execution.shard);
    if (plan.has(Measure::Kind::Stability))
        shared.result.equilibrium =
            shared.equilibrium.emplace(shared.result.setup, plan, execution.progress).trail();

    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    shared.busyThreads = std::min(execution.threads > 0 ? execution.threads : cores, shared.tasks.size());
    std::vector<std::atomic<double>> pointsDone(shared.busyThreads);
    std::vector<std::jthread> threads;
    try {
        for (std::atomic<double>& done : pointsDone)
            threads.emplace_back(serveSweep, std::ref(shared), std::ref(done));
        watchSweep(shared, pointsDone, execution);
    } catch (...) {
        shared.stop.request_stop();
        throw;
    }
    threads.clear();
    if (shared.error)
        std::rethrow_exception(shared.error);
    // The check gets a twenty-fifth of the time that the sweep took. A point in a batch costs a third of a
    // run.
    const double runs = static_cast<double>(shared.result.count(PointResult::Status::Done)) /
                        static_cast<double>(std::max<std::size_t>(pointsDone.size(), 1));
    shared.result.stepWarning =
        checkSweepStep(shared.result, runs / (shared.batched ? 75 : 25), execution.progress);
    return std::move(shared.result);
}

} // namespace oscilla
