#include "ui/panels/model/tool_palette.h"

#include "ui/widgets/assembly.h"

#include <QButtonGroup>
#include <QShortcut>

#include <map>

namespace oscilla::ui {
namespace {

QIcon toolIcon(std::string_view name) {
    static const std::map<std::string_view, IconDrawing> drawings{
        {"Move", {"M6 4l12 8-5.5 1.3L10 19z"}},
        {"Rod", {"M5 4l10 11", "M14 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0"}},
        {"Bar", {"M4 7l3-3 13 13-3 3z"}},
        {"Rope", {"M4 5c1 15 13 17 16 4"}},
        {"Spring", {"M2 12h3l2-5 3.3 10 3.4-10 3.3 10 2-5h3"}},
        {"Damper", {"M2 12h5M17 7H7v10h10M13 10v4M13 12h9"}},
        {"Mass", {"", "M7.5 12a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"}},
        {"Anchor", {"M4 7h16M8 7l4 10 4-10M7 7l2-3M12 7l2-3M17 7l2-3"}},
        {"Pin", {"M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0"}},
        {"Disc", {"M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0M12 12v8"}},
        {"Block", {"M4 7h16v10H4z"}},
        {"Slider", {"M8 8h8v8H8zM2 12h6M16 12h6"}},
        {"Rolling", {"M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0M12 12l4-4M2 19h20"}},
        {"Torsion", {"M12 12a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-8 8"}},
        {"Wall", {"M3 11h18M7 11l-3 5M13 11l-3 5M19 11l-3 5"}},
        {"Contact", {"M2 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0"}},
        {"Force", {"M3 12h17M15 7l5 5-5 5"}},
        {"Torque", {"M19 15a7.5 7.5 0 1 1-1-8l2 2.5M20 4.5v5h-5"}},
        {"Grid", {"M5 5h14v14H5zM12 5v14M5 12h14"}},
        {"More", {"M7 10l5 5 5-5"}},
        {"Fewer", {"M7 15l5-5 5 5"}},
        {"Remove", {"M5 12h14"}}};
    const auto found = drawings.find(name);
    return found == drawings.end() ? QIcon() : iconOf(found->second);
}

} // namespace

ToolPalette::ToolPalette(std::span<const Tool> tools, Qt::Orientation orientation, QWidget* parent)
    : QWidget(parent), buttons_(new QButtonGroup(this)) {
    const bool isColumn = orientation == Qt::Vertical;
    auto* box = new QBoxLayout(isColumn ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, this);
    box->setContentsMargins(noMargins);
    box->setSpacing(isColumn ? 0 : 2);
    const auto addButton = [&](const QString& name, const Tool& tool) {
        auto* button = introduce(new QToolButton, name, tool.tip);
        button->setText(tool.name);
        button->setAutoRaise(true);
        box->addWidget(button);
        // A row has no room for pictures.
        if (isColumn) {
            button->setIcon(toolIcon(tool.name));
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Preferred);
            button->setMinimumHeight(fontMetrics().height() + 5);
        }
        return button;
    };
    for (int index = 0; const Tool& tool : tools) {
        if (tool.isFolded && !more_) {
            more_ = addButton("moreTools", {"More", "Show or hide the other tools"});
            connect(more_, &QToolButton::clicked, this, [this] {
                isUnfolded_ = !isUnfolded_;
                showFolded();
            });
        }
        QToolButton* button = addButton((isColumn ? "rigTool" : "tool") + QString(tool.name), tool);
        if (tool.digit > 0) {
            // A button's own shortcut would not work while it is hidden.
            const QKeySequence keys("Ctrl+Alt+" + QString::number(tool.digit));
            connect(new QShortcut(keys, this), &QShortcut::activated, button, &QToolButton::click);
            button->setToolTip(tool.tip + (" (" + keys.toString(QKeySequence::NativeText) + ")"));
        }
        button->setCheckable(true);
        button->setChecked(index == 0);
        buttons_->addButton(button, index++);
        if (tool.isFolded)
            folded_.push_back(button);
    }
    box->addStretch(1);
    if (more_)
        box->addStrut(minimumSizeHint().width()); // Unfolding must not widen it.
    showFolded();
    connect(buttons_, &QButtonGroup::idToggled, this, &ToolPalette::showFolded);
    connect(buttons_, &QButtonGroup::idClicked, this, [this] { emit chosen(tool()); });
}

/// The tool in hand is always in sight.
void ToolPalette::showFolded() {
    if (!more_)
        return;
    const char* name = isUnfolded_ ? "Fewer" : "More";
    more_->setText(name);
    more_->setIcon(toolIcon(name));
    for (QToolButton* button : folded_)
        button->setVisible(isUnfolded_ || button->isChecked());
}

std::size_t ToolPalette::tool() const {
    return static_cast<std::size_t>(buttons_->checkedId());
}

void ToolPalette::putToolDown() {
    buttons_->button(0)->setChecked(true);
    emit chosen(0);
}

} // namespace oscilla::ui
