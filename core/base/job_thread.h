#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace oscilla {

/// A thread that runs the newest task given to it. No call waits for a task, except the destructor, which
/// asks it to stop first.
class JobThread {
public:
    using Task = std::function<void(const std::stop_token&)>;

    ~JobThread() { cancel(); }

    /// Asks the running task to stop, and runs this one next.
    void start(Task task);
    void cancel();

private:
    void serve(const std::stop_token& closing);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    Task waiting_;
    std::stop_source running_;
    std::jthread thread_;
};

} // namespace oscilla
