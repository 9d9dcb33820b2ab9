#include "ui/window/tab_stack.h"

#include "ui/widgets/panel_area.h"
#include "ui/widgets/splitter.h"
#include "ui/window/tabs.h"

#include <QBoxLayout>
#include <QTabBar>

namespace oscilla::ui {

TabStack::TabStack(Document& document, QWidget* parent) : QTabWidget(parent), document_(document) {
    setObjectName("tabs");
    setDocumentMode(true);
    tabBar()->setAccessibleName("Views");
    for (const TabKind& kind : tabKinds()) {
        auto* page = new PanelArea;
        (new QVBoxLayout(page))->setContentsMargins({});
        setTabToolTip(addTab(page, kind.title), kind.toolTip + QString(" (Ctrl+%1)").arg(count() + 1));
    }
    connect(this, &QTabWidget::currentChanged, this, [this](int index) {
        if (index >= 0)
            tabAt(index);
    });
    tabAt(0);
}

Tab& TabStack::open(const QString& title) {
    setCurrentIndex(
        static_cast<int>(std::ranges::find(tabKinds(), title, &TabKind::title) - tabKinds().begin()));
    return current();
}

PanelArea& TabStack::panels() {
    return *static_cast<PanelArea*>(currentWidget());
}

void TabStack::resetLayout() {
    for (PanelArea* area : findChildren<PanelArea*>())
        area->restore();
    for (Splitter* splitter : findChildren<Splitter*>())
        splitter->resetSizes();
}

Tab& TabStack::tabAt(int index) {
    QLayout* layout = widget(index)->layout();
    if (layout->count() == 0) {
        Tab* tab = tabKinds()[index].make(document_);
        layout->addWidget(tab);
        tab->show();
    }
    return *static_cast<Tab*>(layout->itemAt(0)->widget());
}

} // namespace oscilla::ui
