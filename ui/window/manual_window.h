#pragma once

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace oscilla::ui {

class ManualView;

/// The built-in manual: its contents, one page, and a search through all pages.
class ManualWindow : public QDialog {
    Q_OBJECT
public:
    explicit ManualWindow(QWidget* parent = nullptr);

    /// `page` is a file of docs/, such as "sweeps.md".
    void showPage(const QString& page);

private:
    void listPages();
    void markCurrentPage();
    void search();
    void findNext();

    QLineEdit* search_;
    QListWidget* contents_;
    ManualView* view_;
};

} // namespace oscilla::ui
