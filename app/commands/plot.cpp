#include "app/commands/figure_options.h"
#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/base/text.h"
#include "core/simulation/replay.h"

namespace oscilla::app {
namespace {

void plotFigure(const Arguments& arguments) {
    const std::string path = arguments.required("output");
    ui::checkFigureName(path);
    if (std::error_code absent;
        std::filesystem::equivalent(path, arguments.text("data").value_or(""), absent))
        throw InputError({path}, "is the recording itself, which would be lost",
                         "Name another file after -o.");
    const ui::FigureStyle style = figureStyleFrom(arguments);
    Experiment experiment = experimentFrom(arguments, PointReaders::ControllerAndCharts);
    ui::PanelList list =
        panelListFrom(arguments, arguments.has("chart") ? arguments.items("chart")
                                                        : ui::PanelList::defaultNames(experiment));
    experiment = list.prepared(std::move(experiment));

    startGraphics();
    const Progress progress = consoleProgress();
    Setup setup = list.needsRun() ? finalSetup(experiment) : setupBeforeDesign(arguments);
    if (!list.needsRun() && (closesLoop(arguments) || arguments.has("limit")))
        setup.controller = experiment.setup.controller;
    if (!list.needsRun())
        setLoopValues(arguments, setup);
    if (const auto fitted = list.makeFits(setup, progress))
        experiment = {setup = *fitted};
    FramePtr last;
    if (list.needsRun())
        last = ui::showingWholeRun(replayToFrame(experiment, progress), experiment.endTime());
    if (last)
        warnOfLongSteps(experiment);
    list.make(setup, last, progress);
    for (const std::string& note : list.notes())
        warn(note);
    const QString words = ui::toQString(arguments.text("note").value_or(""));
    const ui::RichText caption = arguments.has("caption") ? list.caption(words, experiment) : words.trimmed();
    const ui::Figure figure{list.panels(), style, caption, ui::toQString(experiment.setup.model->name)};
    ui::saveFigure(figure, path);
    for (const std::string& notice : ui::noticesIn(figure))
        warn("A chart is empty. " + notice);
    if (last)
        throwOnFailure(*last);
}

} // namespace

Subcommand plotCommand() {
    return {
        "plot",
        {"MODEL"},
        "Draw charts and the scene as a figure",
        withFigureOptions({{"output", "FILE", "The figure, as .png, .svg or .pdf; or its numbers, as .csv"},
                           {"chart", "ID,ID",
                            "The panels: " + joined(ui::PanelList::knownIds()) +
                                ". Columns follow colons, as in phase:x2:v2 and series:x1:u1"}}),
        {"oscilla plot three-springs --preset numerical-damping -o damping.pdf",
         "oscilla plot rotor --chart scene,positions,phase:x2:v2 --size 1920x1080 --dark -o slide.png",
         "oscilla plot rotor --chart energy --size 85mm --font-size 8 --caption -o energy.svg"},
        plotFigure};
}

} // namespace oscilla::app
