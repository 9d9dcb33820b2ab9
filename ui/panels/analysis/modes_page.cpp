#include "ui/panels/analysis/modes_page.h"

#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"
#include "ui/charts/chart_view.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/analysis/pole_charts.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/result_table.h"
#include "ui/widgets/value_slider.h"

#include <QGridLayout>

#include <numbers>

namespace oscilla::ui {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

TableRow modeRow(const LinearAnalysis& analysis, const Mode& mode, std::size_t number, FrequencyUnit unit) {
    const Model& model = analysis.model();
    RichText shape;
    for (const auto& [state, entry] : shapeTexts(mode, shapeStates(model)))
        shape = shape + (shape.isEmpty() ? "" : ",  ") + RichText::symbol(model.states[state].name) + " = " +
                withMinusSigns(entry);
    const bool grows = mode.pole.real() > 0 || (mode.pole.real() == 0 && mode.growthPower > 0);
    const Ink ink{grows && analysis.verdict.polesDecide() ? Ink::Role::Danger : Ink::Role::Text};
    return {std::to_string(number),
            {withMinusSigns(poleText(mode.pole, 3)), ink, toQString(poleText(mode.pole, 10))},
            roundedText(unit.fromOmega(mode.naturalFrequency())),
            {mode.pole == 0.0 ? "–" : withMinusSigns(roundedText(mode.dampingRatio(), 3)), ink},
            {shape, {}, shape.plain()}};
}

/// What the table of modes does not tell.
std::string modesNote(const LinearAnalysis& analysis, const ModalBasis& basis) {
    const StabilityVerdict& verdict = analysis.verdict;
    if (verdict.floquet)
        return "Floquet multipliers " + multipliersText(*verdict.floquet) + ": " +
               std::string(nameOf(verdict.stability)) +
               ". The modes below are frozen in time, and don't decide.";
    if (!verdict.polesDecide())
        return "The modes below are frozen in time, and don't decide stability.";
    const std::vector<Eigenspace>& defects = verdict.defects.empty() ? basis.defects() : verdict.defects;
    return defects.empty() ? "" : defectText(std::ranges::max(defects, {}, &Eigenspace::growthPower));
}

Chart energyShareBars(const ModalView& view, std::span<const double> state) {
    constexpr std::size_t maxBars = 8;
    Chart chart{"mode-shares",
                view.energy ? "Share of the energy" : "Share of the motion",
                {"Mode"},
                {"Share", "%", false, Range{0, 110}}};
    if (!view.basis.isComplete()) {
        chart.notice = "Two modes have merged, so the motion can't be split among them.";
        return chart;
    }
    const std::vector<double> shares = view.sharesOf(state);
    std::vector<std::size_t> shown = indexRange(0, shares.size());
    std::ranges::stable_sort(shown, std::greater(),
                             [&](std::size_t k) { return std::round(1000 * shares[k]); });
    shown.resize(std::min(shown.size(), maxBars));
    std::ranges::sort(shown);
    for (const std::size_t k : shown)
        chart.bars.push_back({std::to_string(k + 1), std::round(1000 * shares[k]) / 10, {Ink::Role::Accent}});
    return chart;
}

} // namespace

ModesPage::ModesPage(Document& document)
    : AnalysisPage(document, Needs::Channel), note_(new NoteLabel),
      table_(namedWidget<ResultTable>("modes",
                                      "The modes. Click one, or press Enter, to start the scene in it")),
      mixed_(new ChoiceBox("mixedMode", "The mode whose amplitude and phase the sliders set")),
      amplitude_(new ValueSlider({"modeAmplitude", "Amplitude", "This mode's amplitude at the start"})),
      phase_(new ValueSlider({"modePhase", "Phase", "This mode's phase at the start", "°", -180, 180})),
      shown_(new ChoiceBox("modeChart", "What the second chart shows")), map_(new ChartView),
      shares_(new ChartView) {
    map_->setObjectName("poleZeroMap");
    shares_->setObjectName("modeShares");
    shown_->addItems({"Energy shares", "Mode shapes"});
    shown_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    header().addStretch();
    header().addWidget(shown_);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    note_->setObjectName("modesNote");
    auto* charts = new QHBoxLayout;
    charts->setSpacing(1);
    charts->addWidget(map_, 1);
    charts->addWidget(shares_, 1);
    auto* mix = new QGridLayout;
    mix->addWidget(mixed_, 0, 0);
    mix->addWidget(amplitude_, 0, 1);
    mix->addWidget(phase_, 1, 1);
    mix->setColumnStretch(1, 1);
    mix->setVerticalSpacing(0);
    body().addLayout(charts, 2);
    body().addWidget(note_);
    body().addWidget(table_, 1);
    body().addLayout(mix);

    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated})
        connect(table_, signal, this, [this](const QModelIndex& index) { startInMode(index.row()); });
    connect(map_, &ChartView::clicked, this, &ModesPage::startInNearestMode);
    connect(mixed_, &QComboBox::activated, this, &ModesPage::showMix);
    connect(shown_, &QComboBox::currentIndexChanged, this, &ModesPage::showFrame);
    for (ValueSlider* slider : {amplitude_, phase_})
        connect(slider, &ValueSlider::edited, this, &ModesPage::startWithEditedMix);
    amplitude_->joinGestures(document);
    phase_->joinGestures(document);
}

AnalysisPage::Work ModesPage::work() {
    return [this](const PageInput& input) {
        const auto view = std::make_shared<const ModalView>(*input.analysis);
        const FrequencyUnit unit = FrequencyUnit::chosen();
        const LinearAnalysis& found = *input.analysis;
        const Chart map =
            withAnalysisRemarks(found.verdict.floquet ? floquetChart(*found.verdict.floquet)
                                                      : poleZeroChart(found, input.channel, unit),
                                found);
        return [this, analysis = input.analysis, view, map, unit] {
            unit_ = unit;
            analysis_ = analysis;
            view_ = view;
            map_->setChart(map);
            showModes();
        };
    };
}

CommandLine ModesPage::commandLine() const {
    const bool isPeriodic = analysis_ && analysis_->verdict.floquet;
    return CommandLine::plot(std::string(isPeriodic ? "floquet" : "poles") + ",modes,modal-energy",
                             "modes.png");
}

void ModesPage::showModes() {
    note_->setNote(withMinusSigns(modesNote(*analysis_, view_->basis)), Ink::Role::Text);
    table_->setColumns({{"Mode", Qt::AlignLeft},
                        {"Pole"},
                        {unit_.name(), Qt::AlignRight, "The natural frequency"},
                        {RichText::symbol("zeta"), Qt::AlignRight, "The damping ratio"},
                        {"Shape", Qt::AlignLeft}});
    std::vector<TableRow> rows;
    for (const Mode& mode : view_->basis.modes())
        rows.push_back(modeRow(*analysis_, mode, rows.size() + 1, unit_));
    while (mixed_->count() > std::ssize(rows))
        mixed_->removeItem(mixed_->count() - 1);
    while (mixed_->count() < std::ssize(rows))
        mixed_->addItem(QString("Mode %1").arg(mixed_->count() + 1));
    table_->setRows(std::move(rows));
    showMix();
    showFrame();
}

void ModesPage::showMix() {
    const bool usable = view_ && view_->model == document().setup().model && view_->basis.isComplete();
    amplitude_->setEnabled(usable);
    phase_->setEnabled(usable);
    if (!usable)
        return;
    const State& leading = view_->model->states[view_->basis.modes()[mixed_->currentIndex()].leadingState];
    const Complex coordinate = view_->coordinatesOf(initialState(document().setup()))[mixed_->currentIndex()];
    const double size = visibleSize(leading);
    amplitude_->setSpec(
        {"modeAmplitude", "Amplitude", "This mode's amplitude at the start", leading.unit, 0, 4 * size});
    // A mode that is absent has no phase, so the slider keeps its own.
    const bool present = std::abs(coordinate) > 1e-10 * size;
    amplitude_->setValue(present ? std::round(1e10 * std::abs(coordinate)) / 1e10 : 0);
    if (present)
        phase_->setValue(std::round(1e6 * std::arg(coordinate) / radiansPerDegree) / 1e6);
}

void ModesPage::showFrame() {
    const FramePtr& frame = document().frame();
    if (view_ && view_->model == frame->setup.model)
        shares_->setChart(withAnalysisRemarks(shown_->currentIndex() == 0
                                                  ? energyShareBars(*view_, frame->lanes.front().state)
                                                  : modeShapeChart(*view_),
                                              *analysis_));
}

void ModesPage::startInMode(int index) {
    if (!view_)
        return;
    std::vector<Complex> coordinates(view_->basis.modes().size());
    coordinates[index] = visibleSize(view_->model->states[view_->basis.modes()[index].leadingState]);
    mixed_->setCurrentIndex(index);
    table_->selectRow(index);
    startWith(coordinates, QString("start in mode %1").arg(index + 1));
    document().setPlaying(true);
}

void ModesPage::startInNearestMode(QPointF pole) {
    if (!view_ || analysis_->verdict.floquet)
        return;
    const auto pixelsTo = [&](const Mode& mode) {
        return (map_->pixelOf(
                    {mode.pole.real(), std::copysign(unit_.fromOmega(mode.pole.imag()), pole.y())}) -
                map_->pixelOf(pole))
            .manhattanLength();
    };
    const std::vector<Mode>& modes = view_->basis.modes();
    if (const auto nearest = std::ranges::min_element(modes, {}, pixelsTo); pixelsTo(*nearest) < 20)
        startInMode(static_cast<int>(nearest - modes.begin()));
}

void ModesPage::startWithEditedMix() {
    if (!view_)
        return;
    std::vector<Complex> coordinates = view_->coordinatesOf(initialState(document().setup()));
    coordinates[mixed_->currentIndex()] =
        amplitude_->value() * std::polar(1.0, phase_->value() * radiansPerDegree);
    startWith(coordinates, "mix the modes");
}

void ModesPage::startWith(std::span<const Complex> coordinates, const QString& action) {
    document().restart(startingNear(document().setup(), analysis_->linear.point, view_->stateOf(coordinates)),
                       action);
}

} // namespace oscilla::ui
