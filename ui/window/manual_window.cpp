#include "ui/window/manual_window.h"

#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/window/manual_view.h"

#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QToolButton>

namespace oscilla::ui {

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), search_(new QLineEdit), contents_(new QListWidget), view_(new ManualView) {
    setWindowTitle("Oscilla Manual");
    introduce(search_, "manual-search", "Lists the pages that hold this text. Enter goes to the next place.",
              "Search the manual");
    search_->setPlaceholderText("Search");
    introduce(contents_, "manual-contents", "The pages of the manual", "Contents");
    contents_->setWordWrap(true);
    contents_->setSpacing(2);
    listPages();

    auto* back = introduce(new QToolButton, "manual-back", "Back to the page before (Alt+Left)", "Back");
    back->setIcon(icon(Icon::Undo));
    back->setShortcut(QKeySequence::Back);
    auto* side = vBox({hBox({back, {search_, 1}}), contents_});
    setLayout(hBox({{side, 1}, {view_, 3}}));
    resize(QSize(1100, 800).boundedTo(screen()->availableSize() * 0.92));

    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item) {
            view_->showPage(item->data(Qt::UserRole).toString());
            view_->find(search_->text());
        }
    });
    connect(view_, &ManualView::pageShown, this, &ManualWindow::markCurrentPage);
    connect(view_, &ManualView::pageShown, back, [this, back] { back->setEnabled(view_->canGoBack()); });
    connect(back, &QToolButton::clicked, view_, &ManualView::goBack);
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(search_, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
}

/// The contents are the headings and links of the index page, in its order.
void ManualWindow::listPages() {
    const QRegularExpression entry(R"(\n## (.+)|\[([^\]]+)\]\(([\w-]+\.md)\))");
    for (const QRegularExpressionMatch& match : entry.globalMatch(manualText("README.md"))) {
        auto* item = new QListWidgetItem(match.captured(1) + match.captured(2), contents_);
        item->setData(Qt::UserRole, match.captured(3));
        if (match.captured(3).isEmpty()) {
            QFont bold;
            bold.setBold(true);
            item->setFont(bold);
            item->setFlags(Qt::NoItemFlags);
        }
    }
}

/// Goes to the next place on this page, or else to the first on the next page that holds the text.
void ManualWindow::findNext() {
    if (view_->find(search_->text()))
        return;
    for (int step = 1; step <= contents_->count(); ++step) {
        const QListWidgetItem& item = *contents_->item((contents_->currentRow() + step) % contents_->count());
        if (!item.isHidden() && item.flags() != Qt::NoItemFlags) {
            view_->showPage(item.data(Qt::UserRole).toString());
            view_->find(search_->text());
            return;
        }
    }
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
