#include "core/base/job_thread.h"

#include <utility>

namespace oscilla {

void JobThread::start(Task task) {
    const std::scoped_lock lock(mutex_);
    running_.request_stop();
    waiting_ = std::move(task);
    if (!thread_.joinable())
        thread_ = std::jthread([this](const std::stop_token& closing) { serve(closing); });
    wake_.notify_one();
}

void JobThread::cancel() {
    const std::scoped_lock lock(mutex_);
    running_.request_stop();
    waiting_ = nullptr;
}

void JobThread::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, closing, [this] { return waiting_ != nullptr; })) {
        Task task = std::exchange(waiting_, nullptr);
        running_ = {};
        const std::stop_token stop = running_.get_token();
        lock.unlock();
        task(stop);
        task = nullptr;
        lock.lock();
    }
}

} // namespace oscilla
