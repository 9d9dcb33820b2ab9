#pragma once

#include "ui/document/document.h"

#include <QMainWindow>

namespace oscilla::ui {

class ExperimentFiles;
class MessageBar;
class Recovery;
class TabStack;
class Workspace;

/// The window: it lays out the panels around one document, and opens files into it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Starts paused. `source` is the file that the experiment came from, if any.
    explicit MainWindow(Experiment experiment, const QString& source = {});
    ~MainWindow() override;

    Document& document() { return *document_; }

    /// Shows the window, maximised where the screen is too small for it.
    void showWithinScreen();

    /// Opens a model, an experiment or a measurement, by its extension.
    void openFile(const QString& path);
    /// Offers the work that a killed window left behind, if there is any.
    void offerRecovery();

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QMenu* makeFileMenu();
    QMenu* makeEditMenu();
    QMenu* makeHelpMenu();
    void showTitle();

    std::unique_ptr<Document> document_;
    ExperimentFiles* files_;
    Recovery* recovery_;
    TabStack* tabs_;
    Workspace* workspace_ = nullptr;
    MessageBar* messages_ = nullptr;
};

} // namespace oscilla::ui
