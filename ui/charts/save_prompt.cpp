#include "ui/charts/save_prompt.h"

#include "core/base/errors.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

namespace oscilla::ui {

QString fileStemOf(const Model& model) {
    return QFileInfo(QString::fromStdString(model.source.name)).completeBaseName();
}

std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const QString& stem, const QStringList& filters) {
    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto follow = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", -1).chopped(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, follow);
    follow(filters.front());
    dialog.selectFile(stem.toLower().replace(
        QRegularExpression("\\W+", QRegularExpression::UseUnicodePropertiesOption), "-"));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return QFile::encodeName(dialog.selectedFiles().front()).toStdString();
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
