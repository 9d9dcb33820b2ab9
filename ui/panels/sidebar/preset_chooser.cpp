#include "ui/panels/sidebar/preset_chooser.h"

#include "core/io/experiment_file.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/column_scroller.h"
#include "ui/widgets/note_label.h"

namespace oscilla::ui {
namespace {

/// False where a preset's structural values are plainly not the setup's, which spares reading its model.
bool sharesStructure(const Model& model, const Preset& preset, const Setup& setup) {
    return std::ranges::all_of(preset.values, [&](const Assignment& assignment) {
        const auto index = indexOf(model.parameters, assignment.name);
        return !index || !model.parameters[*index].structural ||
               model.graph.constantValue(assignment.value).value_or(setup.parameters[*index]) ==
                   setup.parameters[*index];
    });
}

} // namespace

QString presetTitle(const Preset& preset) {
    const auto spaced = [](const std::string& text) {
        return toQString(text).replace('-', ' ').replace('_', ' ').replace(u'–', ' ');
    };
    QString words = spaced(preset.name);
    if (const qsizetype at = spaced(preset.description).indexOf(words, 0, Qt::CaseInsensitive); at >= 0)
        words = toQString(preset.description).mid(at, words.size());
    return words.left(1).toUpper() + words.mid(1);
}

static void startExperiment(Document& document, const Experiment& experiment, const QString& title) {
    document.restart(experiment.setup, "preset " + title,
                     [&document, charts = experiment.charts] { document.setCharts(charts); });
}

void startPreset(Document& document, const ModelPtr& model, const std::string& name) {
    startExperiment(document, loadPreset(model, name),
                    presetTitle(model->presets[*indexOf(model->presets, name)]));
}

PresetChooser::PresetChooser(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), box_(new ChoiceBox("preset", "Start anew from a preset")),
      note_(new NoteLabel) {
    note_->setObjectName("description");
    // The same room for every text, so that the sliders below stay in place. A longer one scrolls.
    auto* noteArea = new ColumnScroller;
    noteArea->setWidget(note_);
    const auto fitNote = [noteArea] {
        const int lines = Appearance::instance().isPresentation() ? 5 : 4;
        noteArea->setFixedHeight(lines * QFontMetrics(currentTheme().font).lineSpacing() + 2);
    };
    connect(&Appearance::instance(), &Appearance::changed, this, fitNote);
    fitNote();
    auto* row = hBox({labelFor(box_, "Preset"), {box_, 1}}, {.spacing = 8});
    setLayout(vBox({row, noteArea}, {.margins = noMargins, .spacing = 5}));
    connect(box_, &QComboBox::currentIndexChanged, this, &PresetChooser::choose);
}

void PresetChooser::setModel(ModelPtr model) {
    model_ = std::move(model);
    const QSignalBlocker quiet(box_);
    box_->clear();
    box_->addItem("Defaults");
    for (const Preset& preset : model_->presets) {
        box_->addItem(presetTitle(preset), toQString(preset.name));
        box_->setItemData(box_->count() - 1, RichText(preset.description).html(), Qt::ToolTipRole);
    }
    setups_.assign(box_->count(), std::nullopt);
    describe(0);
}

Experiment PresetChooser::experimentOf(int item) const {
    return item == 0 ? defaultExperiment(model_) : loadPreset(model_, model_->presets[item - 1].name);
}

void PresetChooser::choose(int item) {
    document_.attempt([&] {
        const Experiment experiment = experimentOf(item);
        setups_[item].emplace(experiment.setup).model = nullptr;
        describe(item);
        startExperiment(document_, experiment, box_->itemText(item));
    });
    refresh();
}

void PresetChooser::describe(int item) {
    described_ = item;
    const std::string own = item == 0 ? std::string() : model_->presets[item - 1].description;
    QString description = toQString(own.empty() ? model_->description : own).simplified();
    note_->setToolTip(own.empty() ? QString() : RichText(model_->description).html());
    note_->setNote(description.replace(" %", "\u00a0%")); // No line starts with the sign.
}

void PresetChooser::refresh() {
    Setup current = document_.setup();
    current.model = nullptr;
    const auto matches = [&](int item) {
        if (!setups_[item] && (item == 0 || sharesStructure(*model_, model_->presets[item - 1], current))) {
            try {
                setups_[item].emplace(experimentOf(item).setup).model = nullptr;
            } catch (const InputError&) {
                setups_[item].emplace(); // It matches nothing; choosing it says why.
            }
        }
        return setups_[item] == current;
    };
    int found = matches(described_) ? described_ : -1;
    for (int item = 0; found < 0 && item < box_->count(); ++item)
        if (matches(item))
            describe(found = item);
    const QSignalBlocker quiet(box_);
    box_->setPlaceholderText(box_->itemText(described_) + ", changed");
    box_->setCurrentIndex(found);
    box_->update();
}

} // namespace oscilla::ui
