#include "ui/panels/export/trajectory_dialog.h"

#include "core/base/files.h"
#include "core/base/number_text.h"
#include "core/io/trajectory_file.h"
#include "ui/charts/save_prompt.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace oscilla::ui {
namespace {

/// The index of the file type that this name's extension stands for, or -1.
int typeOfName(const QString& name) {
    const auto types = trajectoryFileTypes();
    const auto type =
        std::ranges::find(types, extensionOf(name.toStdString()), &TrajectoryFileType::extension);
    return type == types.end() ? -1 : static_cast<int>(type - types.begin());
}

} // namespace

TrajectoryDialog::TrajectoryDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), experiment_(document.experiment()), path_(new QLineEdit),
      format_(new ChoiceBox("format", "The file's format")),
      lane_(new ChoiceBox("lane", "Which integrator's rows to write")),
      length_(new ChoiceBox("length", "How much of the run to write")), every_(new QSpinBox),
      summary_(new NoteLabel), message_(new NoteLabel), export_(new QPushButton("&Export")) {
    setObjectName("trajectoryDialog");
    setWindowTitle("Export trajectory");
    message_->setObjectName("message");
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(export_, QDialogButtonBox::AcceptRole);
    introduce(export_, "export", "Write the file");
    introduce(buttons->addButton("Cancel", QDialogButtonBox::RejectRole), "cancelExport",
              "Close, and leave any old file as it is");

    QWidget* form = makeForm();
    setLayout(vBox({form, message_, BoxItem::space(1), new JobBar(job_), buttons}));
    export_->setDefault(true);
    resize(fontMetrics().height() * 32, fontMetrics().height() * 17);

    connect(buttons, &QDialogButtonBox::accepted, this, &TrajectoryDialog::write);
    connect(buttons, &QDialogButtonBox::rejected, this, &TrajectoryDialog::reject);
    connect(format_, &QComboBox::currentIndexChanged, this, &TrajectoryDialog::followFormat);
    connect(path_, &QLineEdit::textChanged, this, &TrajectoryDialog::followPath);
    connect(&job_, &Job::failed, this,
            [this](const QString& text) { message_->setNote(text, Ink::Role::Danger); });
    connect(&job_, &Job::busyChanged, this, [this, form](bool busy) {
        form->setEnabled(!busy);
        export_->setEnabled(!busy);
    });
    path_->setText(QDir::current().filePath(fileStemOf(document.model()) + ".csv"));
    followFormat();
}

QWidget* TrajectoryDialog::makeForm() {
    introduce(path_, "path", "The file to write");
    auto* choose = introduce(new QPushButton("&Browse…"), "browse", "Choose the file");
    connect(choose, &QPushButton::clicked, this, &TrajectoryDialog::browse);

    for (const TrajectoryFileType& type : trajectoryFileTypes())
        format_->addItem(toQString(type.name) + " (." + toQString(type.extension) + ')');
    const std::vector<LaneSpec>& lanes = document_.setup().lanes;
    const std::size_t count = laneCount(experiment_);
    if (count > 1)
        lane_->addItem("All, one after another");
    for (std::size_t lane = 0; lane < count; ++lane)
        lane_->addItem(lane < lanes.size() ? toQString(laneLabel(lanes[lane], lanes))
                                           : QString("Lane %1, since removed").arg(lane + 1),
                       static_cast<int>(lane));
    const double end = experiment_.endTime();
    length_->addItem((experiment_.end ? "The run so far, to " : "To ") + toQString(roundedText(end, 6)) +
                     " s");
    if (const double until = experiment_.setup.until; until > end)
        length_->addItem("Run on, to " + toQString(roundedText(until, 6)) + " s");
    length_->setCurrentIndex(end > 0 ? 0 : length_->count() - 1);
    length_->setEnabled(length_->count() > 1);
    introduce(every_, "every", "Keep each Nth row, and the last");
    every_->setRange(1, 1'000'000);
    every_->setPrefix("One in ");
    every_->setSpecialValueText("All");

    auto* form = new QWidget;
    auto* rows = new QFormLayout(form);
    rows->setContentsMargins({});
    rows->addRow(labelFor(path_, "&File"), hBox({{path_, 1}, choose}));
    rows->addRow("F&ormat", format_);
    rows->addRow("", summary_);
    rows->addRow("&Integrator", lane_);
    rows->addRow("&Length", length_);
    rows->addRow("&Rows", every_);
    rows->setRowVisible(lane_, count > 1);
    return form;
}

void TrajectoryDialog::followFormat() {
    const TrajectoryFileType& type = trajectoryFileTypes()[format_->currentIndex()];
    summary_->setNote(toQString(type.summary));
    if (const int named = typeOfName(path_->text()); named >= 0 && named != format_->currentIndex())
        path_->setText(path_->text().section('.', 0, -2) + '.' + toQString(type.extension));
}

void TrajectoryDialog::followPath() {
    message_->setNote({});
    export_->setText("&Export");
    export_->setEnabled(!path_->text().isEmpty());
    mayReplace_.clear();
    if (const int named = typeOfName(path_->text()); named >= 0)
        format_->setCurrentIndex(named);
}

void TrajectoryDialog::browse() {
    QStringList filters;
    for (const TrajectoryFileType& type : trajectoryFileTypes())
        filters << toQString(type.name) + " (*." + toQString(type.extension) + ')';
    filters.move(format_->currentIndex(), 0);
    if (const auto path = askWhereToSave(this, windowTitle(), QFileInfo(path_->text()).baseName(), filters)) {
        path_->setText(QFile::decodeName(path->c_str()));
        mayReplace_ = path_->text(); // The file dialog has asked.
    }
}

void TrajectoryDialog::write() {
    QString name = path_->text();
    if (name.startsWith("~/"))
        name.replace(0, 1, QDir::homePath());
    if (QFileInfo(name).suffix().isEmpty() && !QFileInfo::exists(name))
        name += '.' + toQString(trajectoryFileTypes()[format_->currentIndex()].extension);
    if (QFileInfo(name).isFile() && std::exchange(mayReplace_, name) != name) {
        message_->setNote(QFileInfo(name).fileName() + " exists already.", Ink::Role::Warning);
        export_->setText("R&eplace");
        return;
    }
    message_->setNote({});
    Experiment experiment = experiment_;
    if (length_->currentIndex() == 1)
        experiment.end.reset();
    ReplayOptions options{.every = every_->value()};
    if (lane_->currentData().isValid())
        options.lane = lane_->currentData().toInt();
    job_.start(
        [experiment, options,
         path = QFile::encodeName(name).toStdString()](const Progress& progress) mutable {
            options.progress = progress;
            return writeTrajectory(experiment, path, options);
        },
        [this, name](const std::vector<LaneOutcome>& outcomes) {
            QString report = "Wrote " + name + '.';
            std::size_t stopped = 0;
            for (const LaneOutcome& outcome : outcomes)
                if (outcome.failure && ++stopped <= maxLanes)
                    report += ' ' + toQString(describeFailure(outcome.label, *outcome.failure)) + '.';
            if (stopped > maxLanes)
                report += QString(" So did %1 more runs.").arg(stopped - maxLanes);
            emit document_.notice(report);
            accept();
        });
}

void TrajectoryDialog::reject() {
    job_.cancel();
    QDialog::reject();
}

TrajectoryDialog* exportTrajectory(Document& document, QWidget* parent) {
    auto* dialog = new TrajectoryDialog(document, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

} // namespace oscilla::ui
