#include "ui/panels/model/rig/rig_panel.h"

#include "core/base/lists.h"
#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/model_editor.h"
#include "ui/panels/model/rig/part_card.h"
#include "ui/panels/model/rig/rig_canvas.h"
#include "ui/panels/model/rig/rig_drawing.h"
#include "ui/panels/model/tool_palette.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/column_scroller.h"
#include "ui/widgets/note_label.h"

namespace oscilla::ui {
namespace {

struct RigTool {
    Tool tool;
    std::optional<RigKind> kind;
};

constexpr RigTool folded(Tool tool, RigKind kind) {
    tool.isFolded = true;
    return {tool, kind};
}

constexpr RigTool rigTools[]{
    {{"Move", "Click a part, or drag it. Shift keeps lengths", 1}},
    {{"Bar", "Drag from end to end. Starting on empty paper makes an anchor", 6}, RigKind::Bar},
    {{"Rod", "Drag from end to end. Loose ends get an anchor and a mass", 5}, RigKind::Rod},
    {{"Spring", "Drag from end to end. It is relaxed as you draw it", 3}, RigKind::Spring},
    {{"Mass", "Click where the mass goes", 2}, RigKind::Mass},
    {{"Anchor", "Click a free end, a joint or a body to fix it to the ground"}, RigKind::Anchor},
    folded({"Damper", "Drag from end to end", 4}, RigKind::Damper),
    folded({"Rope", "Drag from end to end. A rope can go slack", 7}, RigKind::Rope),
    folded({"Disc", "Click, or drag from the centre to the rim", 8}, RigKind::Disc),
    folded({"Block", "Click, or drag from the centre to a corner", 9}, RigKind::Block),
    folded({"Pin", "Click on a body to give it a joint"}, RigKind::Pin),
    folded({"Slider", "Drag a joint along its rail, or onto a bar. Click the paper for a cart"},
           RigKind::Slider),
    folded({"Rolling", "Drag from a disc to a wall or a disc. Click the paper for a wheel"},
           RigKind::Rolling),
    folded({"Torsion", "Click a hinge for a torsion spring, or drag from body to body"}, RigKind::Torsion),
    folded({"Wall", "Click for a floor, or drag along a wall or a slope"}, RigKind::Wall),
    folded({"Contact", "Drag between two masses or discs that are to collide"}, RigKind::Contact),
    folded({"Force", "Drag from a part the way it is pushed. The force is an input"}, RigKind::Force),
    folded({"Torque", "Click a body that turns. The torque is an input"}, RigKind::Torque),
    folded({"Grid", "Drag from corner to corner for a net of masses and springs"}, RigKind::Grid)};

} // namespace

RigPanel::RigPanel(Document& document, ModelDraft& draft, ModelEditor& editor, QWidget* parent)
    : QWidget(parent), drawing_(new RigDrawing(document, draft, editor, this)),
      palette_(new ToolPalette(listOf(rigTools, &RigTool::tool), Qt::Vertical)),
      canvas_(new RigCanvas(document, *drawing_)), card_(new PartCard(*drawing_, canvas_)),
      hint_(new NoteLabel), readout_(new NoteLabel), bar_(hBox({}, {.spacing = 2})) {
    setObjectName("rigPanel");
    setFocusProxy(canvas_);
    addButtons(editor);
    hint_->setObjectName("rigHint");
    for (NoteLabel* note : {hint_, readout_})
        note->setWordWrap(false); // A second line would move the canvas under the pointer.
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* scroller = new ColumnScroller;
    scroller->setWidget(palette_);
    scroller->setFixedWidth(scroller->minimumSizeHint().width());
    setLayout(
        vBox({bar_,
              {hBox({scroller,
                     {vBox({{canvas_, 1}, hBox({{hint_, 1}, readout_}, {.spacing = 8})}, {.spacing = 2}), 1}},
                    {.spacing = 0}),
               1}},
             {.margins = QMargins(0, 0, 2, 0), .spacing = 2}));

    connect(palette_, &ToolPalette::chosen, this, [this](std::size_t tool) {
        canvas_->setTool(rigTools[tool].kind);
        canvas_->setFocus();
    });
    connect(canvas_, &RigCanvas::dismissed, palette_, &ToolPalette::putToolDown);
    connect(canvas_, &RigCanvas::valuesAsked, card_, &PartCard::focusFirstField);
    connect(canvas_, &RigCanvas::stirred, this, &RigPanel::showState);
    for (const auto signal : {&RigDrawing::sketchChanged, &RigDrawing::choiceChanged})
        connect(drawing_, signal, this, [this] {
            card_->refresh();
            showState();
        });
    connect(&draft, &ModelDraft::changed, this, &RigPanel::catchUp);
    connect(&document, &Document::setupChanged, this, &RigPanel::catchUp);
}

void RigPanel::addButtons(ModelEditor& editor) {
    const auto add = [&](Icon shape, const char* name, const char* tip, auto action) {
        QToolButton* button = introduce(flatButton(shape), name, tip);
        connect(button, &QToolButton::clicked, this, [this, action] {
            action();
            canvas_->setFocus();
        });
        bar_->addWidget(button);
        return button;
    };
    QToolButton* undo =
        add(Icon::Undo, "rigUndo", "Undo the last change to the rig (Ctrl+Z)", [this] { drawing_->undo(); });
    QToolButton* redo = add(Icon::Redo, "rigRedo", "Redo it", [this] { drawing_->redo(); });
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(&editor, &ModelEditor::undoAvailable, undo, &QWidget::setEnabled);
    connect(&editor, &ModelEditor::redoAvailable, redo, &QWidget::setEnabled);
    needChoice_ = {
        add(Icon::Copy, "rigDuplicate", "Duplicate the chosen parts (D)", [this] { canvas_->duplicate(); }),
        add(Icon::Close, "rigDelete", "Delete the chosen parts (Delete)", [this] { drawing_->remove(); })};
    add(Icon::Maximise, "rigFit", "Show the whole rig (0). The wheel zooms, and the right button pans",
        [this] { canvas_->fit(); });
    clear_ =
        add(Icon::Close, "rigClear", "Remove all parts, for an empty sheet", [this] { drawing_->clear(); });
    clear_->setIcon({});
    clear_->setText("Clear");
}

void RigPanel::showEvent(QShowEvent*) {
    catchUp();
}

void RigPanel::catchUp() {
    if (!isVisible())
        return;
    drawing_->catchUp();
    canvas_->update();
    emit caughtUp();
}

bool RigPanel::isBlank() const {
    return drawing_->isBlank();
}

void RigPanel::showState() {
    const RigTool& tool = rigTools[palette_->tool()];
    const bool hasChoice = drawing_->sketch() && !drawing_->chosen().empty();
    hint_->setNote(!drawing_->isCurrent()   ? "The tools come back when the text can be read."
                   : tool.kind || hasChoice ? QString(tool.tool.tip) + "."
                   : isBlank()
                       ? "Take a tool and drag on the paper."
                       : "Take a tool and drag on the paper, or click a part. The faint copy is its motion.");
    canvas_->setAccessibleDescription(hint_->text());
    readout_->setNote(canvas_->readout());
    for (QToolButton* button : needChoice_)
        button->setEnabled(hasChoice);
    clear_->setEnabled(drawing_->isCurrent() && !drawing_->sketch()->rig->parts.empty());

    card_->setVisible(card_->part() && !tool.kind && !canvas_->isDragging());
    if (!card_->isHidden())
        card_->move(canvas_->sheet().placeBeside(*card_->part(), card_->size()));
}

} // namespace oscilla::ui
