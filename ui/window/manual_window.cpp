#include "ui/window/manual_window.h"

#include "ui/window/manual_view.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>

namespace oscilla::ui {

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), search_(new QLineEdit), contents_(new QListWidget), view_(new ManualView) {
    setWindowTitle("Oscilla Manual");
    search_->setObjectName("manual-search");
    search_->setPlaceholderText("Search");
    search_->setAccessibleName("Search the manual");
    search_->setToolTip("Lists the pages that hold this text. Enter goes to the next place.");
    contents_->setObjectName("manual-contents");
    contents_->setAccessibleName("Contents");
    contents_->setToolTip("The pages of the manual");
    contents_->setWordWrap(true);
    contents_->setSpacing(2);
    listPages();

    auto* side = new QVBoxLayout;
    side->addWidget(search_);
    side->addWidget(contents_);
    auto* layout = new QHBoxLayout(this);
    layout->addLayout(side, 1);
    layout->addWidget(view_, 3);
    resize(QSize(1100, 800).boundedTo(screen()->availableSize() * 0.92));

    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item) {
            view_->showPage(item->data(Qt::UserRole).toString());
            view_->find(search_->text());
        }
    });
    connect(view_, &ManualView::pageShown, this, &ManualWindow::markCurrentPage);
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (!view_->find(search_->text())) {
            view_->moveCursor(QTextCursor::Start);
            view_->find(search_->text());
        }
    });
}

/// The contents are the links of the index page, in its order.
void ManualWindow::listPages() {
    const QRegularExpression link("\\[([^\\]]+)\\]\\(([\\w-]+\\.md)\\)");
    for (const QRegularExpressionMatch& match : link.globalMatch(manualText("README.md")))
        (new QListWidgetItem(match.captured(1), contents_))->setData(Qt::UserRole, match.captured(2));
}

void ManualWindow::showPage(const QString& page) {
    show();
    view_->showPage(page);
    raise();
    activateWindow();
}

void ManualWindow::markCurrentPage() {
    const QSignalBlocker quiet(contents_);
    for (int row = 0; row < contents_->count(); ++row)
        if (contents_->item(row)->data(Qt::UserRole) == view_->page())
            contents_->setCurrentRow(row);
}

void ManualWindow::search() {
    for (int row = 0; row < contents_->count(); ++row) {
        QListWidgetItem* item = contents_->item(row);
        item->setHidden(
            !manualText(item->data(Qt::UserRole).toString()).contains(search_->text(), Qt::CaseInsensitive));
    }
}

} // namespace oscilla::ui
