#include "ui/window/export_menu.h"

#include "core/base/files.h"
#include "core/io/script_export.h"
#include "core/model/model_reader.h"
#include "ui/charts/save_prompt.h"
#include "ui/options/controller_options.h"
#include "ui/options/frequency_unit.h"
#include "ui/options/setup_options.h"
#include "ui/panels/export/trajectory_dialog.h"
#include "ui/panels/figure_dialog/animation_dialog.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/rich_text.h"
#include "ui/window/actions.h"

#include <QClipboard>
#include <QGuiApplication>

namespace oscilla::ui {
namespace {

/// Whether the model's name on a command line would give the text that is running.
bool isStoredUnderItsName(const Model& model) {
    try {
        return loadModel(model.source.name)->source.text == model.source.text;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

ExportMenu::ExportMenu(Document& document, TabStack& tabs, const ExperimentFiles& files, QWidget& window)
    : QMenu("E&xport", &window), document_(document), tabs_(tabs), files_(files) {
    addTo(*this,
          {"export-figure", "&Figure…",
           "This tab's charts and scene as PNG, SVG or PDF, or their numbers as CSV", Qt::CTRL | Qt::Key_E},
          [this] { openFigureDialog(document_, tabs_.current()); })
        ->setIcon(ui::icon(Icon::Chart));
    addTo(*this,
          {"export-trajectory", "&Trajectory…", "Every step of the run as CSV, JSON, NumPy or MATLAB data",
           Qt::CTRL | Qt::Key_T},
          [this] { exportTrajectory(document_, parentWidget()); })
        ->setIcon(ui::icon(Icon::Export));
    addTo(*this, {"export-animation", "&Animation…", "The run as a GIF or an MP4 film"}, [this] {
        openAnimationDialog(document_, *parentWidget());
    })->setIcon(ui::icon(Icon::Film));
    addTo(*this,
          {"export-script", "&Script…",
           "The model as a stand-alone script for SciPy, or for MATLAB and Octave"},
          [this] { exportScript(); });
    addSeparator();
    addTo(*this,
          {"copy-command-line", "Copy as &Command Line", "Copy the command that gives what this tab shows",
           Qt::CTRL | Qt::SHIFT | Qt::Key_C},
          [this] { copyCommandLine(); })
        ->setIcon(ui::icon(Icon::Copy));
}

void ExportMenu::exportScript() {
    const auto path =
        askWhereToSave(parentWidget(), "Export a Script", fileStemOf(document_.model()).replace('-', '_'),
                       {"Python with SciPy (*.py)", "MATLAB or Octave (*.m)"});
    const auto write = [&] {
        writeFile(*path, scriptFor(document_.setup(), scriptLanguageOf(*path), *path));
    };
    if (path && succeedsOrExplains(parentWidget(), write))
        emit document_.notice("Saved " + toQString(path->string()));
}

void ExportMenu::copyCommandLine() {
    const Setup& setup = document_.setup();
    const bool edited = !document_.frame()->edits.empty();
    const bool hasModelFile = isStoredUnderItsName(*setup.model);
    const bool namesExperiment =
        (edited || !hasModelFile) && !files_.path().isEmpty() && !document_.isModified();
    if (!hasModelFile && !namesExperiment) {
        emit document_.problem(
            "A command line needs the model in a file. Save the experiment or the model first.");
        return;
    }
    CommandLine line = tabs_.current().commandLine();
    line.operands.insert(line.operands.begin(),
                         namesExperiment ? files_.path().toStdString() : setup.model->source.name);
    // Linear analyses take the open loop, and would mistake the set point for the point to linearise at.
    const bool takesOpenLoop = line.subcommand == "analyze" || line.subcommand == "bode" ||
                               line.subcommand == "control" || line.options.has("at") ||
                               line.options.has("from");
    // The tab's own options come last, since the last value of an option wins.
    const Arguments own = std::exchange(line.options, namesExperiment ? Arguments() : optionsFor(setup));
    if (const auto& loop = setup.controller; loop && !takesOpenLoop && !namesExperiment)
        line.options.add(optionsFor(*loop, *setup.model));
    if (line.subcommand == "plot" && !namesExperiment)
        line.options.add(startOptionsFor(setup));
    line.options.add(own);
    if (line.subcommand == "plot" && FrequencyUnit::chosen().hertz)
        line.options.add("frequency-unit", "hz");

    const QString command = line.shellText();
    QGuiApplication::clipboard()->setText(command);
    const char* advice = "\nIt starts with the present values. To replay your changes too, save the "
                         "experiment and copy again.";
    emit document_.notice("Copied: " + command.left(400) + (edited && !namesExperiment ? advice : ""));
}

} // namespace oscilla::ui
