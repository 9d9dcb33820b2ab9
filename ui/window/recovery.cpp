#include "ui/window/recovery.h"

#include "core/base/files.h"
#include "core/io/experiment_file.h"
#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/model_editor.h"
#include "ui/theme/rich_text.h"
#include "ui/window/tab_stack.h"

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

QString draftBeside(const QString& copy) {
    return copy + ".draft";
}

QString originBeside(const QString& copy) {
    return copy + ".origin";
}

/// The typed text that neither a file nor the experiment holds.
std::optional<std::string> strandedDraft(const TabStack* tabs) {
    const auto* draft = tabs ? tabs->findChild<ModelDraft*>() : nullptr;
    if (!draft || !draft->isUnsaved() || draft->isRunning())
        return std::nullopt;
    return tabs->findChild<ModelEditor*>()->text().toStdString();
}

} // namespace

Recovery::Recovery(Document& document, QObject* parent)
    : QObject(parent), document_(document),
      path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".oscilla")),
      lock_(path_ + ".lock") {
    delay_.setSingleShot(true);
    delay_.setInterval(1000);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    connect(&document, &Document::historyChanged, this, &Recovery::keepCopySoon);
}

Recovery::~Recovery() {
    job_.reset(); // A write under way ends first.
    discard(path_);
}

void Recovery::watch(TabStack& tabs) {
    tabs_ = &tabs;
    // The Model tab is built when it is first opened.
    connect(&tabs, &TabStack::currentChanged, this, [this] {
        if (const auto* draft = tabs_ ? tabs_->findChild<ModelDraft*>() : nullptr)
            connect(draft, &ModelDraft::changed, this, &Recovery::keepCopySoon, Qt::UniqueConnection);
    });
}

void Recovery::discard(const QString& copy) {
    for (const QString& file : {originBeside(copy), draftBeside(copy), copy})
        QFile::remove(file);
}

QString Recovery::originOf(const QString& copy) {
    QFile file(originBeside(copy));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

void Recovery::keepCopySoon() {
    if (!delay_.isActive())
        delay_.start();
}

void Recovery::keepCopy() {
    std::optional<Experiment> unsaved;
    std::optional<std::string> draft = strandedDraft(tabs_);
    if ((document_.isModified() || draft) && (lock_.isLocked() || lock_.tryLock()))
        unsaved = document_.experiment();
    job_->start(
        [unsaved = std::move(unsaved), draft = std::move(draft), path = path_,
         origin = origin_](const Progress&) {
            if (!unsaved) {
                discard(path);
                return false;
            }
            writeFile(originBeside(path).toStdString(), origin.toStdString());
            writeFile(path.toStdString(), experimentText(*unsaved));
            if (draft)
                writeFile(draftBeside(path).toStdString(), *draft);
            else
                QFile::remove(draftBeside(path));
            return true;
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

bool Recovery::restore(const QString& copy) {
    if (!document_.attempt([&] { document_.open(loadExperiment(copy.toStdString())); }))
        return false;
    document_.starting().finish();
    document_.setModified(true);
    if (QFile draft(draftBeside(copy)); tabs_ && draft.open(QIODevice::ReadOnly))
        tabs_->open("Model").findChild<ModelDraft*>()->applyText(draft.readAll().toStdString());
    if (lock_.isLocked() || lock_.tryLock()) {
        discard(path_);
        QFile::rename(copy, path_);
        QFile::rename(draftBeside(copy), draftBeside(path_));
        QFile::rename(originBeside(copy), originBeside(path_));
    }
    return true;
}

} // namespace oscilla::ui
