#include "ui/window/recovery.h"

#include "core/base/files.h"
#include "core/io/experiment_file.h"
#include "ui/theme/rich_text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace oscilla::ui {
namespace {

QDir recoveryFolder() {
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

Recovery::Recovery(Document& document, QObject* parent)
    : QObject(parent), document_(document),
      path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".oscilla")),
      lock_(path_ + ".lock") {
    delay_.setSingleShot(true);
    delay_.setInterval(1000);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    connect(&document, &Document::historyChanged, this, [this] {
        if (!delay_.isActive())
            delay_.start();
    });
}

Recovery::~Recovery() {
    job_.reset(); // A write under way ends first.
    QFile::remove(path_);
}

void Recovery::keepCopy() {
    std::optional<Experiment> unsaved;
    if (document_.isModified() && (lock_.isLocked() || lock_.tryLock()))
        unsaved = document_.experiment();
    job_->start(
        [unsaved = std::move(unsaved), path = path_](const Progress&) {
            if (unsaved)
                writeFile(path.toStdString(), experimentText(*unsaved));
            return unsaved || QFile::remove(path);
        },
        [](bool) {});
}

QString Recovery::abandonedCopy() {
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.oscilla"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Stale only when its process is gone, however old it is.
        if (lock.tryLock())
            return copy.filePath();
    }
    return {};
}

void Recovery::restore(const QString& copy) {
    try {
        document_.open(loadExperiment(copy.toStdString()));
    } catch (const InputError& error) {
        emit document_.problem(toQString(error.what()));
        return;
    }
    document_.setModified(true);
    if (lock_.isLocked() || lock_.tryLock()) {
        QFile::remove(path_);
        QFile::rename(copy, path_);
    }
}

} // namespace oscilla::ui
