#include "ui/panels/analysis/point_panel.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "ui/options/controller_options.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/note_label.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace oscilla::ui {
namespace {

QString equilibriumItem(const Model& model, const JudgedEquilibrium& equilibrium) {
    QStringList parts;
    for (std::size_t i = 0; i < model.states.size() && parts.size() < 6; ++i)
        if (const double value = equilibrium.point.states[i]; value != 0)
            parts << RichText::symbol(model.states[i].name).plain() + " = " +
                         withMinusSigns(roundedText(value));
    return (parts.isEmpty() ? "Origin" : parts.join(", ")) + ": " + toQString(equilibrium.verdict.kind);
}

} // namespace

PointPanel::PointPanel(Document& document)
    : document_(document),
      list_(new ChoiceBox("equilibria", "The equilibria that Newton's method finds, with their stability")),
      field_(namedWidget<QLineEdit>(
          "point", "The point to linearise at, such as theta=pi/3, u=1. States and inputs not named are 0")),
      hold_(
          namedButton("holdPose", "Hold the pose", "Find the inputs that make these states an equilibrium")),
      go_(namedButton("goToPoint", "Start here", "Start the scene at this point, with its inputs")),
      ghost_(namedButton<QCheckBox>("ghost", "Run the linearisation as a ghost",
                                    "See where the linearisation stops being true")),
      note_(new NoteLabel) {
    auto* current = namedButton("takeState", "Current state", "Linearise where the motion is now");
    note_->setObjectName("pointNote");
    field_->setPlaceholderText("All states and inputs 0");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {current, hold_, go_})
        buttons->addWidget(button);
    auto* form = new QFormLayout(this);
    form->addRow("Equilibria", list_);
    form->addRow("Linearise at", field_);
    form->addRow(buttons);
    form->addRow(ghost_);
    form->addRow(note_);

    using Kind = PointChoice::Kind;
    connect(list_, &QComboBox::activated, this,
            [this](int row) { choose(Kind::Equilibrium, equilibria_[row].point); });
    connect(field_, &QLineEdit::editingFinished, this, &PointPanel::takeTypedPoint);
    connect(current, &QPushButton::clicked, this, [this] {
        const LaneFrame& lane = document_.frame()->lanes.front();
        choose(
            Kind::Fixed,
            {lane.state, {lane.inputs.begin(), lane.inputs.begin() + std::ssize(document_.model().inputs)}});
    });
    connect(hold_, &QPushButton::clicked, this, [this] {
        OperatingPoint pose = analysis_->linear.point;
        for (const StatePair& pair : analysis_->model().pairs)
            pose.states[pair.velocity] = 0;
        choose(Kind::Held, pose);
    });
    connect(go_, &QPushButton::clicked, this, [this] {
        const OperatingPoint point = analysis_->linear.point;
        document_.restart(startingNear(document_.setup(), point, point.states), "start at the point");
    });
    connect(ghost_, &QCheckBox::clicked, this, [this](bool shown) {
        document_.apply(
            SetLinearisation{shown && analysis_ ? std::optional(analysis_->linear.point) : std::nullopt});
        showSetup();
    });
}

Arguments PointPanel::options() const {
    if (choice_.kind == PointChoice::Kind::Default)
        return {};
    return optionsFor(analysis_ ? analysis_->linear.point : choice_.point, document_.model());
}

void PointPanel::choose(PointChoice::Kind kind, OperatingPoint point) {
    choice_ = {kind, std::move(point)};
    ghostMustFollow_ = true;
    field_->setModified(false);
    emit choiceChanged();
}

void PointPanel::keepPoint() {
    if (analysis_)
        choice_ = {PointChoice::Kind::Equilibrium, analysis_->linear.point};
}

void PointPanel::takeTypedPoint() {
    if (!field_->isModified())
        return;
    try {
        choose(PointChoice::Kind::Fixed,
               parsePoint(document_.setup(), std::array{field_->text().toStdString()}, {}));
    } catch (const InputError& error) {
        note_->setNote(asSentence(error.what()), Ink::Role::Danger);
    }
}

void PointPanel::showModel() {
    choice_ = {};
    shownPoint_.reset();
    field_->clear();
    showEquilibria(document_.model(), {});
    list_->setPlaceholderText(
        document_.model().states.size() > maxAnalysedStates ? "Too many states to search" : "Searching…");
    showAnalysis(nullptr, {});
}

void PointPanel::showSetup() {
    ghost_->setChecked(document_.setup().linearisation.has_value());
}

void PointPanel::showAnalysis(AnalysisPtr analysis, const QString& problem) {
    analysis_ = std::move(analysis);
    go_->setEnabled(analysis_ != nullptr);
    hold_->setEnabled(analysis_ && !analysis_->linear.isEquilibrium() &&
                      !actuatorsOf(analysis_->model()).empty());
    markChosenEquilibrium();
    if (!analysis_)
        return note_->setNote(asSentence(problem), Ink::Role::Warning);

    const Model& model = analysis_->model();
    const Linearisation& linear = analysis_->linear;
    if (!field_->isModified()) {
        field_->setText(toQString(joined(pointAssignments(model, linear.point, 9))));
        field_->setCursorPosition(0);
    }
    const StabilityVerdict& verdict = analysis_->verdict;
    std::vector<std::string> sentences{linear.isEquilibrium() ? "An equilibrium: " + verdict.kind + "."
                                                              : equilibriumNotice(model, linear)};
    if (const std::string notice = variationNotice(verdict); !notice.empty())
        sentences.push_back(notice);
    if (const std::string notice = reactionNotice(model, linear); !notice.empty())
        sentences.push_back(notice);
    if (analysis_->setup.controller)
        sentences.emplace_back("These pages show the open loop.");
    const bool isPlain =
        linear.isEquilibrium() && verdict.stability != Stability::Undecided && verdict.heldInputs.empty();
    note_->setNote(toQString(joined(sentences, " ")), isPlain ? Ink::Role::Muted : Ink::Role::Warning);
    if (&model == &document_.model())
        moveGhostTo(linear.point);
}

/// The ghost follows a choice, and a point that a slider has moved. It does not follow a move through the
/// run's past or the undo history, where an edit would discard what comes after.
void PointPanel::moveGhostTo(const OperatingPoint& point) {
    const std::optional<OperatingPoint> before = std::exchange(shownPoint_, point);
    const bool chosen = std::exchange(ghostMustFollow_, false);
    const Frame& frame = *document_.frame();
    const bool atPresent = document_.redoText().isEmpty() && frame.time >= frame.furthestTime;
    const auto& ghost = document_.setup().linearisation;
    if (ghost && *ghost != point && (chosen || (atPresent && before && *before != point)))
        document_.apply(SetLinearisation{point});
}

void PointPanel::showEquilibria(const Model& model, std::vector<JudgedEquilibrium> equilibria) {
    equilibria_ = std::move(equilibria);
    list_->clear();
    for (const JudgedEquilibrium& equilibrium : equilibria_)
        list_->addItem(equilibriumItem(model, equilibrium));
    list_->setPlaceholderText(equilibria_.empty() ? "None found"
                                                  : QString("Choose from %1").arg(equilibria_.size()));
    markChosenEquilibrium();
}

void PointPanel::markChosenEquilibrium() {
    const auto chosen = std::ranges::find_if(equilibria_, [&](const JudgedEquilibrium& equilibrium) {
        const std::vector<double>& states = equilibrium.point.states;
        return analysis_ &&
               lengthOf((columnMatrix(states) - columnMatrix(analysis_->linear.point.states)).values()) <=
                   1e-6 * lengthOf(states);
    });
    list_->setCurrentIndex(chosen == equilibria_.end() ? -1 : static_cast<int>(chosen - equilibria_.begin()));
}

} // namespace oscilla::ui
