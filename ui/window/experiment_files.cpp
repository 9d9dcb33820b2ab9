#include "ui/window/experiment_files.h"

#include "core/base/files.h"
#include "core/io/experiment_file.h"
#include "core/model/model_reader.h"
#include "ui/charts/save_prompt.h"
#include "ui/theme/rich_text.h"
#include "ui/window/actions.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

namespace oscilla::ui {
namespace {

constexpr qsizetype mostRecentFiles = 8;
constexpr auto recentFilesKey = "recent-files";

} // namespace

ExperimentFiles::ExperimentFiles(Document& document, QWidget& window)
    : QObject(&window), document_(document), window_(window) {
    // Another model is another experiment, which Save must not write over this one.
    connect(&document, &Document::modelChanged, this, [this] {
        const ModelPtr& model = document_.setup().model;
        isShown_ = model_ && (model == model_ || (isShown_ && model->source.name == model_->source.name));
        if (isShown_)
            model_ = model;
        emit pathChanged();
    });
}

void ExperimentFiles::noteOpened(const QString& path) {
    const QFileInfo file(path);
    path_ = extensionOf(path.toStdString()) == experimentExtension ? file.absoluteFilePath() : QString();
    model_ = document_.setup().model;
    isShown_ = true;
    if (file.isFile()) {
        QSettings settings;
        QStringList recent = settings.value(recentFilesKey).toStringList();
        recent.removeAll(file.absoluteFilePath());
        recent.prepend(file.absoluteFilePath());
        settings.setValue(recentFilesKey, recent.mid(0, mostRecentFiles));
    }
    emit pathChanged();
}

void ExperimentFiles::open(const QString& path) {
    try {
        Experiment experiment = loadExperiment(path.toStdString());
        if (!mayDiscard())
            return;
        document_.open(std::move(experiment));
        noteOpened(path);
    } catch (const InputError& error) {
        emit document_.problem(toQString(error.what()));
    }
}

bool ExperimentFiles::save() {
    return path().isEmpty() ? saveAs() : saveTo(path());
}

bool ExperimentFiles::saveAs() {
    const QString stem =
        path().isEmpty() ? fileStemOf(document_.model()) : QFileInfo(path()).completeBaseName();
    auto path = askWhereToSave(&window_, "Save the Experiment", stem, {"Oscilla experiment (*.oscilla)"});
    if (path && extensionOf(*path) != experimentExtension)
        *path += ".oscilla";
    return path && saveTo(toQString(path->string()));
}

bool ExperimentFiles::saveTo(const QString& path) {
    try {
        writeFile(path.toStdString(), experimentText(document_.experiment()));
    } catch (const InputError& error) {
        emit document_.problem(toQString(error.what()));
        return false;
    }
    document_.setModified(false);
    noteOpened(path);
    emit document_.notice("Saved " + path);
    return true;
}

bool ExperimentFiles::mayDiscard() {
    if (!document_.isModified())
        return true;
    QMessageBox question(QMessageBox::Question, "Unsaved Experiment", "Save this experiment first?",
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question.setInformativeText("It keeps the model, your settings and every change you made on the way.");
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void ExperimentFiles::switchTo(const std::string& id) {
    if (!path().isEmpty() && !mayDiscard())
        return;
    isShown_ = false;
    document_.restart(defaultSetup(loadModel(id)), "switch to " + toQString(id));
    document_.setModified(false);
    document_.setPlaying(true);
}

void ExperimentFiles::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : QSettings().value(recentFilesKey).toStringList())
        menu.addAction(menuText(path), this, [this, path] { open(path); });
    if (menu.isEmpty())
        menu.addAction("None yet")->setEnabled(false);
}

} // namespace oscilla::ui
