#include "ui/window/search_box.h"

#include "ui/widgets/assembly.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace oscilla::ui {

SearchBox::SearchBox(std::vector<SearchEntry> entries, QWidget& window)
    : QFrame(&window, Qt::Popup), entries_(std::move(entries)),
      field_(introduce(new QLineEdit, "search-field", "Type part of a name", "Search")),
      list_(introduce(new QTreeWidget, "search-matches", "Enter or a click opens it", "Matches")) {
    setObjectName("search-box");
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(StyledPanel);
    field_->setPlaceholderText("Find a model, a preset, a chart or an action");
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setColumnWidth(0, 18 * fontMetrics().height());
    setLayout(vBox({field_, {list_, 1}}, {.margins = QMargins(8, 8, 8, 8), .spacing = 6}));
    connect(field_, &QLineEdit::textChanged, this, &SearchBox::showMatches);
    connect(list_, &QTreeWidget::itemClicked, this, &SearchBox::choose);
    showMatches();

    const int em = fontMetrics().height();
    resize(QSize(44 * em, 20 * em).boundedTo(window.size() * 0.9));
    move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 4 * em)));
    show();
    field_->setFocus();
}

void SearchBox::showMatches() {
    matches_ = entriesMatching(entries_, field_->text());
    list_->clear();
    for (const SearchEntry* entry : matches_)
        (new QTreeWidgetItem(list_, {entry->title, entry->kind}))
            ->setForeground(1, currentTheme().color(Ink::Role::Muted));
    if (matches_.empty())
        (new QTreeWidgetItem(list_, {"Nothing has that name."}))->setFlags(Qt::NoItemFlags);
    else
        list_->setCurrentItem(list_->topLevelItem(0));
}

/// It acts once the box is gone, since that may open a dialog.
void SearchBox::choose() {
    if (matches_.empty())
        return;
    QMetaObject::invokeMethod(parent(), matches_[static_cast<std::size_t>(list_->currentIndex().row())]->act,
                              Qt::QueuedConnection);
    close();
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int rows = key == Qt::Key_Down       ? 1
                     : key == Qt::Key_Up       ? -1
                     : key == Qt::Key_PageDown ? 10
                     : key == Qt::Key_PageUp   ? -10
                                               : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        choose();
    else if (rows != 0 && !matches_.empty())
        list_->setCurrentItem(list_->topLevelItem(
            std::clamp(list_->currentIndex().row() + rows, 0, list_->topLevelItemCount() - 1)));
    else
        QFrame::keyPressEvent(event);
}

} // namespace oscilla::ui
