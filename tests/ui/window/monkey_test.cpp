#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/ui/window/monkey.h"
#include "tests/ui/window/qt_warnings.h"
#include "ui/theme/theme.h"

#include <QSettings>
#include <QTemporaryDir>

using namespace oscilla::test;

/// OSCILLA_MONKEY_ACTIONS and OSCILLA_MONKEY_SEED choose the run, and OSCILLA_MONKEY_TRACE=1 prints it.
/// A long run is made of rounds with consecutive seeds, so that a round that fails can be played alone.
class MonkeyTest : public QObject {
    Q_OBJECT

    static constexpr int actionsInRound = 250;

    static int setting(const char* variable, int otherwise) {
        return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : otherwise;
    }

private slots:
    void initTestCase() { cleanup(); }

    void cleanup() {
        QSettings().clear();
        oscilla::ui::Appearance::instance().apply(false, false);
    }

    void randomUseGivesNoCrashHangOrWarning_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("actions");
        int seed = setting("OSCILLA_MONKEY_SEED", 1);
        for (int left = setting("OSCILLA_MONKEY_ACTIONS", actionsInRound); left > 0;
             left -= actionsInRound, ++seed)
            QTest::addRow("seed %d", seed) << seed << std::min(left, actionsInRound);
    }

    void randomUseGivesNoCrashHangOrWarning() {
        QFETCH(int, seed);
        QFETCH(int, actions);
        const QTemporaryDir folder;
        for (const QString file :
             {"tests/data/measured/tracker-tabs.txt", "tests/data/measured/pasco.csv",
              "resources/models/mass-spring-damper.toml", "resources/models/cart-pole.toml"})
            writeTo(folder.filePath(file.section('/', -1)), contentsOf(sourcePath(file)));
        writeTo(folder.filePath("broken.toml"), "[states\n");

        const QString startingFolder = QDir::currentPath();
        QDir::setCurrent(folder.path());
        const QtWarnings warnings;
        Monkey monkey(static_cast<unsigned>(seed), folder.path(), setting("OSCILLA_MONKEY_TRACE", 0) != 0);
        monkey.play(actions);
        QDir::setCurrent(startingFolder);

        QCOMPARE(warnings.text(), QString());
        QVERIFY(monkey.history().size() >= actions);
        QVERIFY2(actions < actionsInRound || monkey.largestStatePainted() > 1e50, "no run got near overflow");
        QCOMPARE(QDir(folder.path()).entryList({"*.part"}, QDir::Files | QDir::Hidden), QStringList());
    }
};

OSCILLA_SUITE(MonkeyTest)
#include "monkey_test.moc"
