#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace oscilla::ui {

/// The Model menu: the gallery, and each bundled model by name.
class ModelMenu : public QMenu {
    Q_OBJECT
public:
    explicit ModelMenu(Document& document, QWidget* parent = nullptr);

signals:
    void chosen(const std::string& id);

private:
    void addBundledModels();

    Document& document_;
};

} // namespace oscilla::ui
