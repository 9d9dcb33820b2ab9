#include "ui/runtime/job.h"

#include "core/base/interruption.h"
#include "ui/options/wording.h"

#include <QCoreApplication>

#include <algorithm>
#include <atomic>
#include <utility>

namespace oscilla::ui {
namespace {

/// Only the UI thread makes and ends jobs.
std::vector<const Job*> livingJobs;

} // namespace

Job::Job(QObject* parent) : QObject(parent) {
    livingJobs.push_back(this);
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, [this] { std::exchange(restart_, {})(); });
}

Job::~Job() {
    std::erase(livingJobs, this);
}

bool Job::isAnyAtWork() {
    return std::ranges::any_of(livingJobs, [](const Job* job) { return job->isBusy() || job->isBehind(); });
}

void Job::follow(std::function<void()> restart) {
    constexpr int restMilliseconds = 150;
    restart_ = std::move(restart);
    rest_.start(busy_ ? restMilliseconds : 0);
}

void Job::finish() {
    while (busy_) {
        ended_.wait();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }
}

void Job::cancel() {
    rest_.stop();
    ++generation_;
    thread_.cancel();
    setBusy(false);
}

void Job::launch(std::function<void(const Progress&, const Post&)> work) {
    const Post post = [this, generation = ++generation_](std::function<void()> action) {
        QMetaObject::invokeMethod(
            this,
            [this, generation, action = std::move(action)] {
                if (generation == generation_)
                    action();
            },
            Qt::QueuedConnection);
    };
    rest_.stop();
    setBusy(true);
    // The promise breaks, which ends a wait for it, when the thread lets go of the task.
    auto promise = std::make_shared<std::promise<void>>();
    ended_ = promise->get_future();
    thread_.start(
        [this, post, promise = std::move(promise), work = std::move(work)](const std::stop_token& stop) {
            std::atomic<int> shownPercent = -1;
            const auto report = [&](double fraction) {
                const int percent = static_cast<int>(100 * fraction);
                if (shownPercent.exchange(percent) != percent)
                    post([this, fraction] { emit progressed(fraction); });
            };
            try {
                const Interruption interruption([&stop] { return stop.stop_requested(); });
                work(Progress{stop, report}, post);
            } catch (const Cancelled&) {
                return;
            } catch (const std::exception& error) {
                post([this, message = inWindowWords(error.what())] { emit failed(message); });
            }
            post([this] {
                if (isBehind())
                    rest_.start(0);
                setBusy(false);
            });
        });
}

void Job::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy)
        emit busyChanged(busy);
}

} // namespace oscilla::ui
