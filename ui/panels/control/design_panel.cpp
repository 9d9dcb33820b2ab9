#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/poles/modes.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/section.h"
#include "ui/widgets/value_slider.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace oscilla::ui {
namespace {

constexpr std::size_t maxSlidersInSection = 16;

} // namespace

DesignPanel::DesignPanel(Document& document) : document_(document) {}

void DesignPanel::rebuild() {
    const Model& model = document_.model();
    request_ = lqrRequestOf(document_.setup());
    setPoint_ = request_.setPoint.value_or(zeroPoint(model));
    movedState_.reset();
    refreshers_.clear();
    auto* contents = new QWidget;
    contents->setLayout(vBox({weightSection("Q", &LqrRequest::stateWeights, namesOf(model.states)),
                              weightSection("R", &LqrRequest::inputWeights, controlledInputs(model)),
                              setPointSection(), limitSection(), BoxItem::space(1)}));
    setWidget(contents);
    refresh();
}

ValueSlider* DesignPanel::addSlider(Section& section, const SliderSpec& spec,
                                    std::function<void(double)> take) {
    auto* slider = new ValueSlider(spec);
    section.add(slider);
    slider->joinGestures(document_);
    connect(slider, &ValueSlider::edited, this, [this, take = std::move(take)](double value) {
        take(value);
        refresh();
        emit edited();
    });
    return slider;
}

Section* DesignPanel::weightSection(const QString& symbol, Matrix LqrRequest::*weights,
                                    std::vector<std::string> names) {
    const bool ofInputs = weights == &LqrRequest::inputWeights;
    auto* section =
        new Section(symbol + (ofInputs ? ", the cost of the inputs" : ", the cost of the states"));
    for (std::size_t i = 0; i < std::min(names.size(), maxSlidersInSection); ++i) {
        const QString name = toQString(names[i]);
        auto* slider = addSlider(*section,
                                 {symbol + ":" + name, RichText::symbol(names[i]),
                                  "The weight of " + name + " in " + symbol, "", 1e-3, 1e3, 1, ofInputs},
                                 [this, weights, i](double value) { (request_.*weights)(i, i) = value; });
        refreshers_.push_back([this, slider, weights, i] { slider->setValue((request_.*weights)(i, i)); });
    }

    auto* field =
        namedWidget<QLineEdit>(symbol, "All of " + symbol + ": a diagonal, rows split by ;, or one number");
    field->setMaxLength(1 << 20);
    auto* whole = new QWidget;
    whole->setLayout(hBox({new QLabel(symbol + " ="), {field, 1}}, {.margins = noMargins}));
    section->add(whole);
    refreshers_.push_back([this, field, weights] {
        if (!field->isModified()) {
            field->setText(toQString(weightsText(request_.*weights)));
            field->setCursorPosition(0);
        }
    });
    connect(field, &QLineEdit::editingFinished, this, [=, this] {
        if (!field->isModified())
            return;
        try {
            request_.*weights = parseWeights(field->text().toStdString(), names, {symbol.toStdString()});
        } catch (const InputError& error) {
            emit document_.problem(error.what());
            return;
        }
        field->setModified(false);
        refresh();
        emit edited();
    });
    return section;
}

Section* DesignPanel::setPointSection() {
    const Model& model = document_.model();
    auto* section = new Section("Set point");
    const std::vector<std::size_t> states = shapeStates(model);
    for (const std::size_t i : std::span(states).first(std::min(states.size(), maxSlidersInSection))) {
        const State& state = model.states[i];
        const QString name = toQString(state.name);
        auto* slider =
            addSlider(*section,
                      {"at:" + name, RichText::symbol(state.name), "Where the controller holds " + name,
                       state.unit, state.min.value_or(-2), state.max.value_or(2)},
                      [this, i](double value) {
                          setPoint_.states[i] = value;
                          request_.setPoint = setPoint_;
                          movedState_ = i;
                      });
        refreshers_.push_back([this, slider, i] { slider->setValue(setPoint_.states[i]); });
    }
    return section;
}

Section* DesignPanel::limitSection() {
    const Model& model = document_.model();
    auto* section = new Section("Actuator limits");
    auto* limited = namedButton<QCheckBox>("limited", "Limit the actuators",
                                           "Clip each input at plus and minus its limit");
    section->add(limited);
    std::vector<ValueSlider*> sliders;
    for (const std::size_t index : actuatorsOf(model)) {
        const Input& input = model.inputs[index];
        const QString name = toQString(input.name);
        const double size = std::max(std::abs(input.min.value_or(5)), std::abs(input.max.value_or(5)));
        const std::size_t k = sliders.size();
        auto* slider =
            addSlider(*section,
                      {"limit:" + name, RichText::symbol(input.name), "The most that " + name + " can give",
                       input.unit, size / 50, 20 * size, size, true},
                      [this, k](double value) { request_.limits[k] = value; });
        slider->setValue(size);
        sliders.push_back(slider);
    }
    refreshers_.push_back([this, limited, sliders] {
        limited->setChecked(
            std::ranges::any_of(request_.limits, [](double limit) { return std::isfinite(limit); }));
        for (std::size_t k = 0; k < sliders.size(); ++k) {
            sliders[k]->setEnabled(std::isfinite(request_.limits[k]));
            if (std::isfinite(request_.limits[k]))
                sliders[k]->setValue(request_.limits[k]);
        }
    });
    connect(limited, &QCheckBox::clicked, this, [this, sliders](bool on) {
        for (std::size_t k = 0; k < sliders.size(); ++k)
            request_.limits[k] = on ? sliders[k]->value() : INFINITY;
        refresh();
        emit edited();
    });
    return section;
}

void DesignPanel::showRequest(LqrRequest request) {
    request_ = std::move(request);
    showSetPoint(request_.setPoint.value_or(setPoint_));
}

void DesignPanel::showSetPoint(const OperatingPoint& point) {
    setPoint_ = point;
    if (request_.setPoint)
        request_.setPoint = point;
    movedState_.reset();
    refresh();
}

void DesignPanel::refresh() {
    for (const auto& refresher : refreshers_)
        refresher();
}

} // namespace oscilla::ui
