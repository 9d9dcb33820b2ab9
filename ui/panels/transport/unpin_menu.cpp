#include "ui/panels/transport/unpin_menu.h"

#include "ui/figure/pinned_runs.h"

namespace oscilla::ui {

UnpinMenu::UnpinMenu(Document& document, QWidget* parent) : QMenu("&Unpin", parent) {
    setObjectName("unpin-menu");
    connect(this, &QMenu::aboutToShow, this, [this, &document] { listPins(document); });
    const auto showCount = [this, &document] { menuAction()->setEnabled(!document.pins().empty()); };
    connect(&document, &Document::pinsChanged, this, showCount);
    showCount();
}

void UnpinMenu::listPins(Document& document) {
    clear();
    const std::vector<PinStyle> styles = pinStyles(document.pins(), document.setup());
    for (std::size_t k = 0; k < styles.size(); ++k)
        addAction(styles[k].label.plain().replace('&', "&&"), this,
                  [&document, slot = document.pins()[k]->slot] { document.unpin(slot); });
    addSeparator();
    addAction("&All", this, [&document] { document.unpin(); })->setObjectName("unpin-all");
}

} // namespace oscilla::ui
