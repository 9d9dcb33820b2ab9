#include "ui/panels/model/model_draft.h"

#include "core/base/files.h"
#include "core/model/model_reader.h"
#include "core/model/xppaut/ode_file.h"
#include "ui/panels/model/edited_model.h"
#include "ui/panels/model/model_editor.h"
#include "ui/theme/rich_text.h"

namespace oscilla::ui {
namespace {

/// A file's text as the editor holds it.
QString editorTextOf(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    return toQString(bytes).replace("\r\n", "\n").replace(QChar::ParagraphSeparator, '\n');
}

} // namespace

ModelDraft::ModelDraft(Document& document, ModelEditor& editor, QObject* parent)
    : QObject(parent), document_(document), editor_(editor) {
    pause_.setSingleShot(true);
    pause_.setInterval(350);
    connect(&pause_, &QTimer::timeout, this, &ModelDraft::apply);
    connect(&editor_, &ModelEditor::edited, this, [this] {
        reading_.cancel();
        pause_.start();
        emit changed();
    });
    connect(&reading_, &Job::failed, this,
            [this](const QString& message) { setError(InputError({}, message.toStdString())); });
    connect(&document_, &Document::modelChanged, this, &ModelDraft::followDocument);
    showRunningModel();
}

ModelSource ModelDraft::source() const {
    QString text = editor_.text();
    return {name_, (crlf_ ? text.replace("\n", "\r\n") : text).toStdString()};
}

bool ModelDraft::isUnsaved() const {
    return editor_.text() != saved_;
}

bool ModelDraft::isRunning() const {
    return name_ == running_.name && editor_.text() == editorTextOf(running_.text);
}

bool ModelDraft::fileChangedElsewhere() const {
    const std::optional<std::string> onDisk = modelTextOnDisk(name_);
    std::error_code unreadable;
    return onDisk ? editorTextOf(*onDisk) != saved_ : std::filesystem::is_regular_file(name_, unreadable);
}

void ModelDraft::setError(std::optional<InputError> error) {
    error_ = std::move(error);
    editor_.markError(error_);
    emit changed();
}

void ModelDraft::apply() {
    pause_.stop();
    if (isRunning()) {
        leftBehind_ = false;
        startsAfresh_ = false;
        return setError(std::nullopt);
    }
    const auto read = [running = document_.setup().model, edited = source()](const Progress&) {
        return readEditedModel(*running, edited);
    };
    reading_.start(read, [this](const ModelOrError& result) {
        if (const auto* error = std::get_if<InputError>(&result))
            return setError(*error);
        const ModelPtr& model = std::get<ModelPtr>(result);
        handedOver_ = model;
        if (startsAfresh_)
            document_.restart(defaultSetup(model), "Open model");
        else
            document_.replaceModel(model);
        setError(std::nullopt);
    });
}

void ModelDraft::applyText(const std::string& text) {
    editor_.replaceText(editorTextOf(text));
    apply();
}

void ModelDraft::open(const std::string& path) {
    const std::string bytes = readFile(path, maxModelBytes);
    const QString text = editorTextOf(bytes);
    if ((!QByteArrayView(bytes).isValidUtf8() && !isOdeFile(path)) || text.contains(QChar::Null))
        throw InputError({path}, "this is not a text file in UTF-8");
    name_ = path;
    saved_ = text;
    hasFile_ = true;
    crlf_ = bytes.find("\r\n") != std::string::npos;
    leftBehind_ = false;
    startsAfresh_ = true;
    released_.reset();
    editor_.setPlainText(text);
    apply();
}

void ModelDraft::saveTo(const std::string& path) {
    const bool converts = isOdeFile(name_) && !isOdeFile(path);
    const std::string text = converts ? translateOde(source().text, name_).text : source().text;
    writeFile(path, text);
    if (converts) {
        crlf_ = false;
        editor_.replaceText(editorTextOf(text));
    }
    name_ = path;
    hasFile_ = true;
    saved_ = editor_.text();
    if (leftBehind_)
        return showRunningModel();
    apply();
    emit changed();
}

void ModelDraft::release() {
    released_ = editor_.text();
}

void ModelDraft::followDocument() {
    const ModelSource& now = document_.model().source;
    if (now.name == running_.name && now.text == running_.text && released_ != editor_.text())
        return;
    // Undo and Redo move between texts of one model, all of which stay within reach.
    const bool recoverable = isRunning() && now.name == name_;
    running_ = now;
    // A large model takes a while to start, and the user may have typed on.
    if (std::exchange(handedOver_, {}).lock() == document_.setup().model && !isRunning())
        return pause_.start();
    if (isRunning() || !isUnsaved() || recoverable || released_ == editor_.text())
        return showRunningModel();
    pause_.stop();
    reading_.cancel();
    leftBehind_ = true;
    startsAfresh_ = name_ != running_.name;
    emit changed();
}

void ModelDraft::showRunningModel() {
    running_ = document_.model().source;
    const QString text = editorTextOf(running_.text);
    if (name_ == running_.name) {
        editor_.replaceText(text);
    } else {
        name_ = running_.name;
        editor_.setPlainText(text);
        saved_ = text;
        hasFile_ = false;
    }
    if (modelTextOnDisk(name_) == running_.text) {
        saved_ = text;
        hasFile_ = true;
    }
    crlf_ = running_.text.find("\r\n") != std::string::npos;
    pause_.stop();
    reading_.cancel();
    released_.reset();
    leftBehind_ = false;
    startsAfresh_ = false;
    setError(std::nullopt);
}

} // namespace oscilla::ui
