#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/loop_words.h"
#include "core/analysis/control/pole_words.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/base/text.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/section.h"
#include "ui/widgets/value_slider.h"

#include <QCheckBox>
#include <QLineEdit>

namespace oscilla::ui {

DesignPanel::DesignPanel(Document& document) : document_(document) {}

QBoxLayout& DesignPanel::addSection(QBoxLayout& box, const QString& title, bool isOpen) {
    auto* section = new Section(title);
    section->setOpen(isOpen);
    box.addWidget(section);
    return section->body();
}

const Quantity& DesignPanel::quantityNamed(const Model& model, const std::string& name) {
    if (const auto state = indexOf(model.states, name))
        return model.states[*state];
    if (const auto input = indexOf(model.inputs, name))
        return model.inputs[*input];
    return model.outputs[*indexOf(model.outputs, name)];
}

void DesignPanel::rebuild() {
    outline_.clear();
    refreshers_.clear();
    design_ = {{.setPoint = zeroPoint(document_.model())}};
    const Setup& setup = document_.setup();
    showRequest(setup.controller ? *setup.controller : withWords(setup, {}, {}));
}

void DesignPanel::showPart(LoopPart part) {
    part_ = part;
    if (!outline_.empty())
        refresh();
}

void DesignPanel::showRequest(const Controller& controller) {
    request_ = withWords(document_.setup(), controller, {});
    movedState_.reset();
    refresh();
}

void DesignPanel::showDesign(const LoopDesign& design) {
    design_ = design;
    if (!request_.setPoint.states.empty())
        request_.setPoint = design.controller.setPoint;
    Loop& loop = request_.loop;
    if (loop.poles.empty())
        loop.poles = design.controller.loop.poles;
    if (loop.observer.poles.empty())
        loop.observer.poles = design.controller.loop.observer.poles;
    movedState_.reset();
    refresh();
}

void DesignPanel::placePoles(bool ofObserver, const std::vector<Complex>& poles) {
    amend({{ofObserver ? "observer-poles" : "poles", exactPolesText(poles)}});
}

bool DesignPanel::change(const Words& given) {
    Words words = given;
    for (LoopWord& word : words)
        word.place = {"‹" + (word.name == "feedback" ? "gain" : word.name) + "›"};
    const bool isGood = document_.attempt([&] { request_ = withWords(document_.setup(), request_, words); });
    refresh();
    return isGood;
}

bool DesignPanel::amend(const Words& words) {
    if (!change(words))
        return false;
    emit edited();
    return true;
}

std::string DesignPanel::outline() const {
    const Loop& loop = request_.loop;
    Names parts{std::to_string(static_cast<int>(part_)),
                std::to_string(static_cast<int>(loop.feedback)),
                std::to_string(static_cast<int>(loop.observer.kind)),
                joined(loop.sensors),
                joined(loop.integrals),
                joined(namesAt(document_.model().inputs, request_.actuators))};
    if (part_ == LoopPart::Actuators)
        for (std::size_t row = 0; row < request_.limits.size(); ++row)
            parts.emplace_back(hasTwoEnds(row) ? ":" : "±");
    return joined(parts, ";");
}

void DesignPanel::refresh() {
    if (std::string wanted = outline(); wanted != outline_) {
        outline_ = std::move(wanted);
        refreshers_.clear();
        auto* page = new QWidget;
        auto* box = new QVBoxLayout(page);
        constexpr std::array pages{&DesignPanel::addReferencePage, &DesignPanel::addControllerPage,
                                   &DesignPanel::addComputerPage,  &DesignPanel::addActuatorsPage,
                                   &DesignPanel::addSensorsPage,   &DesignPanel::addObserverPage};
        (this->*pages[static_cast<std::size_t>(part_)])(*box);
        box->addStretch(1);
        // The control that led here is still in its signal, and its like on the new page takes the focus.
        const QWidget* focused = isAncestorOf(window()->focusWidget()) ? window()->focusWidget() : nullptr;
        const QString name = focused ? focused->objectName() : QString();
        if (QWidget* old = takeWidget()) {
            for (QObject* control : old->findChildren<QObject*>())
                control->disconnect(this);
            old->deleteLater();
        }
        setWidget(page);
        if (const auto alike = page->findChildren<QWidget*>(name); !name.isEmpty() && alike.size() == 1)
            alike.front()->setFocus();
    }
    for (const auto& refresher : refreshers_)
        refresher();
}

ValueSlider* DesignPanel::addSlider(QBoxLayout& box, const SliderSpec& spec, std::function<double()> read,
                                    std::function<Words(double)> take) {
    auto* slider = new ValueSlider(spec);
    box.addWidget(slider);
    slider->joinGestures(document_);
    if (take)
        connect(slider, &ValueSlider::edited, this, [this, take](double value) { amend(take(value)); });
    refreshers_.emplace_back([slider, read = std::move(read)] { slider->setValue(read()); });
    return slider;
}

void DesignPanel::addField(QBoxLayout& box, const QString& name, const QString& label, const QString& tip,
                           std::function<std::string()> read, std::function<Words(const std::string&)> take) {
    auto* field = namedWidget<QLineEdit>(name, tip);
    field->setMaxLength(1 << 20);
    auto* caption = labelFor(field, label);
    caption->setTextFormat(Qt::PlainText);
    box.addLayout(hBox({caption, {field, 1}}, {.spacing = 6}));
    const auto show = [field, read = std::move(read)] {
        if (const QString text = toQString(read()); !field->isModified() && text != field->text()) {
            field->setText(text);
            field->setCursorPosition(0);
        }
    };
    refreshers_.emplace_back(show);
    connect(field, &QLineEdit::editingFinished, this, [this, field, take = std::move(take)] {
        if (field->isModified() && amend(take(field->text().toStdString()))) {
            field->setModified(false);
            refresh();
        }
    });
}

void DesignPanel::addCheck(QBoxLayout& box, const QString& name, const QString& text, const QString& tip,
                           std::function<bool()> read, std::function<Words(bool)> take) {
    auto* check = namedButton<QCheckBox>(name, QString(text).replace('&', "&&"), tip);
    check->setSizePolicy(QSizePolicy::Ignored,
                         QSizePolicy::Fixed); // A long label is no reason to widen the page.
    box.addWidget(check);
    connect(check, &QCheckBox::clicked, this, [this, take = std::move(take)](bool on) { amend(take(on)); });
    refreshers_.emplace_back([check, read = std::move(read)] { check->setChecked(read()); });
}

void DesignPanel::addChoice(QBoxLayout& box, const QString& name, const QString& label,
                            const QStringList& items, std::function<int()> read,
                            std::function<Words(int)> take) {
    auto* choice = new ChoiceBox(name, label);
    choice->addItems(items);
    box.addLayout(hBox({labelFor(choice, label), {choice, 1}}, {.spacing = 6}));
    connect(choice, &QComboBox::currentIndexChanged, this, [this, read, take = std::move(take)](int index) {
        if (index != read())
            amend(take(index));
    });
    refreshers_.emplace_back([choice, read = std::move(read)] { choice->setCurrentIndex(read()); });
}

void DesignPanel::addTicks(QBoxLayout& box, const std::string& word, const Names& names, const QString& tip,
                           std::function<Names()> read) {
    const auto words = [word](const std::string& list) {
        return Words{{word, trimmed(list).empty() ? "none" : list}};
    };
    if (names.size() > mostControlsOfAKind)
        return addField(
            box, toQString(word), "Names", tip + ": names, split by commas",
            [read] { return joined(read()); }, words);
    const Model& model = document_.model();
    for (const std::string& name : names) {
        const QString label = toQString(quantityNamed(model, name).label);
        const auto isTicked = [read](const std::string& which) {
            return std::ranges::count(read(), which) > 0;
        };
        addCheck(
            box, toQString(word + ":" + name),
            RichText::symbol(name).plain() + (label.isEmpty() ? "" : "   " + label),
            tip + " " + toQString(name), [=] { return isTicked(name); },
            [=](bool on) {
                Names ticked = names;
                std::erase_if(
                    ticked, [&](const std::string& other) { return other == name ? !on : !isTicked(other); });
                return words(joined(ticked));
            });
    }
}

void DesignPanel::addWeights(QBoxLayout& box, const Weights& first, const Weights& second) {
    bool slidersSuffice = true;
    for (const Weights* weights : {&first, &second}) {
        addDiagonal(addSection(box, weights->symbol + ", " + weights->meaning), *weights);
        const bool isDiagonal = weightsText(*weights->matrix).find(';') == std::string::npos;
        slidersSuffice = slidersSuffice && isDiagonal && weights->names.size() <= mostControlsOfAKind;
    }
    QBoxLayout& fields =
        addSection(box, first.symbol + " and " + second.symbol + " as matrices", !slidersSuffice);
    for (const Weights* weights : {&first, &second})
        addField(
            fields, weights->symbol, weights->symbol + " =",
            "All of " + weights->symbol + ": a diagonal, rows split by ;, or one number",
            [matrix = weights->matrix] { return weightsText(*matrix); },
            [word = weights->word](const std::string& text) {
                return Words{{word, text}};
            });
}

void DesignPanel::addDiagonal(QBoxLayout& box, const Weights& weights) {
    const QString& symbol = weights.symbol;
    const std::string& word = weights.word;
    const Names& names = weights.names;
    const Matrix* matrix = weights.matrix;
    const bool isNoise = word.size() > 1;
    for (std::size_t i = 0; i < std::min(names.size(), mostControlsOfAKind); ++i) {
        const QString name = toQString(names[i]);
        const std::size_t n = document_.model().states.size();
        const RichText shown = word == "q" && i >= n ? "∫" + RichText::symbol(request_.loop.integrals[i - n])
                                                     : RichText::symbol(names[i]);
        addSlider(
            box,
            {symbol + ":" + name, shown, "The entry of " + name + " in " + symbol, "", isNoise ? 1e-8 : 1e-3,
             1e3, 1, word == "r" || word == "sensor-noise"},
            [=] { return (*matrix)(i, i); },
            [=](double value) {
                Matrix changed = *matrix;
                changed(i, i) = value;
                return Words{{word, weightsText(changed)}};
            });
    }
}

void DesignPanel::addPoles(QBoxLayout& box, const std::string& word, const std::vector<Complex>& poles) {
    box.addWidget(new NoteLabel("Drag the rings in the map of the poles, or type them here."));
    addField(
        box, toQString(word), "Poles", "The poles in 1/s, as in -1, -2+3i, -2-3i",
        [&poles] { return exactPolesText(poles); },
        [word](const std::string& text) {
            return Words{{word, text}};
        });
}

} // namespace oscilla::ui
