#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/overflow.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QLabel>

using namespace oscilla;
using namespace oscilla::ui;

class WindowOverflowTest : public QObject {
    Q_OBJECT
private slots:
    void paintsEveryStageAndSaysWhyItStopped_data() {
        QTest::addColumn<QString>("id");
        for (const BundledModel& model : bundledModels())
            QTest::newRow(std::string(model.id).c_str()) << QString::fromStdString(std::string(model.id));
    }

    void paintsEveryStageAndSaysWhyItStopped() {
        QFETCH(QString, id);
        MainWindow window({test::overflowingSetup(loadModel(id.toStdString()))});
        window.resize(1000, 600);
        window.show();
        test::find<QAction>(window, "velocity-arrows").trigger();
        test::find<QAction>(window, "force-arrows").trigger();
        Document& document = window.document();
        QVERIFY(document.arrows().showsAll(ArrowKind::Velocity));
        for (std::int64_t stride = 2; stride < 1000 && !document.frame()->lanes[0].failure;
             stride += stride / 2) {
            document.advance(stride);
            window.grab();
        }
        QVERIFY(test::largestStateIn(*document.frame()) > 1e50);
        VERIFY_CONTAINS(test::find<QLabel>(window, "run-notes").text(), "Euler stopped at t = ");
    }
};

OSCILLA_SUITE(WindowOverflowTest)
#include "window_overflow_test.moc"
