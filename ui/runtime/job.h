#pragma once

#include "core/base/job_thread.h"
#include "core/base/progress.h"

#include <QTimer>

#include <future>
#include <memory>

namespace oscilla::ui {

/// Slow work off the UI thread, one piece at a time. Starting another piece cancels the one before, whose
/// results are dropped. The work must own all that it reads: capture a Setup by value, never a widget.
class Job : public QObject {
    Q_OBJECT
public:
    explicit Job(QObject* parent = nullptr);
    ~Job() override;

    /// Runs `work(const Progress&)` on the thread, then `take(result)` on the UI thread.
    /// An InputError or MathError comes as failed().
    template <class Work, class Take>
    void start(Work work, Take take) {
        startInSteps<decltype(work(Progress()))>(
            [work = std::move(work)](const Progress& progress, const auto& deliver) mutable {
                deliver(work(progress));
            },
            std::move(take));
    }

    /// Runs `work(const Progress&, deliver)`, which may call `deliver(Result)` many times, as a picture
    /// fills.
    template <class Result, class Work, class Take>
    void startInSteps(Work work, Take take) {
        launch([work = std::move(work), take = std::move(take)](const Progress& progress,
                                                                const Post& post) mutable {
            work(progress, std::function<void(Result)>([&](Result result) {
                     post([take, held = std::make_shared<Result>(std::move(result))]() mutable {
                         take(std::move(*held));
                     });
                 }));
        });
    }

    /// For work that follows a slider: `restart`, which starts this job from the present values, is called
    /// once the work under way has delivered, so that results arrive during a drag. When the slider rests
    /// first, it is called then. Only the newest is called, and none after start() or cancel().
    void follow(std::function<void()> restart);
    /// Whether what the job now delivers is for values that the slider has left.
    bool isBehind() const { return rest_.isActive(); }

    /// Blocks until the work has ended and its results are taken.
    void finish();
    void cancel();
    bool isBusy() const { return busy_; }
    /// Whether any job of the program is busy, or is about to follow a slider.
    static bool isAnyAtWork();

signals:
    void busyChanged(bool busy);
    void progressed(double fraction);
    void failed(const QString& message);

private:
    using Post = std::function<void(std::function<void()>)>;

    void launch(std::function<void(const Progress&, const Post&)> work);
    void setBusy(bool busy);

    std::uint64_t generation_ = 0;
    bool busy_ = false;
    std::function<void()> restart_;
    QTimer rest_;
    std::future<void> ended_;
    JobThread thread_; // Last, so that it is joined before the rest goes.
};

} // namespace oscilla::ui
