#include "ui/panels/sweep/sweep_form.h"

#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/number_text.h"
#include "core/expr/parser.h"
#include "ui/document/document.h"
#include "ui/figure/sweep/branch_pictures.h"
#include "ui/figure/sweep/sweep_pictures.h"
#include "ui/panels/sweep/axis_editor.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/section.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListView>

#include <utility>

namespace oscilla::ui {
namespace {

/// A list of thousands could not be used; the command line takes any name.
constexpr std::size_t mostListedNames = 300;

/// The last choice of what to measure. No column has this name.
constexpr const char* anExpression = "=";

std::vector<std::string> listable(std::vector<std::string> names) {
    if (names.size() > mostListedNames) // Inputs and energies come last.
        names.erase(names.begin() + mostListedNames - 40, names.end() - 40);
    return names;
}

QWidget* sweepRow(std::initializer_list<QWidget*> parts) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget* part : parts)
        layout->addWidget(part, qobject_cast<QLabel*>(part) ? 0 : 1);
    row->setFocusProxy(*parts.begin());
    return row;
}

std::string chosenName(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

void chooseName(QComboBox* box, const std::string& name) {
    box->setCurrentIndex(std::max(0, box->findData(toQString(name))));
}

} // namespace

SweepForm::SweepForm(const Document& document, QWidget* parent)
    : QWidget(parent), document_(document), rows_(new QFormLayout), more_(new Section(tr("Start and times"))),
      moreRows_(new QFormLayout), picture_(new ChoiceBox("picture", tr("The kind of picture"))),
      axes_{new AxisEditor("across"), new AxisEditor("up")},
      measure_(new ChoiceBox("measure", tr("What to measure of each run"))),
      measured_(new ChoiceBox("measured", tr("The column to measure"))),
      expression_(
          sweepField("measured-expression", tr("The expression to measure, such as der(v) or x1 - x2"))),
      section_(new ChoiceBox("section", tr("When to sample the motion"))),
      watched_(new ChoiceBox("watched", tr("The column that peaks or crosses"))),
      event_(new ChoiceBox("event", tr("The event, impact, stick or slip"))),
      level_(sweepField("level", tr("The level that is crossed, going up"))),
      period_(sweepField("period",
                         tr("The period, as an expression of parameters; empty for that of the drive"))),
      shown_{new ChoiceBox("shown-across", tr("The column to draw across")),
             new ChoiceBox("shown-up", tr("The column to draw upward"))},
      origin_(new ChoiceBox("branch-origin", tr("What the first branch starts from, at the first value"))),
      depth_(
          new ChoiceBox("branch-depth", tr("How many generations of branches born on it are followed too"))),
      direction_(
          new ChoiceBox("direction", tr("Where each run starts: going on from a neighbour shows jumps"))),
      settle_(sweepField("settle", tr("The time from which a run is observed, in seconds"))),
      until_(sweepField("until", tr("The time at which a run ends, in seconds"))) {
    // Each list is in the order of its enumeration.
    picture_->addItems({tr("Resonance curve"), tr("Bifurcation diagram"), tr("Poincaré section"),
                        tr("Lyapunov exponent"), tr("Curve of a measure"), tr("Map of a measure"),
                        tr("Map of stability"), tr("Branches, stable and unstable")});
    origin_->addItems({tr("An equilibrium"), tr("A periodic motion")});
    for (int depth = 0; depth <= 5; ++depth)
        depth_->addItem(tr("depth %1").arg(depth));
    depth_->setCurrentIndex(static_cast<int>(BranchPlan().depth));
    for (const MeasureKind& kind : measureKinds())
        measure_->addItem(toQString(kind.name));
    section_->addItems(
        {tr("Once a period"), tr("At each peak"), tr("At each upward crossing"), tr("At an event")});
    direction_->addItems(
        {tr("From the initial state"), tr("Sweeping up"), tr("Sweeping down"), tr("Sweeping up and down")});
    period_->setPlaceholderText(tr("that of the drive"));
    buildRows();
    connectEdits();
}

void SweepForm::buildRows() {
    for (QFormLayout* rows : {rows_, moreRows_}) {
        rows->setSpacing(6);
        rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    }
    more_->setObjectName("start-and-times");
    more_->body().addLayout(moreRows_);
    more_->setOpen(false);
    setLayout(vBox({rows_, more_}, {.margins = noMargins, .spacing = 6}));
    measured_->setMinimumContentsLength(3);
    rows_->addRow(tr("Picture"), picture_);
    rows_->addRow(tr("Vary"), axes_[0]);
    rows_->addRow(tr("And"), axes_[1]);
    rows_->addRow(tr("Measure"), sweepRow({measure_, measured_}));
    rows_->addRow(tr("Of"), expression_);
    moreRows_->addRow(tr("Follow"), sweepRow({origin_, depth_}));
    qobject_cast<QBoxLayout*>(origin_->parentWidget()->layout())->setStretchFactor(origin_, 2);
    depth_->setMinimumContentsLength(5);
    rows_->addRow(tr("Sample"), section_);
    rows_->addRow(tr("Of"), sweepRow({watched_, event_, level_}));
    rows_->addRow(tr("Period"), period_);
    rows_->addRow(tr("Show"), sweepRow({shown_[0], shown_[1]}));
    moreRows_->addRow(tr("Start"), direction_);
    moreRows_->addRow(tr("Observe"), sweepRow({settle_, new QLabel(tr("to")), until_, new QLabel(tr("s"))}));
    for (QComboBox* box : shown_)
        box->setMinimumContentsLength(3);
}

void SweepForm::connectEdits() {
    connect(picture_, &QComboBox::activated, this, [this] {
        changePicture();
        emit edited();
    });
    for (AxisEditor* editor : axes_) {
        connect(editor, &AxisEditor::nameChosen, this, [this, editor] {
            suggestRange(*editor);
            emit edited();
        });
        connect(editor, &AxisEditor::rangeEdited, this, &SweepForm::edited);
    }
    for (QComboBox* box : {measure_, measured_, section_, watched_, event_, shown_[0], shown_[1], origin_,
                           depth_, direction_}) {
        connect(box, &QComboBox::activated, this, [this] {
            showRows();
            suggestDurations();
            emit edited();
        });
    }
    for (QLineEdit* field : {expression_, level_, period_, settle_, until_})
        connect(field, &QLineEdit::editingFinished, this, &SweepForm::edited);
    for (QLineEdit* field : {settle_, until_})
        connect(field, &QLineEdit::textEdited, this, [this] { timesAreTyped_ = true; });
}

void SweepForm::followSetup() {
    const Setup& setup = document_.setup();
    const bool sameModel = std::exchange(modelName_, setup.model->source.name) == setup.model->source.name;
    auto names = listable(sweepableNames(setup));
    std::erase_if(names,
                  [](const std::string& name) { return sweptNameIn(FrequencyUnit::chosen(), name) != name; });
    auto columns = listable(namesOf(sweepColumns(*setup.model)));
    if (sameModel && names == names_ && columns == columns_)
        return;
    names_ = std::move(names);
    columns_ = std::move(columns);
    followFrequencyUnit();

    const auto has = [](const auto& list, const std::string& name) {
        return name.empty() || name == anExpression || std::ranges::count(list, name);
    };
    const bool fits = sameModel && has(names_, axes_[0]->name()) && has(names_, axes_[1]->name()) &&
                      std::ranges::all_of(std::array{measured_, watched_, shown_[0], shown_[1]},
                                          [&](QComboBox* box) { return has(columns_, chosenName(box)); });
    if (!sameModel)
        picture_->setCurrentIndex(static_cast<int>(suggestPicture(setup)));
    if (fits)
        listNames();
    else
        suggest();
}

/// A range of frequencies stays the same range in the other unit.
void SweepForm::followFrequencyUnit() {
    const FrequencyUnit unit = FrequencyUnit::chosen();
    for (AxisEditor* editor : axes_) {
        const std::string name = sweptNameIn(unit, editor->name());
        if (name == editor->name() || std::ranges::count(names_, name) == 0)
            continue;
        try {
            SweepAxis axis = parseAxis(editor->text());
            axis.name = name;
            for (double* end : {&axis.from, &axis.to})
                *end = unit.fromOmega(FrequencyUnit{!unit.hertz}.toOmega(*end));
            editor->setNames(names_);
            editor->setAxis(axis);
        } catch (const InputError&) { // A range that can't be read gives way to a suggested one.
        }
    }
}

void SweepForm::listNames() {
    std::vector<std::string> names = names_;
    axes_[1]->setNames(names);
    if (picture() == SweepPicture::Poincare)
        names.insert(names.begin(), "");
    axes_[0]->setNames(names);
    for (QComboBox* box : {measured_, watched_, shown_[0], shown_[1]}) {
        const std::string chosen = chosenName(box);
        box->clear();
        for (const std::string& column : columns_)
            box->addItem(RichText::symbol(column).plain(), toQString(column));
        if (box == measured_)
            box->addItem(tr("Expression…"), anExpression);
        chooseName(box, chosen);
    }
    const QString event = event_->currentText();
    event_->clear();
    for (const Occurrence& occurrence : possibleOccurrences(document_.model()))
        event_->addItem(toQString(occurrenceName(document_.model(), occurrence)));
    event_->setCurrentText(event);
    qobject_cast<QListView*>(section_->view())
        ->setRowHidden(static_cast<int>(SweepSection::Kind::Event), event_->count() == 0);
}

void SweepForm::suggest() {
    listNames();
    showPlan(suggestPlanIn(FrequencyUnit::chosen(), document_.setup(), picture()));
    suggestOrigin();
    timesAreTyped_ = false;
    suggestDurations();
}

void SweepForm::suggestOrigin() {
    if (picture() == SweepPicture::Branches)
        origin_->setCurrentIndex(suggestsOrbit(document_.setup(), axes_[0]->name()) ? 1 : 0);
}

/// A range and times that were typed stay, if the new picture varies the same value.
void SweepForm::changePicture() {
    const std::string name = axes_[0]->name();
    const auto range = axes_[0]->typedRange();
    const auto times =
        timesAreTyped_ ? std::optional(std::pair(settle_->text(), until_->text())) : std::nullopt;
    suggest();
    if (name.empty() || axes_[0]->name() != name)
        return;
    if (range)
        axes_[0]->setTypedRange(*range);
    timesAreTyped_ = times.has_value();
    if (times) {
        settle_->setText(times->first);
        until_->setText(times->second);
    }
    suggestDurations();
}

void SweepForm::showBranches() {
    picture_->setCurrentIndex(static_cast<int>(SweepPicture::Branches));
    changePicture();
    emit edited();
}

void SweepForm::suggestRange(AxisEditor& editor) {
    const std::string name = editor.name();
    editor.setAxis(name.empty() ? SweepAxis() : suggestAxis(document_.setup(), name, editor.count(12)));
    suggestOrigin();
    suggestDurations();
}

void SweepForm::suggestDurations() {
    if (timesAreTyped_)
        return;
    try {
        settle_->setText("0");
        showTimes(suggestTimes(document_.setup(), plan(), picture() == SweepPicture::Branches));
    } catch (const InputError&) { // The tab meets the same fault, and tells of it.
    }
}

void SweepForm::showTimes(SweepTimes times) {
    if (timesAreTyped_)
        return;
    settle_->setText(toQString(roundedText(times.settle, 6)));
    until_->setText(toQString(roundedText(times.until, 6)));
}

void SweepForm::showPlan(const SweepPlan& plan) {
    const std::string& firstState = document_.model().states.front().name;
    for (std::size_t i = 0; i < axes_.size(); ++i)
        axes_[i]->setAxis(i < plan.axes.size() ? plan.axes[i] : SweepAxis());
    const Measure measure = plan.measures.empty() ? Measure() : plan.measures.front();
    measure_->setCurrentIndex(static_cast<int>(measure.kind));
    chooseName(measured_, measure.column.empty() ? firstState : measure.column);
    const SweepSection section = plan.section.value_or(SweepSection{.kept = {firstState}});
    section_->setCurrentIndex(static_cast<int>(section.kind));
    const bool isAtEvent = section.kind == SweepSection::Kind::Event;
    chooseName(watched_, section.column.empty() || isAtEvent ? firstState : section.column);
    if (isAtEvent)
        event_->setCurrentText(toQString(section.column));
    level_->setText(toQString(exactText(section.level)));
    period_->clear();
    chooseName(shown_[0], section.kept.front());
    chooseName(shown_[1], section.kept.back());
    direction_->setCurrentIndex(static_cast<int>(plan.direction));
    showRows();
}

void SweepForm::showRows() {
    const auto section = static_cast<SweepSection::Kind>(section_->currentIndex());
    const bool runs = hasSection() || !Measure{measureKinds()[measure_->currentIndex()].kind}.isOfStability();
    rows_->setRowVisible(axes_[1], axisCount() == 2);
    rows_->setRowVisible(measure_->parentWidget(), choosesMeasure());
    rows_->setRowVisible(expression_, choosesMeasure() &&
                                          measureKinds()[measure_->currentIndex()].takesColumn &&
                                          chosenName(measured_) == anExpression);
    expression_->setPlaceholderText(toQString(document_.model().states.front().name));
    moreRows_->setRowVisible(origin_->parentWidget(), picture() == SweepPicture::Branches);
    rows_->setRowVisible(section_, hasSection());
    rows_->setRowVisible(watched_->parentWidget(), hasSection() && section != SweepSection::Kind::Strobe);
    rows_->setRowVisible(period_, hasSection() && section == SweepSection::Kind::Strobe);
    rows_->setRowVisible(shown_[0]->parentWidget(), hasSection());
    moreRows_->setRowVisible(direction_, runs && picture() != SweepPicture::Poincare);
    moreRows_->setRowVisible(settle_->parentWidget(), runs);
    more_->setVisible(runs || picture() == SweepPicture::Branches);
    measured_->setVisible(measureKinds()[measure_->currentIndex()].takesColumn);
    watched_->setVisible(section != SweepSection::Kind::Event);
    event_->setVisible(section == SweepSection::Kind::Event);
    level_->setVisible(section == SweepSection::Kind::Crossing);
    shown_[0]->setVisible(picture() == SweepPicture::Poincare);
}

SweepPicture SweepForm::picture() const {
    return static_cast<SweepPicture>(picture_->currentIndex());
}

std::size_t SweepForm::axisCount() const {
    return picture() == SweepPicture::Map || picture() == SweepPicture::StabilityMap ? 2 : 1;
}

bool SweepForm::hasSection() const {
    return picture() == SweepPicture::Bifurcation || picture() == SweepPicture::Poincare;
}

bool SweepForm::choosesMeasure() const {
    return !hasSection() && picture() != SweepPicture::Lyapunov && picture() != SweepPicture::StabilityMap;
}

std::string SweepForm::measuredText() const {
    if (chosenName(measured_) != anExpression)
        return chosenName(measured_);
    const QString typed = expression_->text().trimmed();
    return (typed.isEmpty() ? expression_->placeholderText() : typed).toStdString();
}

std::string SweepForm::sectionText() const {
    switch (static_cast<SweepSection::Kind>(section_->currentIndex())) {
    case SweepSection::Kind::Peak: return "peak:" + chosenName(watched_);
    case SweepSection::Kind::Crossing: return chosenName(watched_) + "=" + level_->text().toStdString();
    case SweepSection::Kind::Event: return "event:" + event_->currentText().toStdString();
    case SweepSection::Kind::Strobe: break;
    }
    return period_->text().trimmed().isEmpty() ? "strobe" : "strobe:" + period_->text().toStdString();
}

SweepPlan SweepForm::plan() const {
    SweepPlan plan;
    if (hasSection()) {
        plan.section = parseSection(sectionText());
        for (const QComboBox* box : std::span(shown_).last(picture() == SweepPicture::Poincare ? 2 : 1))
            plan.section->kept.push_back(chosenName(box));
    }
    for (const AxisEditor* editor : std::span(axes_).first(axisCount()))
        if (!editor->name().empty())
            plan.axes.push_back(parseAxis(editor->text()));
    if (const MeasureKind& kind = measureKinds()[measure_->currentIndex()]; !hasSection())
        plan.measures = {{kind.kind, kind.takesColumn ? measuredText() : ""}};
    if (plan.needsRuns()) {
        plan.settle = parseConstant(settle_->text().toStdString(), {});
        plan.direction = static_cast<Direction>(direction_->currentIndex());
    }
    return plan;
}

std::optional<BranchPlan> SweepForm::branchPlan() const {
    if (picture() != SweepPicture::Branches)
        return std::nullopt;
    return picturedPlan(
        {.orbit = origin_->currentIndex() == 1, .depth = static_cast<std::size_t>(depth_->currentIndex())},
        plan());
}

double SweepForm::until() const {
    const double until = parseConstant(until_->text().toStdString(), {});
    if (until <= 0)
        throw InputError("a run must end later than 0");
    return until;
}

} // namespace oscilla::ui
