#pragma once

#include "ui/runtime/job.h"

#include <QDialog>

#include <optional>
#include <string>
#include <string_view>

class QListWidget;

namespace oscilla::ui {

/// The bundled models as cards, each with a picture of its scene, its name and its description.
class GalleryDialog : public QDialog {
    Q_OBJECT
public:
    explicit GalleryDialog(std::string_view currentId, QWidget* parent = nullptr);

    std::string chosenId() const;

private:
    QListWidget* cards_;
    Job thumbnails_;
};

/// Shows the gallery, and gives the id of the model to open, unless the user cancels.
std::optional<std::string> chooseFromGallery(QWidget* parent, std::string_view currentId);

} // namespace oscilla::ui
