#include "ui/panels/data/data_tab.h"

#include "core/base/text.h"
#include "core/io/experiment_file.h"
#include "ui/options/wording.h"
#include "ui/panels/data/drop_invitation.h"
#include "ui/panels/data/fit_report.h"
#include "ui/panels/data/overlay_view.h"
#include "ui/panels/data/request_editor.h"
#include "ui/panels/data/table_preview.h"
#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/column_scroller.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace oscilla::ui {
namespace {

/// Models and experiments are left to the window.
QString droppedRecording(const QMimeData& mime) {
    const QString path = mime.hasUrls() ? mime.urls().value(0).toLocalFile() : QString();
    return namesModelOrExperiment(path.toStdString()) ? QString() : path;
}

} // namespace

DataTab::DataTab(Document& document, QWidget* parent)
    : Tab(document, parent), session_(document), pages_(new QStackedWidget), views_(new QTabWidget),
      overlayRow_(hBox({}, {.margins = noMargins})), fileName_(new QLabel), notes_(new NoteLabel),
      warnings_(new NoteLabel), undrive_(new QPushButton), controls_(new QWidget),
      editor_(new RequestEditor(session_, document)) {
    setAcceptDrops(true);
    auto* invitation = new DropInvitation;
    pages_->addWidget(invitation);
    pages_->addWidget(makeWorkspace());
    setLayout(vBox({{pages_, 1}, new JobBar(session_.readJob())}));

    connect(invitation, &DropInvitation::openRequested, this, &DataTab::chooseFile);
    connect(&session_, &FitSession::fileChanged, this, &DataTab::showFile);
    connect(&session_, &FitSession::changed, this, &DataTab::showCharts);
    connect(&session_, &FitSession::changed, this, &DataTab::showNotes);
    connect(views_, &QTabWidget::currentChanged, this, [this](int page) {
        if (page == 0)
            session_.forgetRefusedFile();
    });
    connect(&session_.fitJob(), &Job::busyChanged, this, [this](bool busy) {
        if (busy)
            views_->setCurrentIndex(0);
    });
    connect(editor_, &RequestEditor::cropToViewRequested, this, [this] {
        for (OverlayView* overlay : overlays_)
            if (const auto time = overlay->zoomedTime()) {
                editor_->cropTo(*time);
                return overlay->resetView();
            }
        emit this->document().notice("Zoom the chart to the part to keep, then crop to the view.");
    });
}

DataTab::~DataTab() {
    // A field that loses the focus as it goes still talks to the session, so the widgets go first.
    session_.blockSignals(true);
    delete pages_;
}

QWidget* DataTab::makeFileRow() {
    fileName_->setObjectName("fileName");
    fileName_->setTextFormat(Qt::PlainText);
    keepInk(*fileName_, Ink::Role::Muted);
    auto* open = introduce(flatButton(Icon::Open), "openRecording", "Open another recording");
    auto* close = introduce(flatButton(Icon::Close), "closeRecording", "Close the recording");
    connect(open, &QToolButton::clicked, this, &DataTab::chooseFile);
    connect(close, &QToolButton::clicked, &session_, &FitSession::close);
    auto* row = new QWidget;
    row->setLayout(hBox({fileName_, open, close}, {.margins = noMargins}));
    return row;
}

QWidget* DataTab::makeWorkspace() {
    auto* overlay = new QWidget;
    overlay->setLayout(overlayRow_);
    views_->setObjectName("dataViews");
    views_->tabBar()->setAccessibleName("Views of the recording");
    views_->setDocumentMode(true);
    views_->setTabToolTip(views_->addTab(overlay, "Overlay"), "The recording under the model's curve");
    views_->setTabToolTip(views_->addTab(new TablePreview(session_), "Table"),
                          "The numbers, and how the file was read");
    views_->setCornerWidget(makeFileRow());
    notes_->setObjectName("dataNotes");
    warnings_->setObjectName("dataWarnings");
    introduce(undrive_, "refitUndriven", "Turn this input off, and fit again");
    undrive_->setDefault(true);
    undrive_->setFocusPolicy(Qt::TabFocus); // It goes when it is clicked.
    undrive_->hide();
    connect(undrive_, &QPushButton::clicked, &session_, &FitSession::refitUndriven);
    auto* left = vBox({{views_, 1}, hBox({{warnings_, 1}, undrive_}), notes_});

    auto* scroll = new ColumnScroller;
    scroll->setWidget(editor_);
    controls_->setLayout(vBox({{scroll, 1}, new FitReport(session_)}, {.margins = noMargins}));
    const auto sizeControls = [this] {
        controls_->setFixedWidth(17 * QFontMetrics(currentTheme().font).height());
    };
    connect(&Appearance::instance(), &Appearance::changed, this, sizeControls);
    sizeControls();

    auto* workspace = new QWidget;
    workspace->setLayout(
        hBox({{left, 1}, controls_}, {.margins = noMargins, .spacing = fontMetrics().height() * 2 / 3}));
    return workspace;
}

CommandLine DataTab::commandLine() const {
    return session_.commandLine();
}

void DataTab::openFile(const QString& path) {
    session_.open(path);
    views_->setCurrentIndex(0);
    for (OverlayView* overlay : overlays_)
        overlay->resetView();
}

void DataTab::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        this, "Open a recording", QFileInfo(session_.path()).path(),
        "Recordings (*.csv *.tsv *.txt *.dat *.zip *.xlsx *.AT2 *.at2);;All files (*)");
    if (!path.isEmpty())
        openFile(path);
}

void DataTab::showModel() {
    session_.followModel();
}

void DataTab::showSetup() {
    editor_->listFreeValues();
    session_.followSetup();
}

void DataTab::showFile() {
    const auto& table = session_.table();
    const bool wasRead = table && session_.readProblem().isEmpty();
    pages_->setCurrentIndex(session_.path().isEmpty() ? 0 : 1);
    controls_->setVisible(table != nullptr);
    views_->setTabEnabled(0, table != nullptr);
    if (!session_.readProblem().isEmpty())
        views_->setCurrentIndex(1);
    const QString name = QFileInfo(wasRead ? toQString(table->fileName) : session_.path()).fileName();
    fileName_->setText(fontMetrics().elidedText(name, Qt::ElideMiddle, 11 * fontMetrics().height()) +
                       (wasRead ? QString(", %1 rows").arg(table->rowCount()) : QString()));
    showNotes();
}

void DataTab::showCharts() {
    std::vector<DataChartPair> pairs = session_.charts();
    if (pairs.empty())
        pairs.push_back({{.notice = session_.problem().isEmpty()
                                        ? ""
                                        : "The message below says what is needed to draw this."}});
    while (overlays_.size() < pairs.size()) {
        overlays_.push_back(new OverlayView(overlays_.size() + 1));
        overlayRow_->addWidget(overlays_.back(), 1);
    }
    for (std::size_t i = 0; i < overlays_.size(); ++i) {
        overlays_[i]->setVisible(i < pairs.size());
        if (i < pairs.size())
            overlays_[i]->setCharts(std::move(pairs[i]));
    }
}

void DataTab::showNotes() {
    const std::optional<PosedFit>& posed = session_.posed();
    std::vector<std::string> notes = session_.table() ? session_.table()->notes : std::vector<std::string>();
    std::vector<std::string> warnings;
    if (posed) {
        notes = posed->timingSentences();
        std::ranges::copy(posed->notes, std::back_inserter(notes));
        warnings = posed->warnings;
    }
    if (session_.result())
        std::ranges::copy(session_.result()->warnings, std::back_inserter(warnings));
    notes_->setNote(session_.readProblem().isEmpty() ? toQString(joined(notes, " ")) : QString());
    QString problem = session_.readProblem().isEmpty() ? session_.problem() : session_.readProblem();
    if (!problem.startsWith(session_.path())) // A file's name keeps its case.
        problem = asSentence(inWindowWords(problem));
    undrive_->setText("Set " + RichText::symbol(session_.suspect()).plain() + " = 0 and fit again");
    undrive_->setVisible(!session_.suspect().empty() && session_.readProblem().isEmpty());
    if (problem.isEmpty())
        warnings_->setNote(toQString(joined(warnings, " ")), Ink::Role::Warning);
    else
        warnings_->setNote(session_.path().isEmpty() ? QString() : problem, Ink::Role::Danger);
}

void DataTab::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedRecording(*event->mimeData()).isEmpty());
}

void DataTab::dropEvent(QDropEvent* event) {
    if (const QString path = droppedRecording(*event->mimeData()); !path.isEmpty()) {
        event->acceptProposedAction();
        openFile(path);
    }
}

} // namespace oscilla::ui
