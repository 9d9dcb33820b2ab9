#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "ui/document/document.h"
#include "ui/figure/pinned_runs.h"
#include "ui/panels/transport/unpin_menu.h"

#include <QSignalSpy>

using namespace oscilla;
using namespace oscilla::ui;

namespace {

void pinWithDamping(Document& document, double damping) {
    document.reset();
    document.apply(SetValue{"c", damping});
    document.advance(10);
    document.pin();
}

QStringList pinLabelsOf(const Document& document) {
    QStringList labels;
    for (const PinStyle& style : pinStyles(document.frame()->pins, document.setup()))
        labels << style.label.plain().simplified().section(' ', 0, 3);
    return labels;
}

} // namespace

class PinnedRunsTest : public QObject {
    Q_OBJECT
private slots:
    void aFamilyIsNamedByWhatVaries() {
        Document document(loadExperiment("mass-spring-damper"));
        for (const double damping : {0.25, 1.0, 2.0, 2.0})
            pinWithDamping(document, damping);
        QCOMPARE(pinLabelsOf(document), (QStringList{"Pinned: c = 0.25", "Pinned: c = 1", "Pinned: c = 2"}));
        VERIFY_CONTAINS(familyStyles(document.pins(), document.setup()).back().label.plain().simplified(),
                        "Now: c = 2");
        document.apply(SetValue{"c", 3});
        for (const PinStyle& style : familyStyles(document.pins(), document.setup()))
            QVERIFY(style.label.plain().simplified().startsWith("c = "));
    }

    void onePinTooManyIsRefusedAndTheMenuMakesRoom() {
        Document document(loadExperiment("mass-spring-damper"));
        UnpinMenu menu(document);
        QVERIFY(!menu.menuAction()->isEnabled());
        const QSignalSpy problems(&document, &Document::problem);
        for (const double damping : {1, 2, 3, 4, 5, 6})
            pinWithDamping(document, damping);
        QCOMPARE(problems.size(), 1);
        QCOMPARE(pinLabelsOf(document).back(), "Pinned: c = 5");

        emit menu.aboutToShow();
        menu.actions()[1]->trigger();
        document.pin();
        QCOMPARE(pinLabelsOf(document)[1], "Pinned: c = 3");
        QCOMPARE(document.pins()[1]->slot, 2U);
        QCOMPARE(document.pins().back()->slot, 1U);
        menu.actions().back()->trigger();
        QVERIFY(document.frame()->pins.empty());
    }
};

OSCILLA_SUITE(PinnedRunsTest)
#include "pinned_runs_test.moc"
