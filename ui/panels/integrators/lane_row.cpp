#include "ui/panels/integrators/lane_row.h"

#include "ui/panels/integrators/method_box.h"
#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/value_slider.h"

#include <QCheckBox>
#include <QPainter>
#include <QToolButton>

namespace oscilla::ui {
namespace {

SliderSpec laneStepSpec(double runStep) {
    return {"dt", RichText::symbol("dt"), "This lane's own step", "s", runStep / 100, runStep * 10, runStep,
            true};
}

SliderSpec methodSettingSpec(const MethodSetting& setting) {
    return {toQString(setting.name), toQString(setting.symbol), toQString(setting.meaning),     "",
            setting.sliderMin,       setting.sliderMax,         MethodOptions().*setting.member};
}

} // namespace

LaneRow::LaneRow(Document& document, const Verdicts& verdicts, std::size_t position, QWidget* parent)
    : QWidget(parent), document_(document), verdicts_(verdicts), position_(position), swatch_(new QWidget),
      method_(new MethodBox("method", QString("Method of lane %1").arg(position + 1), verdicts)),
      ownStep_(new QCheckBox("Own step")), remove_(flatButton(Icon::Close, Ink::Role::Muted)),
      note_(new NoteLabel), step_(new ValueSlider(laneStepSpec(document.setup().dt))) {
    setObjectName(QString("lane%1").arg(position + 1));
    introduce(ownStep_, "ownStep", "Give this lane a step of its own, in place of the run's dt",
              QString("Own step for lane %1").arg(position + 1));
    introduce(remove_, "remove", "Remove this lane", QString("Remove lane %1").arg(position + 1));
    note_->setObjectName("expectation");

    auto* top = hBox({swatch_, {method_, 1}, ownStep_, remove_});
    auto* column = vBox({top, note_, step_}, {.margins = noMargins, .spacing = 3});
    setLayout(column);
    step_->joinGestures(document);
    for (const MethodSetting& setting : methodSettings()) {
        auto* slider = settings_.emplace_back(new ValueSlider(methodSettingSpec(setting)));
        slider->joinGestures(document);
        column->addWidget(slider);
        connect(slider, &ValueSlider::edited, this, [this, member = setting.member](double value) {
            edit([&](LaneSpec& lane) { lane.options.*member = value; });
        });
    }

    connect(method_, &MethodBox::chosen, this,
            [this](const std::string& id) { edit([&](LaneSpec& lane) { lane.method = id; }); });
    connect(step_, &ValueSlider::edited, this,
            [this](double dt) { edit([&](LaneSpec& lane) { lane.dt = dt; }); });
    connect(ownStep_, &QCheckBox::clicked, this, [this](bool own) {
        edit([&](LaneSpec& lane) { lane.dt = own ? std::optional(document_.setup().dt) : std::nullopt; });
    });
    connect(remove_, &QToolButton::clicked, this, [this] {
        std::vector<LaneSpec> lanes = document_.setup().lanes;
        lanes.erase(lanes.begin() + static_cast<std::ptrdiff_t>(position_));
        document_.apply(SetLanes{lanes});
    });
}

void LaneRow::edit(const std::function<void(LaneSpec&)>& change) {
    std::vector<LaneSpec> lanes = document_.setup().lanes;
    if (position_ >= lanes.size())
        return;
    change(lanes[position_]);
    if (!document_.apply(SetLanes{lanes}))
        showLane();
}

void LaneRow::showLane() {
    const Setup& setup = document_.setup();
    setVisible(position_ < setup.lanes.size());
    if (isHidden())
        return;
    const LaneSpec& lane = setup.lanes[position_];
    const Method& method = methodNamed(lane.method);
    swatch_->setFixedWidth(2 * fontMetrics().height());
    method_->setMethod(lane.method);
    ownStep_->setChecked(lane.dt.has_value());
    ownStep_->setEnabled(!method.adaptive || lane.dt);
    remove_->setEnabled(setup.lanes.size() > 1);

    if (const Verdict* verdict = verdicts_.caveatOf(lane.method))
        note_->setNote(verdictSentence(*verdict), Ink::Role::Warning);
    else
        note_->setNote(toQString(method.expectation));

    step_->setVisible(lane.dt.has_value());
    if (const SliderSpec spec = laneStepSpec(setup.dt); spec != step_->spec())
        step_->setSpec(spec);
    step_->setValue(lane.dt.value_or(setup.dt));
    for (std::size_t i = 0; i < settings_.size(); ++i) {
        const auto member = methodSettings()[i].member;
        settings_[i]->setVisible(std::ranges::count(method.settings, member, &MethodSetting::member) > 0);
        settings_[i]->setValue(lane.options.*member);
    }
    layout()->activate();
}

void LaneRow::paintEvent(QPaintEvent*) {
    QPen pen(currentTheme().color(Ink::lane(position_)), 2.5 * currentTheme().lineScale, Qt::SolidLine,
             Qt::FlatCap);
    if (const QList<qreal> dashes = laneDashes(position_); !dashes.isEmpty())
        pen.setDashPattern(dashes);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    const QRectF box = swatch_->geometry();
    painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
}

} // namespace oscilla::ui
