#include "ui/window/experiment_files.h"

#include "core/base/files.h"
#include "core/io/experiment_file.h"
#include "core/model/model_reader.h"
#include "ui/charts/save_prompt.h"
#include "ui/theme/rich_text.h"
#include "ui/window/actions.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

namespace oscilla::ui {
namespace {

constexpr qsizetype mostRecentFiles = 8;
constexpr auto recentFilesKey = "recent-files";

/// Empty when there is no such file. Times of change would not do: they are coarse, and a copy alters them.
QByteArray fingerprintOf(const QString& path) {
    if (!QFileInfo(path).isFile())
        return {};
    QCryptographicHash hash(QCryptographicHash::Sha1);
    if (QFile file(path); file.open(QIODevice::ReadOnly))
        hash.addData(&file);
    return hash.result();
}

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
    fingerprint_ = fingerprintOf(path_);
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

void ExperimentFiles::noteRestored(const QString& path, const QDateTime& copied) {
    noteOpened(path);
    if (QFileInfo(path).lastModified() > copied)
        fingerprint_.clear();
}

void ExperimentFiles::open(const QString& path) {
    document_.attempt([&] {
        const Experiment experiment = loadExperiment(path.toStdString());
        const QByteArray asRead = fingerprintOf(path); // The file may change while the question stands.
        if (!mayDiscard())
            return;
        document_.open(experiment, [this, path, asRead] {
            noteOpened(path);
            fingerprint_ = asRead;
        });
    });
}

bool ExperimentFiles::save() {
    if (path().isEmpty())
        return saveAs();
    const auto replace = [this] { return saveTo(path()); };
    const QByteArray onDisk = fingerprintOf(path());
    return onDisk.isEmpty() || onDisk == fingerprint_
               ? replace()
               : saveChangedFile(&window_, path(), replace, [this] { return saveAs(); });
}

bool ExperimentFiles::saveAs() {
    const QFileInfo file(path());
    const QString suggestion = path().isEmpty() ? fileStemOf(document_.model())
                               : file.isFile()  ? path()
                                                : file.completeBaseName();
    const auto path = askWhereToSave(&window_, "Save the Experiment", suggestion,
                                     {"Oscilla experiment (*.oscilla)"}, AddExtension::IfAnother);
    return path && saveTo(toQString(path->string()));
}

bool ExperimentFiles::saveTo(const QString& path) {
    if (!document_.attempt([&] { writeFile(path.toStdString(), experimentText(document_.experiment())); }))
        return false;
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

bool ExperimentFiles::switchTo(const std::string& id) {
    if (!path().isEmpty() && !mayDiscard())
        return false;
    isShown_ = false;
    document_.restart(defaultSetup(loadModel(id)), "switch to " + toQString(id));
    document_.setModified(false);
    document_.setPlaying(true);
    return true;
}

void ExperimentFiles::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : QSettings().value(recentFilesKey).toStringList())
        menu.addAction(menuText(path), this, [this, path] { open(path); });
    if (menu.isEmpty())
        menu.addAction("None yet")->setEnabled(false);
}

} // namespace oscilla::ui
