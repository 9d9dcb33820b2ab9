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

/// Asks where to save. Each filter is like "PNG image (*.png)"; a name with no extension gets the chosen
/// one's.
std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const QString& stem, const QStringList& filters);

/// Runs the action and tells whether it succeeded. An InputError is shown in a message box.
bool succeedsOrExplains(QWidget* parent, const std::function<void()>& action);

} // namespace oscilla::ui
