#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace oscilla::ui {

/// Lists the pinned runs, to remove one or all. It is disabled while there are none.
class UnpinMenu : public QMenu {
public:
    explicit UnpinMenu(Document& document, QWidget* parent = nullptr);

private:
    void listPins(Document& document);
};

} // namespace oscilla::ui
