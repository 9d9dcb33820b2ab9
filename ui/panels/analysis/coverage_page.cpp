#include "ui/panels/analysis/coverage_page.h"

#include "core/analysis/linear/structure/controllability.h"
#include "core/linalg/matrix_parts.h"
#include "ui/panels/analysis/matrix_view.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/result_table.h"

#include <QGridLayout>
#include <QListWidget>

namespace oscilla::ui {
namespace {

constexpr std::size_t maxStatesWithPowers = 6;

void addTickBox(QListWidget& list, const Quantity& quantity, bool ticked) {
    auto* item = new QListWidgetItem(RichText::symbol(quantity.name).plain());
    item->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
    list.addItem(item);
}

std::vector<std::size_t> tickedRows(const QListWidget& list) {
    std::vector<std::size_t> rows = indexRange(0, list.count());
    std::erase_if(
        rows, [&](std::size_t row) { return list.item(static_cast<int>(row))->checkState() != Qt::Checked; });
    return rows;
}

std::vector<TableRow> coverageRows(std::span<const Complex> poles, Coverage reached, Coverage seen) {
    const auto verdict = [](Coverage& coverage, Complex pole) -> TableCell {
        const auto lost = std::ranges::find(coverage.lostPoles, pole);
        if (lost == coverage.lostPoles.end())
            return {"yes", {Ink::Role::Good}};
        coverage.lostPoles.erase(lost);
        return {"lost", {Ink::Role::Danger}};
    };
    std::vector<TableRow> rows;
    for (auto pole = poles.rbegin(); pole != poles.rend(); ++pole)
        if (pole->imag() >= 0)
            rows.push_back({withMinusSigns(poleText(*pole)), verdict(reached, *pole), verdict(seen, *pole)});
    return rows;
}

} // namespace

CoveragePage::CoveragePage(Document& document)
    : AnalysisPage(document, Needs::Point),
      actuators_(namedWidget<QListWidget>("actuators", "The inputs that may be used")),
      sensors_(namedWidget<QListWidget>("sensors", "The outputs and states that are measured")),
      modes_(namedWidget<ResultTable>("coveredModes",
                                      "Which modes the actuators can move and the sensors can see")),
      reached_(new NoteLabel), seen_(new NoteLabel),
      matrices_(
          namedWidget<MatrixView>("coverageMatrices", "The controllability and observability matrices")) {
    reached_->setObjectName("controllable");
    seen_->setObjectName("observable");
    modes_->setColumns({{"Mode", Qt::AlignLeft}, {"Controllable"}, {"Observable"}});
    auto* grid = new QGridLayout;
    grid->addWidget(new QLabel("Actuators"), 0, 0);
    grid->addWidget(new QLabel("Sensors"), 0, 1);
    grid->addWidget(actuators_, 1, 0);
    grid->addWidget(sensors_, 1, 1);
    grid->addWidget(modes_, 0, 2, 2, 1);
    for (const int column : {0, 1, 2})
        grid->setColumnStretch(column, column == 2 ? 7 : 2);
    grid->setRowStretch(1, 1);
    body().addLayout(grid, 1);
    body().addWidget(reached_);
    body().addWidget(seen_);
    body().addWidget(matrices_, 2);
    for (QListWidget* list : {actuators_, sensors_}) {
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(list, &QListWidget::itemChanged, this, &AnalysisPage::choicesChanged);
    }
}

void CoveragePage::showModel() {
    const Model& model = document().model();
    actuators_->clear();
    sensors_->clear();
    if (model.states.size() > maxAnalysedStates)
        return;
    for (const Input& input : model.inputs)
        addTickBox(*actuators_, input, !input.disturbance);
    for (const Quantity& target : responseTargets(model))
        addTickBox(*sensors_, target, sensors_->count() < std::ssize(model.outputs));
    matrices_->setVisible(model.states.size() <= maxStatesWithPowers);
}

AnalysisPage::Work CoveragePage::work() {
    return [this, actuators = tickedRows(*actuators_),
            sensors = tickedRows(*sensors_)](const PageInput& input) {
        const auto& [setup, whole, poles, verdict] = *input.analysis;
        const Linearisation linear = whole.alongTangent();
        const Matrix b = selectedColumns(linear.b, actuators);
        const Matrix targets = targetMatrix(*setup.model, whole);
        const Matrix c = selectedRows(whole.tangent ? targets * whole.tangent->basis : targets, sensors);
        const Coverage reached = controllabilityOf(linear.a, b, poles);
        const Coverage seen = observabilityOf(linear.a, c, poles);
        std::vector<LabelledMatrix> matrices;
        if (const auto states = namesAt(setup.model->states, whole.freeStates());
            states.size() <= maxStatesWithPowers)
            matrices = {{"[B, AB, …]", controllabilityMatrix(linear.a, b), states, {}},
                        {"[C; CA; …]", observabilityMatrix(linear.a, c), {}, states}};

        return [=, this, rows = coverageRows(poles, reached, seen), isFrozen = !verdict.polesDecide()] {
            const auto roleOf = [](const Coverage& coverage) {
                return coverage.lostPoles.empty() ? Ink::Role::Text : Ink::Role::Warning;
            };
            reached_->setNote(withMinusSigns(describeControllability(reached, isFrozen)), roleOf(reached));
            seen_->setNote(withMinusSigns(describeObservability(seen, isFrozen)), roleOf(seen));
            modes_->setRows(rows);
            matrices_->setMatrices(matrices);
        };
    };
}

} // namespace oscilla::ui
