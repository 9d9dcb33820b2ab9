#include "ui/panels/analysis/response_pages.h"

#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"
#include "ui/charts/chart_view.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/analysis/mode_charts.h"
#include "ui/options/frequency_unit.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/value_slider.h"

#include <QBoxLayout>

#include <numbers>

namespace oscilla::ui {
namespace {

ChartView* addChartView(QBoxLayout& layout, const QString& name) {
    auto* view = new ChartView;
    view->setObjectName(name);
    layout.addWidget(view, 1);
    return view;
}

NamedResponse chosenResponse(const PageInput& input) {
    requireInputs(*input.setup.model);
    return {*input.analysis, input.channel};
}

/// Where the steady response to amplitude × sin(ω t) is at t = 0, so that no transient hides it. At a sharp
/// resonance that lies far out of sight, and the swing is left to build up from the point.
std::vector<double> steadyStart(const LinearAnalysis& analysis, std::size_t input, double omega,
                                double amplitude) {
    const Linearisation& linear = analysis.linear;
    std::vector<double> state = linear.point.states;
    auto phasors = harmonicState(linear.a, columnOf(linear.b, input), omega);
    if (!phasors)
        return state;
    for (std::size_t order = 0; order < linear.shifts.size(); ++order)
        for (std::size_t i = 0; i < state.size(); ++i)
            (*phasors)[i] +=
                linear.shifts[order](i, input) * std::pow(Complex(0, omega), static_cast<int>(order));
    for (const std::size_t i : shapeStates(analysis.model()))
        if (!(std::abs(amplitude * (*phasors)[i]) < 10 * visibleSize(analysis.model().states[i])))
            return state;
    for (std::size_t i = 0; i < state.size(); ++i)
        state[i] += amplitude * (*phasors)[i].imag();
    return state;
}

QString stepMeasuresText(const std::optional<StepMeasures>& measures) {
    if (!measures)
        return "This response does not settle, so it has no rise time, overshoot or settling time.";
    const auto part = [](const char* name, std::optional<double> value, const char* unit) {
        return value ? name + withMinusSigns(roundedText(*value)) + unit : QString();
    };
    return part("Final value ", measures->finalValue, "") + part(",  rise time ", measures->riseTime, " s") +
           part(",  overshoot ", measures->overshoot, " %") +
           part(",  settling time ", measures->settlingTime, " s");
}

} // namespace

BodePage::BodePage(Document& document)
    : AnalysisPage(document, Needs::Channel),
      views_{addChartView(body(), "bodeGain"), addChartView(body(), "bodePhase")},
      frequency_(new ValueSlider({"driveFrequency", "Drive at", "The frequency of the drive"})),
      amplitude_(new ValueSlider({"driveAmplitude", "Amplitude", "The amplitude of the drive"})),
      note_(new NoteLabel) {
    note_->setObjectName("driveNote");
    note_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    header().addWidget(note_, 1);
    body().setSpacing(1);
    views_[0]->linkAcross(*views_[1]);
    for (ChartView* view : views_)
        connect(view, &ChartView::clicked, this, &BodePage::driveAtClick);
    for (ValueSlider* slider : {frequency_, amplitude_}) {
        body().addWidget(slider);
        slider->joinGestures(document);
        connect(slider, &ValueSlider::edited, this, &BodePage::drive);
    }
}

AnalysisPage::Work BodePage::work() {
    return [this, pins = document().pins()](const PageInput& input) {
        const NamedResponse response = chosenResponse(input);
        const FrequencyUnit unit = FrequencyUnit::chosen();
        std::vector<Chart> charts = bodeCharts(*input.analysis, response, unit, pins, input.point);
        for (Chart& chart : charts)
            chart = withAnalysisRemarks(std::move(chart), *input.analysis);
        return [this, response, charts, unit, analysis = input.analysis, channel = input.channel] {
            unit_ = unit;
            if (!analysis_ || channel.input != channel_.input) {
                const double size = visibleSize(response.input);
                amplitude_->setSpec({"driveAmplitude", "Amplitude", "The amplitude of the drive",
                                     response.input.unit, 0, 4 * size, size / 2});
                amplitude_->setValue(size / 2);
            }
            analysis_ = analysis;
            channel_ = channel;
            showResponse(response, charts);
        };
    };
}

void BodePage::showResponse(const NamedResponse& response, std::vector<Chart> charts) {
    if (analysis_->setup.model != document().setup().model)
        return;
    const Range range = *charts[0].x.range;
    const double middle = std::sqrt(range.min * range.max);
    frequency_->setSpec({"driveFrequency", "Drive at", "The frequency of the drive", unit_.name(), range.min,
                         range.max, middle, true});
    const Signal& signal = document().setup().inputs[channel_.input];
    if (signal.kind == SignalKind::Sine) {
        const FrequencyPoint point = response.transfer.at(2 * std::numbers::pi * signal.frequency);
        frequency_->setValue(unit_.fromOmega(point.omega));
        amplitude_->setValue(signal.amplitude);
        note_->setNote(withMinusSigns("Driven: gain " + roundedText(point.gain) + ", phase " +
                                      roundedText(point.phase) + "°"),
                       Ink::Role::Text);
        for (Chart& chart : charts)
            chart.marks.push_back({.x = unit_.fromOmega(point.omega), .ink = {Ink::Role::Warning}});
    } else {
        frequency_->setValue(middle);
        note_->setNote("Click a frequency to drive the scene.");
    }
    for (std::size_t i = 0; i < views_.size(); ++i)
        views_[i]->setChart(std::move(charts[i]));
}

void BodePage::driveAtClick(QPointF value) {
    const ChartView& gain = *views_[0];
    double frequency = value.x();
    double reach = 0.6 * fontMetrics().height();
    for (const Mark& peak : gain.chart().marks) {
        const double distance = std::abs(gain.pixelOf({*peak.x, 1}).x() - gain.pixelOf({value.x(), 1}).x());
        if ((peak.y || !peak.label.isEmpty()) && distance < reach)
            std::tie(frequency, reach) = std::pair(*peak.x, distance);
    }
    frequency_->setValue(frequency);
    drive();
    document().setPlaying(true);
}

void BodePage::drive() {
    if (!analysis_)
        return;
    const OperatingPoint& point = analysis_->linear.point;
    const double omega = unit_.toOmega(frequency_->value());
    Setup setup = startingNear(document().setup(), point,
                               steadyStart(*analysis_, channel_.input, omega, amplitude_->value()));
    setup.inputs[channel_.input] = {.kind = SignalKind::Sine,
                                    .amplitude = amplitude_->value(),
                                    .offset = point.inputs[channel_.input],
                                    .frequency =
                                        unit_.hertz ? frequency_->value() : omega / (2 * std::numbers::pi)};
    document().restart(std::move(setup), "drive at " + toQString(unit_.text(omega)));
}

StepPage::StepPage(Document& document)
    : AnalysisPage(document, Needs::Channel), measures_(new NoteLabel),
      step_(addChartView(body(), "stepResponse")), impulse_(addChartView(body(), "impulseResponse")) {
    measures_->setObjectName("stepMeasures");
    measures_->setToolTip(
        "The rise is from 10 % to 90 % of the final value, and settling is to within 2 % of it");
    measures_->setMargin(4);
    header().addStretch();
    body().setSpacing(1);
    body().insertWidget(1, measures_);
}

AnalysisPage::Work StepPage::work() {
    return [this](const PageInput& input) {
        const NamedResponse response = chosenResponse(input);
        const TimeResponse samples = timeResponseOf(response.transfer, input.progress);
        return [this, step = withAnalysisRemarks(stepChart(response, samples), *input.analysis),
                impulse = withAnalysisRemarks(impulseChart(response, samples), *input.analysis),
                measures = samples.measures] {
            step_->setChart(step);
            impulse_->setChart(impulse);
            measures_->setNote(stepMeasuresText(measures), Ink::Role::Text);
        };
    };
}

SpectrumPage::SpectrumPage(Document& document)
    : AnalysisPage(document, Needs::Setup), view_(addChartView(body(), "spectrum")),
      spectrum_(document, [this](Chart chart) {
          for (const Mark& mode : modeMarks_)
              chart.marks.push_back({.x = FrequencyUnit::chosen().fromOmega(*mode.x)});
          view_->setChart(std::move(chart));
      }) {
    body().addWidget(new NoteLabel("Vertical lines are the frequencies of the linearisation's modes. Peaks "
                                   "sharpen as the run goes on."));
}

AnalysisPage::Work SpectrumPage::work() {
    return [this](const PageInput& input) {
        constexpr std::size_t maxMarkedModes = 12;
        std::vector<Mark> marks;
        for (const Complex pole : input.analysis ? input.analysis->poles : std::vector<Complex>())
            if (pole.imag() > 0)
                marks.push_back({.x = pole.imag()});
        std::ranges::sort(marks, {}, &Mark::x);
        marks.resize(std::min(marks.size(), maxMarkedModes));
        return [this, marks] {
            modeMarks_ = marks;
            showFrame();
        };
    };
}

void SpectrumPage::showFrame() {
    spectrum_.request();
}

} // namespace oscilla::ui
