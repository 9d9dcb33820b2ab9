#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace oscilla::ui {

/// For the toolbar: the leading lane's method, and a button that opens the list of all lanes.
class LaneChooser : public QWidget {
    Q_OBJECT
public:
    explicit LaneChooser(Document& document, QWidget* parent = nullptr);
};

} // namespace oscilla::ui
