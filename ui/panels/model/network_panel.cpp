#include "ui/panels/model/network_panel.h"

#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/network_overlay.h"
#include "ui/panels/model/tool_palette.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

namespace oscilla::ui {
namespace {

/// In the order of NetworkTool.
constexpr Tool networkTools[]{
    {"Move", "Drag the masses", 1},      {"Mass", "Add a mass", 2},
    {"Spring", "Add a spring", 3},       {"Damper", "Add a damper", 4},
    {"Stop", "Add a rigid stop", 6},     {"Gap", "Add a spring that acts once a gap has closed", 7},
    {"Friction", "Add dry friction", 8}, {"Remove", "Remove a mass, or what joins two", 5}};

} // namespace

NetworkPanel::NetworkPanel(Document& document, ModelDraft& draft, QWidget* parent)
    : QWidget(parent), document_(document), draft_(draft),
      bar_(new ToolPalette(networkTools, Qt::Horizontal)), hint_(new NoteLabel) {
    auto* scene = new SceneView(document);
    scene->setObjectName("modelScene");
    overlay_ = new NetworkOverlay(document, *scene);
    hint_->setObjectName("networkHint");
    hint_->setWordWrap(false); // A second line would move the scene under the pointer.
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    bar_->setObjectName("networkTools");

    setLayout(vBox({bar_, {scene, 1}, hint_}, {.margins = QMargins(2, 0, 0, 2), .spacing = 4}));

    connect(bar_, &ToolPalette::chosen, this,
            [this](std::size_t tool) { overlay_->setTool(static_cast<NetworkTool>(tool)); });
    connect(overlay_, &NetworkOverlay::hintChanged, this, &NetworkPanel::showHint);
    connect(overlay_, &NetworkOverlay::dismissed, bar_, &ToolPalette::putToolDown);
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
    if (!usable && bar_->tool() != 0)
        bar_->putToolDown();
    bar_->setEnabled(usable);
    bar_->setVisible(document_.model().network != nullptr);
    showHint();
}

void NetworkPanel::showHint() {
    const QString why = obstacle();
    hint_->setNote(!document_.model().network ? QString() : why.isEmpty() ? overlay_->hint() : why);
}

} // namespace oscilla::ui
