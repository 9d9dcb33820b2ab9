#include "ui/charts/save_prompt.h"

#include "core/base/errors.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace oscilla::ui {
namespace {

/// Empty for "All files (*)".
QString extensionOfFilter(const QString& filter) {
    return filter.contains("*.") ? filter.section("*.", -1).chopped(1) : QString();
}

QString completedName(const QString& typed, const QString& extension, AddExtension rule) {
    const QFileInfo file(typed);
    const QString own = file.suffix().toLower();
    const bool hasOne = !own.isEmpty() && own.front().isLetter(); // "dt 0.5" has none.
    const bool isDevice = file.exists() && !file.isFile() && !file.isDir();
    if (extension.isEmpty() || isDevice || own == extension || (hasOne && rule == AddExtension::IfNone))
        return typed;
    return typed + (typed.endsWith('.') ? "" : ".") + extension;
}

/// A question on replacing a file, with the buttons Replace, which gives Yes, and Cancel.
class ReplaceQuestion : public QMessageBox {
public:
    ReplaceQuestion(QWidget* parent, const QString& path, const QString& question)
        : QMessageBox(Warning, "Replace the File?", QFileInfo(path).fileName() + ' ' + question, Yes | Cancel,
                      parent) {
        setTextFormat(Qt::PlainText);
        button(Yes)->setText("&Replace");
        setDefaultButton(Cancel);
    }
};

} // namespace

QString fileStemOf(const Model& model) {
    return QFileInfo(QString::fromStdString(model.source.name)).completeBaseName();
}

// The dialog gets no default suffix: a desktop's own dialog looks for the name as it was typed, and Qt would
// add the suffix afterwards, in silence.
std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const QString& suggestion, const QStringList& filters,
                                                    AddExtension rule) {
    static const QRegularExpression gaps("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const bool isFile = QFileInfo(suggestion).isAbsolute() && QFileInfo(suggestion).isFile();
    QString name = isFile ? suggestion : suggestion.toLower().replace(gaps, "-");
    QString filter = filters.front();
    while (true) {
        QFileDialog dialog(parent, title);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setNameFilters(filters);
        dialog.selectNameFilter(filter);
        dialog.selectFile(name);
        if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty())
            return std::nullopt;
        name = dialog.selectedFiles().constFirst();
        if (filters.contains(dialog.selectedNameFilter()))
            filter = dialog.selectedNameFilter();
        const QString completed = completedName(name, extensionOfFilter(filter), rule);
        std::filesystem::path path = QFile::encodeName(completed).toStdString();
        if (completed == name || !QFileInfo(completed).isFile() ||
            mayReplace(parent, path, "exists already. Replace it?"))
            return path;
    }
}

bool mayReplace(QWidget* parent, const std::filesystem::path& file, const QString& question) {
    return ReplaceQuestion(parent, QFile::decodeName(file.c_str()), question).exec() == QMessageBox::Yes;
}

bool saveChangedFile(QWidget* parent, const QString& path, const std::function<bool()>& replace,
                     const std::function<bool()>& saveAs) {
    ReplaceQuestion question(parent, path, "has been changed by another window or program.");
    question.setInformativeText("If you replace it, that change is lost. Save As keeps both versions.");
    question.addButton(QMessageBox::Save)->setText("Save &As…");
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return (answer == QMessageBox::Yes && replace()) || (answer == QMessageBox::Save && saveAs());
}

bool succeedsOrExplains(QWidget* parent, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const InputError& error) {
        QMessageBox box(QMessageBox::Warning, "Not exported", QString::fromUtf8(error.what()),
                        QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return false;
    }
}

} // namespace oscilla::ui
