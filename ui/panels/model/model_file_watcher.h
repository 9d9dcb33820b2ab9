#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace oscilla::ui {

/// Reloads the document's model when its file changes on disk, unless the model has edits of its own.
/// A broken file is reported, and the running model stays.
class ModelFileWatcher : public QObject {
    Q_OBJECT
public:
    explicit ModelFileWatcher(Document& document, QObject* parent = nullptr);

private:
    void followModel();
    void watchFile();
    void checkFile();

    Document& document_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    std::string path_;
    std::optional<std::string> onDisk_; ///< As last seen.
    std::optional<std::string> agreed_; ///< The last text that the file and the model both had.
    Job reading_;
};

} // namespace oscilla::ui
