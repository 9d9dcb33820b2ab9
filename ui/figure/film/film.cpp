#include "ui/figure/film/film.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/simulation/replay.h"
#include "ui/figure/film/encoder.h"

#include <QPainter>

namespace oscilla::ui {

std::vector<double> FilmScript::frameTimes() const {
    const double end = experiment.endTime();
    if (!(start >= 0 && start <= end))
        throw InputError({}, "the animation would start at " + roundedText(start) + " s, outside the run",
                         "The run lasts from 0 to " + roundedText(end) + " s.");
    const double interval = speed / framesPerSecond;
    const double count = std::floor((end - start) / interval + 1e-9) + 1;
    if (!(count <= mostFrames))
        throw InputError({},
                         "the animation would have " + roundedText(count) + " frames, and the limit is " +
                             std::to_string(mostFrames),
                         "Shorten the run, raise the speed or lower the frame rate.");
    std::vector<double> times;
    for (double frame = 0; frame < count; ++frame)
        times.push_back(std::min(start + frame * interval, end));
    return times;
}

Rehearsal rehearse(FilmScript script, const Progress& progress) {
    script.experiment = script.panels.prepared(std::move(script.experiment));
    const double first = script.frameTimes().front();
    const double end = script.experiment.endTime();
    std::vector<double> times;
    for (const double share : {0.0, 0.07, 0.19, 0.41, 0.67})
        times.push_back(first + share * (end - first));
    times.push_back(end);

    std::vector<FramePtr> samples;
    replayFrames(script.experiment, times, progress,
                 [&](const Frame& frame) { samples.push_back(showingWholeRun(frame, end)); });
    script.panels.make(samples.back()->setup, samples.back(), {progress.stop});
    return {std::move(script), std::move(samples)};
}

Film::Film(Rehearsal rehearsal)
    : rehearsal_(std::move(rehearsal)),
      layout_({rehearsal_.script.panels.panels(), rehearsal_.script.style, rehearsal_.script.caption}) {
    const FilmScript& script = rehearsal_.script;
    backdrop_ = imageOf(
        {.size = layout_.size(),
         .dpi = script.style.dpi,
         .paper = layout_.theme().color(Ink::Role::Paper),
         .paint = [&](QPainter& painter) { layout_.paintBackdrops(painter, script.panels.panels()); }});
}

QImage Film::imageAt(const FramePtr& frame) const {
    QImage image = backdrop_;
    paintOver(image, rehearsal_.script.style.dpi, [&](QPainter& painter) {
        layout_.paintContents(painter, rehearsal_.script.panels.panels(frame));
        layout_.paintClock(painter, frame->time);
    });
    return image;
}

void Film::write(const std::filesystem::path& path, const Progress& progress) const {
    const FilmScript& script = rehearsal_.script;
    const std::vector<double> times = script.frameTimes();
    const auto samples = listOf(rehearsal_.samples, [this](const FramePtr& frame) { return imageAt(frame); });
    const auto encoder = makeEncoder(path, script.framesPerSecond, times.size(), samples, progress);
    double done = 0;
    replayFrames(script.experiment, times, {progress.stop}, [&](const Frame& frame) {
        encoder->add(imageAt(showingWholeRun(frame, script.experiment.endTime())));
        progress.update(++done / static_cast<double>(times.size()));
    });
    encoder->finish();
}

} // namespace oscilla::ui
