#include "ui/window/workspace.h"

#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/window/tab_stack.h"

#include <QSettings>
#include <QTabBar>
#include <QToolButton>

namespace oscilla::ui {
namespace {

constexpr auto columnsKey = "columns";

} // namespace

Workspace::Workspace(QWidget& sidebar, TabStack& tabs, QWidget& timeline)
    : sidebar_(sidebar), tabs_(tabs), slidersButton_(new QToolButton) {
    auto* views = new QWidget;
    views->setLayout(vBox({{&tabs, 1}, &timeline}, {.margins = noMargins, .spacing = 0}));
    addWidget(&sidebar);
    addWidget(views);
    setStretchFactor(1, 1);
    setChildrenCollapsible(false);
    restoreState(QSettings().value(columnsKey).toByteArray());
    setHandleWidth(-1); // The style's, and not the one that was stored.

    slidersButton_->setObjectName("sliders-button");
    slidersButton_->setText("Sliders");
    slidersButton_->setToolTip("Show or hide the sliders (F9)");
    slidersButton_->setFont(Theme::standard().font);
    slidersButton_->setIcon(icon(Icon::Sliders));
    slidersButton_->setIconSize({16, 16});
    slidersButton_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    slidersButton_->setAutoRaise(true);
    slidersButton_->setCheckable(true);
    tabs.setCornerWidget(slidersButton_);
    connect(slidersButton_, &QToolButton::clicked, this, &Workspace::showSliders);

    connect(&Appearance::instance(), &Appearance::presentationChanged, this, [this](bool presentation) {
        showSliders(!presentation);
        // The sidebar grows and shrinks with the type, of which it hears later.
        QMetaObject::invokeMethod(this, &Workspace::fitSidebar, Qt::QueuedConnection);
    });
    showSliders(!Appearance::instance().isPresentation());
}

void Workspace::showSliders(bool shown) {
    sidebar_.setVisible(shown);
    slidersButton_->setChecked(shown);
    slidersButton_->setVisible(!shown || Appearance::instance().isPresentation());
    emit slidersToggled(shown);
}

void Workspace::fitSidebar() {
    const int wanted = sidebar_.sizeHint().width();
    setSizes({wanted, width() - wanted - handleWidth()});
}

void Workspace::resetLayout() {
    showSliders(!Appearance::instance().isPresentation());
    fitSidebar();
    tabs_.resetLayout();
}

void Workspace::remember() const {
    if (!Appearance::instance().isPresentation())
        QSettings().setValue(columnsKey, saveState());
}

} // namespace oscilla::ui
