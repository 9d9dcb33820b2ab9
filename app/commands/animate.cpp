#include "app/commands/figure_options.h"
#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/simulation/replay.h"
#include "ui/figure/film/encoder.h"
#include "ui/figure/film/film.h"

namespace oscilla::app {
namespace {

void animateRun(const Arguments& arguments) {
    const std::string path = arguments.required("output");
    ui::FilmScript script;
    script.framesPerSecond =
        numberWithin(arguments, "fps", ui::FilmScript::frameRates, script.framesPerSecond);
    ui::checkFilmName(path, script.framesPerSecond);
    script.speed = arguments.positiveNumber("speed").value_or(script.speed);
    script.start = arguments.number("skip").value_or(script.start);
    script.style =
        figureStyleFrom(arguments, {.width = 10, .height = 5.625, .dpi = ui::Picture::pixelsPerInch});
    script.experiment = experimentFrom(arguments, PointReaders::ControllerAndCharts);
    script.caption = captionFrom(arguments, script.experiment);
    std::vector<std::string> names = arguments.items("chart");
    const auto named = std::ranges::find_if(names, ui::PanelList::isScene);
    const std::string scene = named == names.end() ? "scene" : *named;
    std::erase_if(names, ui::PanelList::isScene);
    if (!arguments.has("no-scene"))
        names.insert(names.begin(), scene);
    script.panels = panelListFrom(arguments, names);

    checkRunnable(script.experiment);
    warnOfLongSteps(script.experiment);
    startGraphics();
    const Progress progress = consoleProgress();
    const ui::Film film(ui::rehearse(std::move(script), progress.part(0, 0.1)));
    film.write(path, progress.part(0.1, 1));
    throwOnFailure(film.lastFrame());
}

} // namespace

Subcommand animateCommand() {
    return {
        "animate",
        {"MODEL"},
        "Film the scene, with charts if you like",
        withFigureOptions({{"output", "FILE",
                            ".gif or .mp4, made by ffmpeg; or NAME.png for frames NAME-0001.png and onward"},
                           {"chart", "ID,ID", "Charts to show with the scene, as for plot"},
                           {"no-scene", "", "Show the charts alone"},
                           {"fps", "N", "Frames a second (25)"},
                           {"speed", "FACTOR", "Simulated seconds for each second of film (1)"},
                           {"skip", "T", "Leave out the run before this time"}}),
        {"oscilla animate rotor --until 10 -o rotor.gif",
         "oscilla animate three-springs --preset beats --chart positions,phase --size 1920x1080 --fps 60 -o "
         "beats.mp4"},
        animateRun};
}

} // namespace oscilla::app
