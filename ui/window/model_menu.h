#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace oscilla::ui {

/// The Model menu: the gallery, and each bundled model by name. Undo leads back to the one before.
class ModelMenu : public QMenu {
    Q_OBJECT
public:
    explicit ModelMenu(Document& document, QWidget* parent = nullptr);

private:
    void addBundledModels();
    void choose(const std::string& id);

    Document& document_;
};

} // namespace oscilla::ui
