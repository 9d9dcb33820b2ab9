#pragma once

#include "core/model/model.h"

#include <QWidget>

#include <filesystem>
#include <functional>
#include <optional>

namespace oscilla::ui {

inline QStringList pictureFilters() {
    return {"PNG image (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"};
}

/// What the names of a model's exports begin with.
QString fileStemOf(const Model& model);

/// When a typed name gets the extension of the chosen filter.
enum class AddExtension { IfNone, IfAnother };

/// Asks where to save, and whether to replace a file of the name that results. Each filter is like
/// "PNG image (*.png)". `suggestion` is the absolute path of a file, or words to make a name of.
std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const QString& suggestion, const QStringList& filters,
                                                    AddExtension rule = AddExtension::IfNone);

/// Asks `question`, which follows the file's name. Enter declines.
bool mayReplace(QWidget* parent, const std::filesystem::path& file, const QString& question);

/// Asks what becomes of a file that has changed since it was opened, and tells whether `replace` or
/// `saveAs` then succeeded.
bool saveChangedFile(QWidget* parent, const QString& path, const std::function<bool()>& replace,
                     const std::function<bool()>& saveAs);

/// Runs the action and tells whether it succeeded. An InputError is shown in a message box.
bool succeedsOrExplains(QWidget* parent, const std::function<void()>& action);

} // namespace oscilla::ui
