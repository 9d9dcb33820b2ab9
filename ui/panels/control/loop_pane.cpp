#include "ui/panels/control/loop_pane.h"

#include "core/base/number_text.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/ticks.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/result_table.h"

#include <QCheckBox>

namespace oscilla::ui {
namespace {

/// K and L with a row for each state, which is the way round that fits.
void showGains(ResultTable& table, const Model& model, const Controller& controller) {
    const Loop& loop = controller.loop;
    std::vector<TableColumn> columns{{"Gain", Qt::AlignLeft, "u = u0 - K (x - x0); L corrects the estimate"}};
    std::vector<TableRow> rows;
    const auto addEntry = [&](TableRow& row, double entry) {
        row.emplace_back(typesetNumber(entry, columns.size() > 3 ? 3 : 5),
                         Ink{entry == 0 ? Ink::Role::Muted : Ink::Role::Text}, toQString(exactText(entry)));
    };
    for (const std::string& input : namesAt(model.inputs, controller.actuators))
        columns.push_back({loop.feedsBackStates()
                               ? RichText::symbol("K") + " (to " + RichText::symbol(input) + ")"
                               : RichText::symbol(input)});
    if (const auto [kp, ki, kd, lag] = loop.pid; loop.feedback == Loop::Feedback::Pid)
        for (const auto& [name, value] :
             {std::pair("K_P", kp), std::pair("K_I", ki), std::pair("K_D", kd), std::pair("T_F", lag)})
            addEntry(rows.emplace_back(TableRow{RichText::symbol(name)}), value);
    for (std::size_t k = 0; k < loop.observer.gain.columns(); ++k)
        columns.push_back({RichText::symbol("L") + " (from " + RichText::symbol(loop.sensors[k]) + ")"});
    for (std::size_t i = 0; loop.feedsBackStates() && i < controller.gain.columns(); ++i) {
        const std::size_t n = model.states.size();
        TableRow& row = rows.emplace_back(TableRow{i < n ? RichText::symbol(model.states[i].name)
                                                         : "∫" + RichText::symbol(loop.integrals[i - n])});
        for (std::size_t k = 0; k < controller.gain.rows(); ++k)
            addEntry(row, controller.gain(k, i));
        for (std::size_t k = 0; i < n && k < loop.observer.gain.columns(); ++k)
            addEntry(row, loop.observer.gain(i, k));
        row.resize(columns.size());
    }
    if (loop.feedback == Loop::Feedback::None) {
        columns = {{"Input", Qt::AlignLeft}, {"Law", Qt::AlignLeft}};
        for (const auto& [input, law] : loop.laws)
            rows.push_back({RichText::symbol(input), {toQString(law).left(200), {}, toQString(law)}});
    }
    table.setColumns(std::move(columns));
    table.setRows(std::move(rows));
}

} // namespace

LoopPane::LoopPane(const QString& name, LoopView view)
    : choice_(new ChoiceBox(name, "What the " + name + " pane shows")),
      decibels_(namedButton<QCheckBox>(name + "Decibels", "dB", "Show the gain in decibels")),
      chart_(new ChartView),
      gains_(namedWidget<ResultTable>(name + "Gains", "The gains, with a row for each state")) {
    chart_->setObjectName(name + "Chart");
    choice_->addItems({"Inputs", "Following the reference", "Error of the estimate", "Gains",
                       "Bode: gain and sensitivity", "Bode: phase", "Nyquist", "Root locus", "Step response",
                       "Disturbance response"});
    choice_->setCurrentIndex(static_cast<int>(view));
    for (QWidget* part : std::initializer_list<QWidget*>{chart_, gains_})
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(vBox({hBox({{choice_, 1}, decibels_}), {chart_, 1}, {gains_, 1}},
                   {.margins = QMargins(0, 2, 2, 0), .spacing = 1}));
    arrange();
    connect(choice_, &QComboBox::currentIndexChanged, this, [this] {
        arrange();
        emit changed();
    });
    connect(decibels_, &QCheckBox::toggled, this, &LoopPane::changed);
}

void LoopPane::arrange() {
    gains_->setVisible(view() == LoopView::Gains);
    chart_->setVisible(view() != LoopView::Gains);
    decibels_->setVisible(view() == LoopView::LoopGain);
}

LoopView LoopPane::view() const {
    return static_cast<LoopView>(choice_->currentIndex());
}

void LoopPane::setView(LoopView view) {
    const QSignalBlocker quiet(this);
    choice_->setCurrentIndex(static_cast<int>(view));
}

bool LoopPane::inDecibels() const {
    return view() == LoopView::LoopGain && decibels_->isChecked();
}

void LoopPane::showFrame(const Frame& frame) {
    if (view() >= LoopView::Gains)
        return;
    Chart chart = chartKindNamed(std::array{"inputs", "tracking", "estimate-error"}[choice_->currentIndex()])
                      .make({frame.setup, &frame})
                      .front();
    if (view() == LoopView::EstimateError && !frame.setup.controller && hasObserver_ && chart.series.empty())
        chart.notice = "Close the loop to see the estimate.";
    chart_->setChart(std::move(chart));
}

void LoopPane::showStudy(const Setup& shown, const std::optional<Chart>& chart) {
    hasObserver_ = shown.controller && shown.controller->loop.observes();
    if (view() > LoopView::Gains)
        chart_->setChart(chart.value_or(Chart{.notice = "There is no loop to show."}));
    else if (view() == LoopView::Gains && shown.controller)
        showGains(*gains_, *shown.model, *shown.controller);
    else
        gains_->setRows({});
}

} // namespace oscilla::ui
