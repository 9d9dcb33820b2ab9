#pragma once

#include "ui/window/search_entries.h"

#include <QFrame>

class QLineEdit;
class QTreeWidget;

namespace oscilla::ui {

/// A field over a list of what it finds. It opens at the top of the window, and deletes itself once closed.
class SearchBox : public QFrame {
    Q_OBJECT
public:
    SearchBox(std::vector<SearchEntry> entries, QWidget& window);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showMatches();
    void choose();

    std::vector<SearchEntry> entries_;
    std::vector<const SearchEntry*> matches_;
    QLineEdit* field_;
    QTreeWidget* list_;
};

} // namespace oscilla::ui
