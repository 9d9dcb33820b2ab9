#include "core/io/experiment_file.h"
#include "tests/support/comma_locale.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/widgets/value_slider.h"
#include "ui/window/experiment_files.h"
#include "ui/window/main_window.h"

#include <QLineEdit>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

class WindowLocaleTest : public QObject {
    Q_OBJECT

    /// Types some values, and saves the run.
    static void recordRun(const QString& path) {
        MainWindow window(loadExperiment("rotor"));
        window.show();
        auto& stiffness = find<QLineEdit>(find<ValueSlider>(window, "k1"), "field");
        typeInto(stiffness, "1.250");
        typeInto(find<QWidget>(find<ValueSlider>(window, "dt"), "field"), "2.5e-2");
        typeInto(find<QWidget>(window, "duration"), "1234.5");
        window.document().advance(20);
        QCOMPARE(valueOf(window.document().setup(), "k1"), 1.25);
        QCOMPARE(window.document().setup().dt, 0.025);
        QCOMPARE(window.document().setup().until, 1234.5);
        QCOMPARE(stiffness.text(), "1.25");
        QVERIFY(find<ExperimentFiles>(window).saveTo(path));
    }

private slots:
    void aDecimalCommaAndAnAccentedPathChangeNothing() {
        const QTemporaryDir folder;
        const QString plain = folder.filePath("plain.oscilla");
        const QString foreign = folder.filePath("Übung 3 – été 振動.oscilla");
        recordRun(plain);
        const CommaLocale german;
        QVERIFY(CommaLocale::isInForce());
        recordRun(foreign);
        QCOMPARE(contentsOf(foreign), contentsOf(plain));

        MainWindow window(loadExperiment("pendulum"));
        window.openFile(foreign);
        QCOMPARE(valueOf(window.document().setup(), "k1"), 1.25);
    }
};

OSCILLA_SUITE(WindowLocaleTest)
#include "window_locale_test.moc"
