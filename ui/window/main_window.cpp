#include "ui/window/main_window.h"

#include "core/base/text.h"
#include "core/io/experiment_file.h"
#include "ui/panels/data/data_tab.h"
#include "ui/panels/model/model_file_watcher.h"
#include "ui/panels/model/model_tab.h"
#include "ui/panels/sidebar/sidebar.h"
#include "ui/panels/transport/timeline_bar.h"
#include "ui/scene/arrow_actions.h"
#include "ui/theme/icons.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/window/actions.h"
#include "ui/window/experiment_files.h"
#include "ui/window/export_menu.h"
#include "ui/window/focus_order.h"
#include "ui/window/manual_window.h"
#include "ui/window/message_bar.h"
#include "ui/window/model_menu.h"
#include "ui/window/recovery.h"
#include "ui/window/search_box.h"
#include "ui/window/tabs.h"
#include "ui/window/tool_bar.h"
#include "ui/window/view_menu.h"
#include "ui/window/window_keys.h"
#include "ui/window/workspace.h"

#include <QCloseEvent>
#include <QDateTime>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace oscilla::ui {
namespace {

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

} // namespace

MainWindow::MainWindow(Experiment experiment, const QString& source)
    : document_(std::make_unique<Document>(std::move(experiment))),
      files_(new ExperimentFiles(*document_, *this)), recovery_(new Recovery(*document_, this)),
      tabs_(new TabStack(*document_)) {
    recovery_->watch(*tabs_);
    new ModelFileWatcher(*document_, document_.get());
    new WindowKeys(*document_, *this);
    auto* models = new ModelMenu(*document_, this);
    auto* run = new RunMenu(*document_, this);
    auto* exports = new ExportMenu(*document_, *tabs_, *files_, *this);
    workspace_ = new Workspace(*new Sidebar(*document_), *tabs_, *new TimelineBar(*document_, run->pin()));
    auto* view = new ViewMenu(*this, *workspace_);
    view->addSeparator();
    addArrowActions(*view, *document_);
    for (QMenu* menu : std::initializer_list<QMenu*>{makeFileMenu(), makeEditMenu(), models, run, view,
                                                     exports, makeHelpMenu()})
        menuBar()->addMenu(menu);
    // Whoever looks for a model may well want to search for it, or to draw one.
    models->insertActions(models->actions().at(1),
                          {findChild<QAction*>("search"), findChild<QAction*>("new-rig")});

    setCentralWidget(new QWidget);
    centralWidget()->setLayout(vBox({new ToolBar(*document_, *models, *run, *exports), {workspace_, 1}},
                                    {.margins = noMargins, .spacing = 0}));
    messages_ = new MessageBar(*centralWidget());

    connect(document_.get(), &Document::problem, messages_, &MessageBar::showProblem);
    connect(document_.get(), &Document::notice, messages_, &MessageBar::showNotice);
    connect(document_.get(), &Document::historyChanged, messages_, &MessageBar::dismissProblem);
    connect(tabs_, &QTabWidget::currentChanged, messages_, &MessageBar::dismissProblem);
    connect(document_.get(), &Document::historyChanged, this, &MainWindow::showTitle);
    connect(document_.get(), &Document::modelChanged, this, &MainWindow::showTitle);
    auto showNotices = [this, shown = std::vector<std::string>()]() mutable {
        if (const auto& notices = document_->model().notices;
            std::exchange(shown, notices) != notices && !notices.empty())
            messages_->showNotice(toQString(joined(notices, " ")));
    };
    showNotices();
    connect(document_.get(), &Document::modelChanged, this, showNotices);
    connect(files_, &ExperimentFiles::pathChanged, this, &MainWindow::showTitle);
    connect(files_, &ExperimentFiles::pathChanged, recovery_,
            [this] { recovery_->setOrigin(files_->path()); });
    connect(models, &ModelMenu::chosen, files_, &ExperimentFiles::switchTo);
    files_->noteOpened(source);
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/oscilla.png"));
    centralWidget()->setFocus();

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1440, 860);
}

/// Only the window manager knows how large its frame is, so a window that may not fit is left to it.
void MainWindow::showWithinScreen() {
    const QSize room = screen()->availableSize().shrunkBy({8, 48, 8, 8});
    if (size().boundedTo(room) != size() && windowState() == Qt::WindowNoState) {
        resize(size().boundedTo(room));
        setWindowState(Qt::WindowMaximized);
    }
    show();
}

/// The panels hold on to the document, so they go before it.
MainWindow::~MainWindow() {
    document_->disconnect();
    tabs_->disconnect();
    delete takeCentralWidget();
    delete recovery_;
    for (QObject* child : QObjectList(children()))
        if (qobject_cast<QDialog*>(child))
            delete child;
}

QMenu* MainWindow::makeFileMenu() {
    auto* menu = new QMenu("&File", this);
    const auto editor = [this]() -> ModelTab& { return static_cast<ModelTab&>(tabs_->open("Model")); };
    QMenu* templates = menu->addMenu("&New Model");
    addTo(*templates, {"new-equations", "From &Equations", "Type the rate of each state", QKeySequence::New},
          [editor] { editor().newModel(ModelForm::Equations); });
    addTo(*templates, {"new-lagrangian", "From a &Lagrangian", "Type the kinetic and the potential energy"},
          [editor] { editor().newModel(ModelForm::Lagrangian); });
    addTo(*templates,
          {"new-network", "From &Masses and Springs", "List the parts, or place them with the mouse"},
          [editor] { editor().newModel(ModelForm::Network); });
    addTo(*templates,
          {"new-rig", "&Draw a Machine", "Draw pendulums, linkages, wheels and springs in the plane"},
          [editor] { editor().newModel(ModelForm::Rig); });
    addTo(*templates,
          {"new-matrices", "From Ma&trices", "Type M, C and K, or paste them from MATLAB or NumPy"},
          [editor] { editor().newModel(ModelForm::Matrices); });
    addTo(*menu, {"open", "&Open…", "Open an experiment, a model or a measurement", QKeySequence::Open},
          [this] {
              const QString path = QFileDialog::getOpenFileName(
                  this, "Open", {},
                  "Experiments and models (*.oscilla *.toml *.ode);;Measurements "
                  "(*.csv *.tsv *.txt *.dat *.zip *.xlsx *.AT2 *.at2);;All files (*)");
              if (!path.isEmpty())
                  openFile(path);
          })
        ->setIcon(icon(Icon::Open));
    QMenu* recent = menu->addMenu("Open &Recent");
    recent->setObjectName("recent-files");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { files_->fillRecent(*recent); });
    menu->addSeparator();
    addTo(*menu,
          {"save", "&Save Experiment", "Save the model, the settings and every change of the run",
           QKeySequence::Save},
          [this] { files_->save(); })
        ->setIcon(icon(Icon::Save));
    addTo(*menu,
          {"save-as", "Save Experiment &As…", "Save the experiment under another name",
           Qt::CTRL | Qt::SHIFT | Qt::Key_S},
          [this] { files_->saveAs(); });
    addTo(*menu, {"save-model-as", "Save &Model As…", "Save only the model's text"},
          [editor] { editor().saveModelAs(); });
    menu->addSeparator();
    addTo(*menu, {"quit", "&Quit", "Close Oscilla", Qt::CTRL | Qt::Key_Q}, [this] { close(); });
    return menu;
}

QMenu* MainWindow::makeEditMenu() {
    auto* menu = new QMenu("&Edit", this);
    QAction* undo =
        addTo(*menu, {"undo", "&Undo", "Go back to just before the last change", QKeySequence::Undo},
              [this] { document_->undo(); });
    QAction* redo = addTo(*menu, {"redo", "&Redo", "Make the change again", Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
                          [this] { document_->redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    undo->setIcon(icon(Icon::Undo));
    redo->setIcon(icon(Icon::Redo));
    const auto showHistory = [this, undo, redo] {
        undo->setText(("&Undo " + menuText(document_->undoText())).trimmed());
        redo->setText(("&Redo " + menuText(document_->redoText())).trimmed());
        undo->setEnabled(!document_->undoText().isEmpty());
        redo->setEnabled(!document_->redoText().isEmpty());
    };
    connect(document_.get(), &Document::historyChanged, menu, showHistory);
    showHistory();
    menu->addSeparator();
    addTo(
        *menu,
        {"search", "&Find…", "Find a model, a preset, a chart or an action by its name", QKeySequence::Find},
        [this] { new SearchBox(searchEntries(*document_, *files_, *tabs_, *menuBar()), *this); });
    return menu;
}

QMenu* MainWindow::makeHelpMenu() {
    auto* menu = new QMenu("&Help", this);
    addTo(*menu, {"manual", "&Manual", "Read the manual's page on this tab", QKeySequence::HelpContents},
          [this] {
              auto* manual = findChild<ManualWindow*>();
              (manual ? manual : new ManualWindow(this))
                  ->showPage(tabKinds()[tabs_->currentIndex()].manualPage);
          })
        ->setIcon(icon(Icon::Help));
    addTo(*menu, {"about", "&About Oscilla", "The version"}, [this] {
        QMessageBox::about(this, "About Oscilla",
                           "<h3>Oscilla " OSCILLA_VERSION "</h3>"
                           "<p>Coupled oscillators and other dynamical systems: see them move, compare "
                           "integrators, analyse, control and fit them.</p>"
                           "<p>Built on Qt " QT_VERSION_STR
                           ", Qt Charts (GPL-3.0 or commercial), Eigen and toml++.</p>");
    });
    return menu;
}

void MainWindow::showTitle() {
    QString name =
        files_->path().isEmpty() ? toQString(document_->model().name) : QFileInfo(files_->path()).fileName();
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Oscilla");
    setWindowModified(document_->isModified());
}

void MainWindow::openFile(const QString& path) {
    if (namesModelOrExperiment(path.toStdString()))
        files_->open(path);
    else
        static_cast<DataTab&>(tabs_->open("Data")).openFile(path);
}

void MainWindow::offerRecovery() {
    const QString copy = Recovery::abandonedCopy();
    if (copy.isEmpty())
        return;
    const QString origin = Recovery::originOf(copy);
    const QDateTime copied = QFileInfo(copy).lastModified();
    const QString when = copied.toString("d MMMM 'at' hh:mm");
    const QString subject = origin.isEmpty() ? "" : " on " + QFileInfo(origin).fileName();
    messages_->showOffer("Oscilla ended with unsaved work" + subject + ", from " + when + ".",
                         {{"Restore",
                           [this, copy, origin, copied] {
                               if (files_->mayDiscard() && recovery_->restore(copy))
                                   files_->noteRestored(origin, copied);
                           }},
                          {"Discard", [copy] { Recovery::discard(copy); }}});
}

bool MainWindow::focusNextPrevChild(bool next) {
    const QList<QWidget*> order = centralWidget() ? focusOrderOf(*centralWidget()) : QList<QWidget*>();
    const qsizetype at = order.indexOf(focusWidget());
    if (at < 0) // Also when the control with the focus has just been hidden.
        return QMainWindow::focusNextPrevChild(next);
    order[(at + (next ? 1 : order.size() - 1)) % order.size()]->setFocus(next ? Qt::TabFocusReason
                                                                              : Qt::BacktabFocusReason);
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    auto* editor = findChild<ModelTab*>();
    event->setAccepted(files_->mayDiscard() && (!editor || editor->confirmDiscard()));
    QSettings().setValue("geometry", saveGeometry());
    workspace_->remember();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that a prompt does not hold up the program that the file came from.
    QMetaObject::invokeMethod(
        this, [this, path = droppedFile(*event)] { openFile(path); }, Qt::QueuedConnection);
    event->acceptProposedAction();
}

} // namespace oscilla::ui
