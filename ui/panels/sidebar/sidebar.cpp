#include "ui/panels/sidebar/sidebar.h"

#include "core/eval/evaluator.h"
#include "core/model/model_reader.h"
#include "ui/panels/sidebar/name_filter.h"
#include "ui/panels/sidebar/preset_chooser.h"
#include "ui/panels/sidebar/signal_chooser.h"
#include "ui/panels/sidebar/slider_list.h"
#include "ui/panels/sidebar/slider_specs.h"
#include "ui/panels/sidebar/starts_row.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/section.h"

#include <QScrollBar>

#include <cmath>

namespace oscilla::ui {
namespace {

/// The model with its structural parameters at the file's values.
ModelPtr modelAsWritten(const ModelPtr& model) {
    try {
        return std::ranges::any_of(model->parameters, &Parameter::structural) ? readModel(model->source)
                                                                              : model;
    } catch (const InputError&) {
        return model; // It reads only with the values that it was given.
    }
}

std::vector<bool> parametersIn(const Model& model, const std::vector<Expr>& roots) {
    std::vector<bool> used(model.parameters.size());
    for (const Expr expr : model.graph.reachableFrom(roots))
        if (model.graph[expr].op == Op::Parameter)
            used[model.graph[expr].index] = true;
    return used;
}

/// Marks the parameters that shape the initial state and take no part in the motion.
std::vector<bool> startOnlyParameters(const Model& model) {
    std::vector<bool> marks = parametersIn(model, exprsOf(model.states, &State::initial));
    if (std::ranges::count(marks, true) == 0)
        return marks;
    const std::vector<bool> inRates = parametersIn(model, exprsOf(model.states, &State::rate));
    const std::vector<bool> inLaws = parametersIn(model, lawExprs(model));
    for (std::size_t index = 0; index < marks.size(); ++index)
        marks[index] = marks[index] && !inRates[index] && !inLaws[index];
    return marks;
}

} // namespace

struct Sidebar::Parts {
    Document& document;
    PresetChooser* presets = new PresetChooser(document);
    Section* parameterSection = new Section("Parameters");
    NameFilter* parameterFilter = new NameFilter("parameters", 60);
    SliderList* parameters = new SliderList(document);
    NameFilter* stateFilter = new NameFilter("states", 24);
    SliderList* states = new SliderList(document);
    StartsRow* starts = new StartsRow(document);
    Section* inputSection = new Section("Inputs");
    NameFilter* inputFilter = new NameFilter("inputs", 12);
    std::vector<SignalChooser*> choosers;
    std::vector<std::size_t> chooserInputs;

    ModelPtr shown;
    ModelPtr asWritten;
    std::vector<bool> startOnly;
    Evaluator initials; ///< Of the states that have sliders.
    double typicalInitial = 0;
};

Sidebar::Sidebar(Document& document, QWidget* parent) : ColumnScroller(parent), parts_(new Parts{document}) {
    Parts& parts = *parts_;
    setObjectName("sidebar");
    setAccessibleName("Parameters, initial state and inputs");
    parts.parameterSection->add(parts.parameterFilter);
    parts.parameterSection->add(parts.parameters);
    auto* stateSection = new Section("Initial state");
    stateSection->add(parts.stateFilter);
    stateSection->add(parts.states);
    stateSection->add(parts.starts);
    parts.inputSection->add(parts.inputFilter);

    auto* page = new QWidget;
    auto* column = vBox({parts.presets, parts.parameterSection, new JobBar(document.starting()), stateSection,
                         parts.inputSection, BoxItem::space(1)},
                        {.spacing = 5});
    page->setLayout(column);
    // The scroll bar's room is kept free, or its coming would wrap the text anew and move a held slider.
    const auto keepWidth = [column, bar = verticalScrollBar()] {
        column->setContentsMargins(8, 8, bar->maximum() > 0 ? 0 : bar->sizeHint().width(), 6);
    };
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, column, keepWidth);
    keepWidth();
    setWidget(page);

    connect(parts.parameters, &SliderList::edited, this, &Sidebar::setParameter);
    connect(parts.states, &SliderList::edited, this, &Sidebar::restartWith);
    const auto showAll = [this] {
        parts_->shown = nullptr;
        showSetup();
    };
    for (NameFilter* filter : {parts.parameterFilter, parts.stateFilter, parts.inputFilter})
        connect(filter, &NameFilter::chosenChanged, this, showAll);
    connect(&document.starting(), &Job::busyChanged, this, [this](bool busy) {
        if (!busy)
            showSetup();
    });
    connect(&document, &Document::setupChanged, this, &Sidebar::showSetup);
    showSetup();
}

Sidebar::~Sidebar() {
    // A field that loses its focus as it goes must not reach a sidebar that is half gone.
    for (QObject* child : widget()->findChildren<QObject*>())
        child->blockSignals(true);
}

QSize Sidebar::sizeHint() const {
    return {std::max(300, 15 * fontMetrics().height()), 30 * fontMetrics().height()};
}

QSize Sidebar::minimumSizeHint() const {
    return ColumnScroller::minimumSizeHint().expandedTo({sizeHint().width() * 8 / 10, 0});
}

void Sidebar::setParameter(const std::string& name, double value) {
    Document& document = parts_->document;
    const std::size_t index = indexOf(document.model().parameters, name).value();
    if (!document.model().parameters[index].structural && parts_->startOnly[index])
        restartWith(name, value); // It would do nothing to a run under way.
    else if (!document.apply(SetValue{name, value}))
        showSetup();
}

void Sidebar::restartWith(const std::string& name, double value) {
    Document& document = parts_->document;
    Setup setup = document.setup();
    if (document.attempt([&] { setValue(setup, name, value); }))
        document.restart(setup, "start with another " + toQString(name),
                         [&document] { document.setModified(true); });
    else
        showSetup();
}

void Sidebar::showModel() {
    Parts& parts = *parts_;
    parts.shown = parts.document.setup().model;
    const Model& model = *parts.shown;
    if (!parts.asWritten || parts.asWritten->source.text != model.source.text ||
        parts.asWritten->source.name != model.source.name) {
        parts.asWritten = modelAsWritten(parts.shown);
        parts.presets->setModel(parts.asWritten);
        parts.typicalInitial = 0;
        for (const double initial : initialState(defaultSetup(parts.asWritten)))
            parts.typicalInitial = std::max(parts.typicalInitial, std::abs(initial));
    }
    parts.startOnly = startOnlyParameters(model);
    parts.parameterSection->setVisible(!model.parameters.empty());
    parts.parameterFilter->setNames(namesOf(model.parameters));
    parts.stateFilter->setNames(namesOf(model.states));
    std::vector<Expr> initials;
    for (const std::size_t index : parts.stateFilter->chosen())
        initials.push_back(model.states[index].initial);
    parts.initials = Evaluator(model.graph, initials, Engine::Tape);
    showInputs();
}

void Sidebar::showInputs() {
    Parts& parts = *parts_;
    const std::vector<Input>& inputs = parts.shown->inputs;
    parts.inputSection->setVisible(!inputs.empty());
    parts.inputFilter->setNames(namesOf(inputs));
    const std::vector<std::size_t>& chosen = parts.inputFilter->chosen();
    const auto isFor = [&](const SignalChooser* chooser, std::size_t input) {
        return chooser->objectName() == toQString(inputs[input].name);
    };
    if (chosen == parts.chooserInputs && std::ranges::equal(parts.choosers, chosen, isFor))
        return;
    for (SignalChooser* chooser : std::exchange(parts.choosers, {}))
        retire(*chooser);
    parts.chooserInputs = chosen;
    for (const std::size_t input : chosen) {
        parts.inputSection->add(parts.choosers.emplace_back(new SignalChooser(parts.document, input)));
        parts.choosers.back()->show();
    }
}

void Sidebar::showSetup() {
    Parts& parts = *parts_;
    const Setup& setup = parts.document.setup();
    if (parts.shown != setup.model)
        showModel();

    std::vector<SliderList::Row> rows;
    for (const std::size_t index : parts.parameterFilter->chosen())
        rows.push_back({parameterSlider(parts.asWritten->parameters[index]), setup.parameters[index]});
    parts.parameters->setRows(rows);

    const std::vector<std::size_t>& states = parts.stateFilter->chosen();
    std::vector<double> initials(states.size());
    parts.initials.setParameters(setup.parameters);
    parts.initials.evaluate(0, {}, {}, initials);
    rows.clear();
    for (std::size_t row = 0; row < states.size(); ++row)
        rows.push_back(
            {initialValueSlider(setup.model->states[states[row]], initials[row], parts.typicalInitial),
             setup.initial[states[row]].value_or(initials[row])});
    parts.states->setRows(rows);
    parts.starts->refresh();

    for (SignalChooser* chooser : parts.choosers)
        chooser->refresh();
    parts.presets->refresh();
}

} // namespace oscilla::ui
