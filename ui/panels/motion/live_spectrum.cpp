#include "ui/panels/motion/live_spectrum.h"

#include "core/analysis/waveform/run_spectrum.h"
#include "ui/figure/motion/spectrum_chart.h"

#include <utility>

namespace oscilla::ui {

LiveSpectrum::LiveSpectrum(Document& document, std::function<void(Chart)> show)
    : document_(document), show_(std::move(show)) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &LiveSpectrum::startIfDue);
    connect(&job_, &Job::failed, this, [this](const QString& message) { show_({.notice = message}); });
    // A replay may be long, and must leave the processor to the run for most of the time.
    connect(&job_, &Job::busyChanged, this, [this](bool busy) {
        const qint64 pause = std::clamp<qint64>(2 * sinceStart_.elapsed(), 150, 5000);
        if (!busy)
            rest_.start(document_.isPlaying() ? static_cast<int>(pause) : 0);
    });
    sinceStart_.start();
}

void LiveSpectrum::request(std::vector<std::string> columns) {
    if (document_.frame()->run != run_)
        cancel();
    wanted_ = std::move(columns);
    startIfDue();
}

void LiveSpectrum::cancel() {
    job_.cancel();
    rest_.stop();
    wanted_.reset();
}

void LiveSpectrum::startIfDue() {
    if (!wanted_ || job_.isBusy() || rest_.isActive())
        return;
    const FramePtr frame = document_.frame();
    run_ = frame->run;
    std::optional<Experiment> experiment;
    if (!hasRowsForSpectrum(*frame))
        experiment = document_.experiment();
    sinceStart_.start();
    job_.start(
        [frame, experiment, columns = *std::exchange(wanted_, std::nullopt)](const Progress& progress) {
            return spectrumChart(*frame, columns, experiment ? &*experiment : nullptr, progress);
        },
        show_);
}

} // namespace oscilla::ui
