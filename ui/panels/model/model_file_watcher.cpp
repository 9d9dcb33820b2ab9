#include "ui/panels/model/model_file_watcher.h"

#include "ui/panels/model/edited_model.h"
#include "ui/theme/rich_text.h"

#include <QFileInfo>

namespace oscilla::ui {

ModelFileWatcher::ModelFileWatcher(Document& document, QObject* parent)
    : QObject(parent), document_(document) {
    // Editors save in several steps; the file is read once they have stopped.
    settling_.setSingleShot(true);
    settling_.setInterval(120);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!settling_.isActive())
            settling_.start();
    });
    connect(&settling_, &QTimer::timeout, this, &ModelFileWatcher::checkFile);
    connect(&document_, &Document::modelChanged, this, &ModelFileWatcher::followModel);
    connect(&reading_, &Job::failed, &document_, &Document::problem);
    followModel();
}

void ModelFileWatcher::followModel() {
    const ModelSource& source = document_.model().source;
    if (source.name != path_) {
        reading_.cancel();
        path_ = source.name;
        onDisk_ = modelTextOnDisk(path_);
        agreed_.reset();
        if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
            watcher_.removePaths(watched);
        if (onDisk_)
            watchFile();
    }
    if (onDisk_ == source.text)
        agreed_ = onDisk_;
}

/// A file that is replaced by renaming drops out of the watch, and its folder tells when it is back.
void ModelFileWatcher::watchFile() {
    const QFileInfo file(toQString(path_));
    if (!watcher_.directories().contains(file.absolutePath()) && QFileInfo::exists(file.absolutePath()))
        watcher_.addPath(file.absolutePath());
    if (watcher_.files().isEmpty() && file.exists())
        watcher_.addPath(file.absoluteFilePath());
}

void ModelFileWatcher::checkFile() {
    if (!onDisk_)
        return;
    watchFile();
    const std::optional<std::string> text = modelTextOnDisk(path_);
    if (!text || text == onDisk_)
        return;
    onDisk_ = text;
    reading_.cancel();
    if (text == document_.model().source.text) {
        agreed_ = text;
        return;
    }
    const auto read = [running = document_.setup().model, source = ModelSource{path_, *text}](
                          const Progress&) { return readEditedModel(*running, source); };
    reading_.start(read, [this](const ModelOrError& result) {
        const QString name = QFileInfo(toQString(path_)).fileName();
        const std::string& running = document_.model().source.text;
        if (running == onDisk_)
            return;
        if (running != agreed_) {
            emit document_.problem(name + " has changed on disk. It was not reloaded, because the model has "
                                          "unsaved edits; open it again to drop them.");
        } else if (const auto* error = std::get_if<InputError>(&result)) {
            emit document_.problem(toQString(error->what()));
        } else {
            document_.replaceModel(std::get<ModelPtr>(result));
            emit document_.notice("Reloaded " + name + ".");
        }
    });
}

} // namespace oscilla::ui
