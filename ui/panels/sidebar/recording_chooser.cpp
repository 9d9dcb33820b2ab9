#include "ui/panels/sidebar/recording_chooser.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/measured/file_samples.h"
#include "core/model/input_signals.h"
#include "ui/options/wording.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/section.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QToolButton>

#include <cmath>
#include <utility>

namespace oscilla::ui {

RecordingChooser::RecordingChooser(Document& document, std::size_t input, QWidget* parent)
    : QWidget(parent), document_(document), input_(input), source_(new QLineEdit),
      column_(new ChoiceBox("recordingColumn", "The column that drives this input")), note_(new NoteLabel),
      settings_(new Section("How the file is read")) {
    auto* file = new QToolButton;
    file->setText("File…");
    introduce(file, "recordingFile", "Choose the recording's file");
    introduce(source_, "recordingSource",
              "The file and how to read it, such as file=\"a.csv\", column=2, rate=50. Enter applies it.",
              "The recording's file and settings");
    note_->setObjectName("recordingNote");
    column_->setPlaceholderText("No file yet");

    auto* row = new QHBoxLayout;
    row->addWidget(column_, 1);
    row->addWidget(file);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(row);
    layout->addWidget(note_);
    layout->addWidget(settings_);
    settings_->add(source_);
    settings_->setOpen(false);

    connect(file, &QToolButton::clicked, this, &RecordingChooser::chooseFile);
    connect(source_, &QLineEdit::editingFinished, this, &RecordingChooser::takeSource);
    connect(column_, &QComboBox::activated, this, &RecordingChooser::takeColumn);
    connect(&reading_, &Job::failed, this, [this](const QString& message) {
        error_ = message;
        refresh();
    });
}

void RecordingChooser::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        this, "Choose a recording", {},
        "Recordings (*.csv *.tsv *.txt *.dat *.zip *.xlsx *.AT2 *.at2);;All files (*)");
    if (!path.isEmpty())
        openFile(path);
}

void RecordingChooser::openFile(const QString& path) {
    read({.kind = SignalKind::Recording, .source = {{"file", path.toStdString()}}});
}

void RecordingChooser::takeSource() {
    if (!source_->isModified() || input_ >= document_.setup().inputs.size())
        return;
    source_->setModified(false);
    try {
        const Signal typed = parseSignal("recording(" + source_->text().toStdString() + ")", {});
        if (typed.kind != SignalKind::Recording)
            throw InputError("a bracket closes nothing");
        Signal next = signal().kind == SignalKind::Recording &&
                              signalText(typed) == "recording(" + sourceText(typed) + ")"
                          ? signal()
                          : typed;
        next.source = typed.source;
        read(std::move(next));
    } catch (const InputError& error) {
        error_ = asSentence(toQString(error.what()));
        refresh();
    }
}

void RecordingChooser::takeColumn(int column) {
    Signal next = signal();
    next.source["column"] = std::to_string(column + 1);
    read(std::move(next));
}

void RecordingChooser::read(Signal next) {
    source_->setText(toQString(sourceText(next)));
    auto work = [next](const Progress& progress) mutable {
        next.samples = readSamples(next.source, progress);
        return next;
    };
    reading_.start(work, [this, model = document_.setup().model](const Signal& loaded) {
        error_.clear();
        if (model == document_.setup().model)
            drive(loaded);
        refresh();
    });
    error_.clear();
    note_->setNote("Reading…");
}

/// A recording's clock starts at zero, so in a run under way it might be over already.
void RecordingChooser::drive(const Signal& loaded) {
    const std::string name = document_.model().inputs[input_].name;
    Setup setup = document_.setup();
    if (document_.attempt([&] { applyTo(setup, SetSignal{name, loaded}); }))
        document_.restart(std::move(setup), "drive " + toQString(name) + " by a recording",
                          [&document = document_] { document.setModified(true); });
}

void RecordingChooser::refresh() {
    if (input_ >= document_.setup().inputs.size())
        return;
    const SamplesPtr samples = signal().kind == SignalKind::Recording ? signal().samples : nullptr;
    if (std::exchange(shown_, samples) != samples) {
        error_.clear();
        source_->setText(toQString(sourceText(signal())));
        column_->clear();
        // An experiment holds the one column alone.
        if (samples)
            for (const std::string& name :
                 samples->columns.empty() ? std::vector{samples->name} : samples->columns)
                column_->addItem(toQString(name));
    }
    column_->setEnabled(column_->count() > 1);
    column_->setCurrentIndex(samples ? column_->findText(toQString(samples->name)) : -1);
    if (!error_.isEmpty()) {
        settings_->setOpen(true); // The message may ask for a setting.
        note_->setNote(error_, Ink::Role::Danger);
    } else if (!samples) {
        note_->setNote("Choose a file, or drop one here.");
    } else {
        std::vector<std::string> sentences = signalNotices(document_.model(), input_, signal(), HUGE_VAL);
        const auto file = signal().source.find("file");
        const std::string name = file == signal().source.end()
                                     ? ""
                                     : std::filesystem::path(file->second).filename().string() + ": ";
        sentences.insert(sentences.begin(), name + std::to_string(samples->curve->x().size()) +
                                                " samples in " + roundedText(samples->curve->x().back()) +
                                                " s.");
        note_->setNote(toQString(joined(sentences, " ")));
    }
}

} // namespace oscilla::ui
