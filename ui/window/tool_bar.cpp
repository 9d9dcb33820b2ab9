#include "ui/window/tool_bar.h"

#include "core/base/number_text.h"
#include "ui/panels/integrators/lane_chooser.h"
#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/value_slider.h"
#include "ui/window/actions.h"

#include <QEvent>
#include <QToolButton>

namespace oscilla::ui {
namespace {

SliderSpec stepSliderSpec(const ModelPtr& model) {
    const double dt = defaultSetup(model).dt;
    const double decade = std::pow(10.0, std::round(std::log10(dt)));
    return {.name = "dt",
            .symbol = "dt",
            .description = "The step. An adaptive method picks its own, and dt only spaces its rows",
            .unit = "s",
            .min = decade / 100,
            .max = decade * 100,
            .defaultValue = dt,
            .positive = true};
}

QToolButton* menuButton(const QString& name, const QString& description, Icon shape, QMenu& menu) {
    auto* button = introduce(new QToolButton, name, description);
    button->setIcon(icon(shape));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(&menu);
    return button;
}

} // namespace

ToolBar::ToolBar(Document& document, QMenu& models, RunMenu& run, QMenu& exports, QWidget* parent)
    : QWidget(parent), document_(document),
      model_(menuButton("model-button", "Choose a model", Icon::Gallery, models)),
      export_(menuButton("export-button", "Export figures, data and scripts", Icon::Export, exports)),
      speed_(new ChoiceBox("speed", "Speed: simulated seconds for each real one")),
      dt_(new ValueSlider(stepSliderSpec(document.setup().model))) {
    export_->setText("Export");
    speed_->setMinimumContentsLength(3);
    for (const double speed : playbackSpeeds())
        speed_->addItem(toQString(roundedText(speed)) + "×", speed);
    dt_->joinGestures(document);

    auto* layout = hBox({model_}, {.margins = QMargins(8, 4, 8, 6), .spacing = 4});
    setLayout(layout);
    layout->addSpacing(14);
    for (QAction* action : {run.play(), run.step(), run.reset()}) {
        auto* button = new QToolButton;
        button->setObjectName(action->objectName() + "-button");
        button->setDefaultAction(action);
        button->setAccessibleName(action->toolTip());
        layout->addWidget(button);
    }
    layout->addWidget(speed_);
    layout->addSpacing(14);
    layout->addWidget(new LaneChooser(document));
    layout->addSpacing(14);
    layout->addWidget(dt_, 3);
    layout->addStretch(1);
    layout->addWidget(export_);

    connect(speed_, &QComboBox::currentIndexChanged, this,
            [this] { document_.setSpeed(speed_->currentData().toDouble()); });
    connect(dt_, &ValueSlider::edited, this, [&document](double dt) { document.apply(SetStep{dt}); });
    connect(&document, &Document::modelChanged, this, &ToolBar::showModel);
    connect(&document, &Document::setupChanged, this, [this] { dt_->setValue(document_.setup().dt); });
    connect(&document, &Document::playbackChanged, this, &ToolBar::showSpeed);
    showModel();
    showSpeed();
}

void ToolBar::showModel() {
    fitButtons();
    dt_->setSpec(stepSliderSpec(document_.setup().model));
    dt_->setValue(document_.setup().dt);
}

void ToolBar::showSpeed() {
    const QSignalBlocker quiet(speed_);
    speed_->setCurrentIndex(speed_->findData(document_.speed()));
}

/// The model's button has the same width for every name, so that what follows it stays in place. In a narrow
/// window the two menus keep only their icons, Export first.
void ToolBar::fitButtons() {
    const int line = fontMetrics().height();
    const auto styleFor = [&](int leastLines) {
        return width() > leastLines * line ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly;
    };
    model_->setToolButtonStyle(styleFor(52));
    export_->setToolButtonStyle(styleFor(62));
    const QString widest = "Mass, spring and damper";
    model_->setText(widest);
    model_->setFixedWidth(model_->sizeHint().width());
    const QString name = toQString(document_.model().name).simplified();
    model_->setText(menuText(fontMetrics().elidedText(name.isEmpty() ? "Model" : name, Qt::ElideRight,
                                                      fontMetrics().horizontalAdvance(widest) + 1)));
    dt_->setMaximumWidth(22 * line);
}

void ToolBar::resizeEvent(QResizeEvent*) {
    fitButtons();
}

void ToolBar::changeEvent(QEvent* event) {
    // The buttons hear of a new font after this widget does.
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &ToolBar::fitButtons, Qt::QueuedConnection);
}

} // namespace oscilla::ui
