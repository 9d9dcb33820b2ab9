#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QTimer>

namespace oscilla::ui {

class ModelEditor;

/// Keeps an editor's text and the document's model in step. Typed text is applied once it reads, and a
/// change of model from elsewhere never replaces text that would be lost.
class ModelDraft : public QObject {
    Q_OBJECT
public:
    ModelDraft(Document& document, ModelEditor& editor, QObject* parent = nullptr);

    /// A bundled id, a path, or a template's title.
    const std::string& name() const { return name_; }
    /// The text, with the line ends of its file.
    ModelSource source() const;
    /// The text came from the file that name() gives, so saving may write there.
    bool hasFile() const { return hasFile_; }
    bool fileChangedElsewhere() const;
    bool isUnsaved() const;
    /// The text is that of the running model.
    bool isRunning() const;
    /// The document has moved on to another model, and the unsaved text waits for the user's decision.
    bool isLeftBehind() const { return leftBehind_; }
    const std::optional<InputError>& error() const { return error_; }

    /// Applies the text now, without waiting for a pause in the typing.
    void apply();
    /// Puts this text in the editor, as one step to undo there, and applies it.
    void applyText(const std::string& text);
    /// Replaces the text with a file's, even a broken one, which can then be mended. Throws InputError when
    /// the file can't be read.
    void open(const std::string& path);
    /// Throws InputError when the file can't be written.
    void saveTo(const std::string& path);
    /// Lets the next change of model replace the text as it now is.
    void release();
    /// Drops the text for that of the running model.
    void showRunningModel();

signals:
    void changed();

private:
    void followDocument();
    void setError(std::optional<InputError> error);

    Document& document_;
    ModelEditor& editor_;
    QTimer pause_;
    std::string name_;
    ModelSource running_; ///< The document's, as last seen.
    QString saved_;       ///< The text as it was opened or last saved.
    std::optional<QString> released_;
    std::optional<InputError> error_;
    bool hasFile_ = false;
    bool crlf_ = false;
    bool leftBehind_ = false;
    bool startsAfresh_ = false; ///< The text is no edit of the running model, so no setting carries over.
    std::weak_ptr<const Model> handedOver_;
    Job reading_;
};

} // namespace oscilla::ui
