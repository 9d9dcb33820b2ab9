#include "ui/panels/integrators/lane_chooser.h"

#include "ui/panels/integrators/compare_popup.h"
#include "ui/panels/integrators/method_box.h"
#include "ui/theme/theme.h"
#include "ui/widgets/assembly.h"

#include <QToolButton>

namespace oscilla::ui {

LaneChooser::LaneChooser(Document& document, QWidget* parent) : QWidget(parent) {
    auto* verdicts = new Verdicts(document, this);
    auto* method = new MethodBox("integrator", "Integrator", *verdicts);
    auto* compare =
        introduce(new QToolButton, "compare",
                  "Run several integrators side by side, and set their steps, tolerances and parameters",
                  "Compare integrators");
    compare->setFocusPolicy(Qt::StrongFocus);
    setLayout(hBox({method, compare}, {.margins = noMargins, .spacing = 4}));
    setFocusProxy(method);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);

    const auto showLanes = [&document, method, compare] {
        const std::vector<LaneSpec>& lanes = document.setup().lanes;
        method->setMethod(lanes.front().method);
        compare->setText("Compare (8)"); // The widest text sets the width, so that nothing moves.
        compare->setFixedWidth(compare->sizeHint().width());
        compare->setText(lanes.size() > 1 ? QString("Compare (%1)").arg(lanes.size()) : "Compare…");
    };
    showLanes();
    connect(&document, &Document::setupChanged, this, showLanes);
    connect(&Appearance::instance(), &Appearance::changed, this, showLanes, Qt::QueuedConnection);
    connect(method, &MethodBox::chosen, this, [&document, showLanes](const std::string& id) {
        std::vector<LaneSpec> lanes = document.setup().lanes;
        lanes.front().method = id;
        if (!document.apply(SetLanes{lanes}))
            showLanes();
    });
    connect(compare, &QToolButton::clicked, this, [this, &document, verdicts] {
        auto* popup = findChild<ComparePopup*>();
        (popup ? popup : new ComparePopup(document, *verdicts, *this))->open();
    });
}

} // namespace oscilla::ui
