#include "core/simulation/live/player.h"

#include "core/base/interruption.h"
#include "core/base/progress.h"

#include <utility>

namespace oscilla {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr auto framePeriod = 16'667us;
constexpr auto sliceOfWork = 12ms;
constexpr auto longestWait = 150ms;
constexpr auto meterPeriod = 500ms;
constexpr std::int64_t allTicks = std::int64_t{1} << 60;

/// Calls `advance(ticks)` in growing portions until it returns false. Returns false if the deadline came
/// first.
template <class Advance>
bool finishBy(std::chrono::steady_clock::time_point deadline, Advance advance) {
    auto last = std::chrono::steady_clock::now();
    for (std::int64_t portion = 1; advance(portion);) {
        const auto now = std::chrono::steady_clock::now();
        if (now >= deadline)
            return false;
        if (now - std::exchange(last, now) < 1ms)
            portion = std::min(2 * portion, allTicks);
    }
    return true;
}

} // namespace

Player::Player(Timeline timeline, std::function<void()> announce)
    : timeline_(std::move(timeline)), report_{std::make_shared<const Frame>(timeline_.frame())},
      announce_(std::move(announce)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

Player::Report Player::takeReport() {
    const std::scoped_lock lock(mutex_);
    announced_ = false;
    return {report_.frame, requestsShown_ == requestsPosted_, report_.achievedSpeed,
            std::exchange(refusals_, {})};
}

void Player::catchUp() {
    std::unique_lock lock(mutex_);
    published_.wait(lock, [this] { return requestsShown_ == requestsPosted_; });
}

Experiment Player::experiment() {
    Experiment copy;
    post([&] { copy = timeline_.experiment(); });
    catchUp();
    return copy;
}

void Player::edit(Command command) {
    post([this, command = std::move(command)] {
        Timeline before = timeline_;
        try {
            timeline_.edit(command);
        } catch (const InputError& error) {
            timeline_ = std::move(before);
            const std::scoped_lock lock(mutex_);
            return refusals_.push_back(error);
        }
        seekTarget_.reset();
        forecast_.reset();
        stepsOwed_ = 0;
    });
}

void Player::replace(Timeline timeline) {
    goBackTo(std::make_shared<std::optional<Timeline>>(std::move(timeline)));
}

Player::Bookmark Player::bookmark() {
    const auto mark = std::make_shared<std::optional<Timeline>>();
    post([this, mark] { mark->emplace(timeline_); });
    return mark;
}

void Player::goBackTo(Bookmark bookmark) {
    post([this, bookmark = std::move(bookmark)] {
        timeline_ = bookmark->value();
        startAnew();
    });
}

void Player::startAnew() {
    ++run_;
    stepsOwed_ = 0;
    seekTarget_.reset();
    forecast_.reset();
    owedTime_ = 0;
    lastPaced_ = Clock::now();
}

void Player::setSpeed(double speed) {
    post([this, speed] {
        speed_ = speed;
        lastPaced_ = meterStart_ = Clock::now();
        meteredTime_ = 0;
        achievedSpeed_.reset();
    });
}

void Player::seek(double time) {
    post([this, time] {
        seekTarget_ = time;
        timeline_.jumpToward(time);
        forecast_.reset();
        owedTime_ = 0;
    });
}

void Player::seekEvent() {
    post([this] {
        seekTarget_ = timeline_.nextEventTime();
        forecast_.reset();
        owedTime_ = 0;
    });
}

void Player::step() {
    post([this] { ++stepsOwed_; });
}

void Player::runTicks(std::int64_t ticks) {
    post([this, ticks] {
        if (const auto target = std::exchange(seekTarget_, std::nullopt))
            timeline_.advance(allTicks, *target);
        timeline_.advance(ticks + std::exchange(stepsOwed_, 0), std::numeric_limits<double>::infinity());
        if (forecasting_)
            forecast_.emplace(timeline_.simulation()).advance(allTicks);
    });
}

void Player::setForecasting(bool wanted) {
    post([this, wanted] {
        forecasting_ = wanted;
        forecast_.reset();
    });
}

void Player::post(std::function<void()> request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(request));
    ++requestsPosted_;
    requested_.notify_one();
}

void Player::serve(const std::stop_token& stop) {
    auto nextFrame = Clock::now();
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        const auto hasRequests = [this] { return !requests_.empty(); };
        if (hasWork())
            requested_.wait_until(lock, stop, nextFrame, hasRequests);
        else if (!requested_.wait(lock, stop, hasRequests))
            return;
        const auto requests = std::exchange(requests_, {});
        const std::uint64_t requestsDone = requestsPosted_;
        lock.unlock();

        if (const auto now = Clock::now(); now >= nextFrame)
            nextFrame = std::max(nextFrame + framePeriod, now + framePeriod / 2);
        for (const auto& request : requests)
            request();
        const bool moved = work(stop);
        publish(requestsDone, moved || !requests.empty());
    }
}

bool Player::hasWork() const {
    return seekTarget_ || stepsOwed_ > 0 || (speed_ > 0 && !timeline_.simulation().isOver()) ||
           (forecast_ && !forecast_->isComplete());
}

/// One slice of work. Returns true if there is something new to see.
bool Player::work(const std::stop_token& stop) {
    // A tick can take any time, as when dt is vast. If a request has to wait for it, it is taken back.
    const Interruption interruption([this, &stop, overdue = Clock::now() + longestWait] {
        if (Clock::now() < overdue)
            return false;
        const std::scoped_lock lock(mutex_);
        return stop.stop_requested() || requestsShown_ != requestsPosted_;
    });
    const bool moved = moveTheRun();
    return extendTheForecast() || moved;
}

bool Player::moveTheRun() {
    if (!seekTarget_ && stepsOwed_ == 0 && speed_ == 0)
        return false;
    Timeline before = timeline_;
    const auto deadline = Clock::now() + sliceOfWork;
    try {
        if (seekTarget_) {
            if (finishBy(deadline,
                         [this](std::int64_t ticks) { return timeline_.advance(ticks, *seekTarget_); }))
                seekTarget_.reset();
            lastPaced_ = Clock::now();
        } else if (stepsOwed_ > 0) {
            timeline_.advance(stepsOwed_, std::numeric_limits<double>::infinity());
            stepsOwed_ = 0;
        } else {
            followTheClock(deadline);
        }
    } catch (const Cancelled&) {
        timeline_ = std::move(before);
        return false;
    }
    return timeline_.simulation().tick() != before.simulation().tick() ||
           timeline_.simulation().isOver() != before.simulation().isOver();
}

bool Player::extendTheForecast() {
    if (forecasting_ && (!forecast_ || forecast_->isStaleAt(timeline_.simulation().time())))
        forecast_.emplace(timeline_.simulation());
    if (!forecast_ || forecast_->isComplete())
        return false;
    try {
        finishBy(Clock::now() + sliceOfWork,
                 [this](std::int64_t ticks) { return forecast_->advance(ticks); });
    } catch (const Cancelled&) {
        forecast_.reset();
    }
    return true;
}

void Player::followTheClock(Clock::time_point deadline) {
    const auto now = Clock::now();
    // After a stall the run goes on from where it was, and does not race to catch up.
    owedTime_ += speed_ * std::min(Seconds(now - std::exchange(lastPaced_, now)).count(), 0.25);
    const double from = timeline_.simulation().time();
    const double target = from + owedTime_;
    const bool keptUp =
        finishBy(deadline, [&](std::int64_t ticks) { return timeline_.advance(ticks, target); });
    const double gained = timeline_.simulation().time() - from;
    owedTime_ = keptUp ? owedTime_ - gained : 0;

    meteredTime_ += gained;
    fellBehind_ = fellBehind_ || !keptUp;
    if (const auto end = Clock::now(); end - meterStart_ >= meterPeriod) {
        const double achieved =
            std::exchange(meteredTime_, 0) / Seconds(end - std::exchange(meterStart_, end)).count();
        const bool behind = std::exchange(fellBehind_, false) && achieved < 0.9 * speed_;
        achievedSpeed_ = behind ? std::optional(achieved) : std::nullopt;
    }
}

void Player::publish(std::uint64_t requestsDone, bool changed) {
    if (!changed)
        return;
    Frame frame = timeline_.frame();
    frame.run = run_;
    if (forecast_)
        frame.future = forecast_->lanes();
    Report report{std::make_shared<const Frame>(std::move(frame)), false, achievedSpeed_};

    std::unique_lock lock(mutex_);
    std::swap(report_, report);
    requestsShown_ = requestsDone;
    published_.notify_all();
    const bool announces = !std::exchange(announced_, true);
    lock.unlock();
    if (announces)
        announce_();
}

} // namespace oscilla
