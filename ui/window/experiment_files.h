#pragma once

#include "ui/document/document.h"

class QDateTime;
class QMenu;
class QWidget;

namespace oscilla::ui {

/// Opening and saving for a window: the experiment's path, the recent files and the prompt for unsaved work.
class ExperimentFiles : public QObject {
    Q_OBJECT
public:
    ExperimentFiles(Document& document, QWidget& window);

    /// The file that Save writes; empty until there is one.
    QString path() const { return isShown_ ? path_ : QString(); }
    /// Notes that the document came from this model or experiment file.
    void noteOpened(const QString& path);
    /// The same for unsaved work on that file, of which a copy was taken at this time.
    void noteRestored(const QString& path, const QDateTime& copied);

    /// Opens a model or an experiment. On failure the document stays, and says why.
    void open(const QString& path);
    /// Asks first if the file has changed since this window read or wrote it.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);

    /// Asks about unsaved work, if there is any. False means that the user wants to keep it open.
    bool mayDiscard();

    /// Starts afresh with a bundled model. Undo leads back, so only changes to a saved file are asked about.
    bool switchTo(const std::string& id);

    void fillRecent(QMenu& menu);

signals:
    void pathChanged();

private:
    Document& document_;
    QWidget& window_;
    QString path_;
    QByteArray fingerprint_; ///< Of the file as this window last read or wrote it.
    ModelPtr model_;         ///< The last model of the experiment at `path_`.
    bool isShown_ = false;   ///< False after a switch to another model, until Undo leads back.
};

} // namespace oscilla::ui
