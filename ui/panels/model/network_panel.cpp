#include "ui/panels/model/network_panel.h"

#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/network_overlay.h"
#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QButtonGroup>
#include <QToolButton>

namespace oscilla::ui {

NetworkPanel::NetworkPanel(Document& document, ModelDraft& draft, QWidget* parent)
    : QWidget(parent), document_(document), draft_(draft), bar_(new QWidget), tools_(new QButtonGroup(this)),
      hint_(new NoteLabel) {
    auto* scene = new SceneView(document);
    scene->setObjectName("modelScene");
    overlay_ = new NetworkOverlay(document, *scene);
    hint_->setObjectName("networkHint");
    hint_->setWordWrap(false); // A second line would move the scene under the pointer.
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    bar_->setObjectName("networkTools");

    auto* row = hBox({}, {.margins = noMargins, .spacing = 2});
    bar_->setLayout(row);
    const auto addTool = [&](NetworkTool tool, const QString& text, const QIcon& picture, const char* tip) {
        auto* button = new QToolButton;
        button->setObjectName("tool" + text);
        button->setText(text);
        button->setIcon(picture);
        button->setToolButtonStyle(picture.isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
        button->setShortcut(QKeySequence("Ctrl+Alt+" + QString::number(static_cast<int>(tool) + 1)));
        button->setToolTip(tip + (" (" + button->shortcut().toString(QKeySequence::NativeText) + ")"));
        button->setAccessibleName(tip);
        button->setCheckable(true);
        button->setChecked(tool == NetworkTool::Move);
        button->setAutoRaise(true);
        tools_->addButton(button, static_cast<int>(tool));
        row->addWidget(button);
    };
    addTool(NetworkTool::Move, "Move", {}, "Drag the masses");
    addTool(NetworkTool::Mass, "Mass", icon(Icon::Add), "Add a mass");
    addTool(NetworkTool::Spring, "Spring", {}, "Add a spring");
    addTool(NetworkTool::Damper, "Damper", {}, "Add a damper");
    addTool(NetworkTool::Stop, "Stop", {}, "Add a rigid stop");
    addTool(NetworkTool::Gap, "Gap", {}, "Add a spring that acts once a gap has closed");
    addTool(NetworkTool::Friction, "Friction", {}, "Add dry friction");
    addTool(NetworkTool::Remove, "Remove", icon(Icon::Remove), "Remove a mass, or what joins two");
    row->addStretch(1);

    setLayout(vBox({bar_, {scene, 1}, hint_}, {.margins = QMargins(2, 0, 0, 2), .spacing = 4}));

    connect(tools_, &QButtonGroup::idClicked, this,
            [this](int tool) { overlay_->setTool(static_cast<NetworkTool>(tool)); });
    connect(overlay_, &NetworkOverlay::hintChanged, this, &NetworkPanel::showHint);
    connect(overlay_, &NetworkOverlay::dismissed, this, &NetworkPanel::putToolDown);
    connect(overlay_, &NetworkOverlay::textEdited, this, [this](const std::string& text) {
        if (draft_.isRunning())
            draft_.applyText(text);
        else
            emit document_.notice("The last change is still being read. Try again in a moment.");
    });
    connect(&draft, &ModelDraft::changed, this, &NetworkPanel::refresh);
    connect(&document, &Document::modelChanged, this, &NetworkPanel::refresh);
    refresh();
}

QString NetworkPanel::obstacle() const {
    const Model& model = document_.model();
    if (!model.network)
        return "Only a network can be built with the mouse.";
    if (draft_.error() || draft_.isLeftBehind())
        return "The tools come back when the text runs.";
    if (model.scene->stretched)
        return "The mouse tools work on up to 12 masses.";
    if (std::ranges::none_of(model.scene->shapes, [](const Shape& shape) { return shape.part.has_value(); }))
        return "Remove [scene] to use the mouse tools.";
    return {};
}

void NetworkPanel::refresh() {
    const bool usable = obstacle().isEmpty();
    if (!usable && tools_->checkedId() != static_cast<int>(NetworkTool::Move))
        putToolDown();
    bar_->setEnabled(usable);
    bar_->setVisible(document_.model().network != nullptr);
    showHint();
}

void NetworkPanel::showHint() {
    const QString why = obstacle();
    hint_->setNote(!document_.model().network ? QString() : why.isEmpty() ? overlay_->hint() : why);
}

void NetworkPanel::putToolDown() {
    tools_->button(static_cast<int>(NetworkTool::Move))->setChecked(true);
    overlay_->setTool(NetworkTool::Move);
}

} // namespace oscilla::ui
