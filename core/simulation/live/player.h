#pragma once

#include "core/simulation/live/forecast.h"
#include "core/simulation/live/timeline.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace oscilla {

/// Plays a timeline on a thread of its own. Requests go in, in order and without waiting, and immutable
/// frames come out. Wall time decides how many ticks run, never their size. When idle the thread sleeps.
class Player {
public:
    struct Report {
        FramePtr frame;
        bool upToDate = false;               ///< The frame shows every request so far.
        std::optional<double> achievedSpeed; ///< Given while the run falls behind the clock.
        std::vector<InputError> refusals;    ///< Of edits since the last report that was taken.
    };

    /// A moment to come back to. The thread fills it in when its turn comes.
    using Bookmark = std::shared_ptr<std::optional<Timeline>>;

    /// `announce` is called on the player's thread when there is a new report, and not again until it is
    /// taken.
    Player(Timeline timeline, std::function<void()> announce);

    Report takeReport();
    /// Waits until the report shows every request so far. A long seek may still be under way.
    void catchUp();
    Experiment experiment();

    /// A command that the timeline refuses changes nothing, and is reported.
    void edit(Command command);
    void replace(Timeline timeline);
    Bookmark bookmark();
    void goBackTo(Bookmark bookmark);

    /// Simulated seconds for each real one; 0 pauses.
    void setSpeed(double speed);
    void seek(double time);
    /// Seeks the first row after the leading lane's next event, or else as far as it has looked.
    void seekEvent();
    /// One more tick, as soon as may be.
    void step();
    /// Ends any seek, steps and forecast, with these ticks between, however long it takes.
    void runTicks(std::int64_t ticks);
    void setForecasting(bool wanted);

private:
    using Clock = std::chrono::steady_clock;

    void post(std::function<void()> request);
    void serve(const std::stop_token& stop);
    bool hasWork() const;
    bool work(const std::stop_token& stop);
    bool moveTheRun();
    bool extendTheForecast();
    void followTheClock(Clock::time_point deadline);
    void startAnew();
    void publish(std::uint64_t requestsDone, bool changed);

    // The thread's own.
    Timeline timeline_;
    std::optional<Forecast> forecast_;
    bool forecasting_ = false;
    std::optional<double> seekTarget_;
    std::int64_t stepsOwed_ = 0;
    std::uint64_t run_ = 0;
    double speed_ = 0;
    double owedTime_ = 0; ///< Simulated time that the clock has granted and no tick has used.
    Clock::time_point lastPaced_;
    Clock::time_point meterStart_;
    double meteredTime_ = 0;
    bool fellBehind_ = false;
    std::optional<double> achievedSpeed_;

    // Shared, under the mutex.
    std::mutex mutex_;
    std::condition_variable_any requested_;
    std::condition_variable published_;
    std::vector<std::function<void()>> requests_;
    std::uint64_t requestsPosted_ = 0;
    std::uint64_t requestsShown_ = 0;
    Report report_;
    std::vector<InputError> refusals_;
    bool announced_ = false;

    std::function<void()> announce_;
    std::jthread thread_;
};

} // namespace oscilla
