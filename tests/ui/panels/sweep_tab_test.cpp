#include "core/model/model_reader.h"
#include "core/simulation/run/run.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/options/setup_options.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/panels/sweep/sweep_tab.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

namespace {

/// A Sweep tab as large as in a small window.
struct ShownSweepTab {
    explicit ShownSweepTab(Setup setup) : document({std::move(setup)}), tab(document) {
        tab.resize(960, 560);
        tab.show();
    }
    explicit ShownSweepTab(const char* model) : ShownSweepTab(defaultSetup(loadModel(model))) {}

    bool finishes() {
        return QTest::qWaitFor([&] { return !job.isBusy(); }, 120'000);
    }
    void choose(QComboBox& box, const QString& item) {
        const int index = std::max(box.findText(item), box.findData(item));
        QVERIFY2(index >= 0, qPrintable(item));
        box.setCurrentIndex(index);
        emit box.activated(index);
    }
    void choose(const QString& box, const QString& item) { choose(find<QComboBox>(tab, box), item); }
    void vary(const QString& axis, const QString& name, const QStringList& range) {
        auto& editor = find<QWidget>(tab, axis);
        choose(find<QComboBox>(editor, "name"), name);
        for (int i = 0; i < 3; ++i)
            test::typeInto(find<QLineEdit>(editor, QStringList{"from", "to", "count"}[i]), range[i]);
    }
    void type(const QString& field, const QString& text) {
        test::typeInto(find<QLineEdit>(tab, field), text);
    }
    void click(QPointF value) { QTest::mouseClick(&view, Qt::LeftButton, {}, view.pixelOf(value).toPoint()); }
    QString note() { return find<QLabel>(tab, "sweep-note").text(); }

    Document document;
    SweepTab tab;
    ChartView& view = find<ChartView>(tab, "sweep-chart");
    Job& job = *tab.findChild<Job*>({}, Qt::FindDirectChildrenOnly);
};

} // namespace

class SweepTabTest : public QObject {
    Q_OBJECT
private slots:
    void opensOnAResonanceCurveThatFollowsTheSliders() {
        ShownSweepTab shown("mass-spring-damper");
        QVERIFY(shown.tab.minimumSizeHint().width() < 960 && shown.tab.minimumSizeHint().height() < 560);
        for (const double damping : {0.5, 1.0}) {
            shown.document.apply(SetValue{"c", damping});
            const auto showsTheGain = [&] {
                const Series& curve = shown.view.chart().series.at(0);
                for (std::size_t i = 0; i < curve.x.size(); ++i) {
                    const double omega = curve.x[i];
                    if (!(std::abs(curve.y[i] * std::hypot(2 - omega * omega, damping * omega) - 1) < 1e-3))
                        return false;
                }
                return curve.x.size() > 100;
            };
            QTRY_VERIFY_WITH_TIMEOUT(!shown.job.isBusy() && showsTheGain(), 60'000);
        }
        VERIFY_CONTAINS(shown.note(), "sine of amplitude 1");
    }

    void measuresATypedExpression() {
        ShownSweepTab shown("mass-spring-damper");
        shown.choose("picture", "Curve of a measure");
        shown.vary("across", "k", {"1", "4", "4"});
        shown.choose("measure", "Peak");
        shown.choose("measured", "Expression…");
        shown.type("measured-expression", "-k^2");
        QTRY_VERIFY_WITH_TIMEOUT(!shown.view.chart().series.empty() &&
                                     shown.view.chart().series[0].y == std::vector<double>({1, 4, 9, 16}),
                                 60'000);
    }

    void aClickOnTheStabilityMapRunsThatPoint() {
        ShownSweepTab shown("rotor");
        shown.choose("picture", "Map of stability");
        shown.vary("across", "J", {"0.03", "3", "5"});
        shown.vary("up", "c", {"0.1", "0.9", "5"});
        QVERIFY(shown.finishes());
        const Field& field = shown.view.chart().fields.at(0);
        for (std::size_t i = 0; i < 5; ++i)
            QCOMPARE(field.values[i] > 0, field.x[i] > 0.1101237 && field.x[i] < 2.1827768);

        shown.click({0.31, 0.28});
        COMPARE_NEAR(valueOf(shown.document.setup(), "J"), 0.3, 1e-15);
        COMPARE_NEAR(valueOf(shown.document.setup(), "c"), 0.3, 1e-15);
        QVERIFY(shown.document.isPlaying());
        QCOMPARE(shown.view.chart().marks.back().y, valueOf(shown.document.setup(), "c"));
    }

    void branchesLieOverTheSweepAndFollowTheSliders() {
        ShownSweepTab shown(presetSetup(loadModel("duffing"), "jump"));
        auto& offer = find<QAbstractButton>(shown.tab, "unstable-branches");
        QTRY_VERIFY_WITH_TIMEOUT(offer.isVisible(), 60'000);
        QTest::mouseClick(&offer, Qt::LeftButton);
        QVERIFY(shown.finishes());
        const auto curve = [&](const char* name) {
            const auto& all = shown.view.chart().series;
            const auto found = std::ranges::find(all, RichText(name), &Series::name);
            return found == all.end() ? Series() : *found;
        };
        const Series unstable = curve("Unstable orbit");
        QVERIFY(unstable.dash > 0 && curve("Stable orbit").dash == 0 && curve("Backbone").x.size() > 10);
        // Each jump of the sweep is within a step of its fold.
        for (const auto& [name, fold] :
             {std::pair{"Swept up", unstable.x.back()}, {"Swept down", unstable.x.front()}}) {
            const Series swept = curve(name);
            const auto jump =
                std::ranges::adjacent_find(swept.y, [](double a, double b) { return a - b > 0.7; });
            QVERIFY(jump != swept.y.end());
            COMPARE_NEAR(swept.x[jump - swept.y.begin()], fold, 1.5 * (swept.x[1] - swept.x[0]));
        }
        QCOMPARE(shown.tab.commandLine().words().join(' '), "continue --vary omega=0.5:2 --orbit");

        const std::vector<Panel> panels = FigureDialog(shown.document, shown.tab).figure().panels;
        QCOMPARE(panels.size(), 1);
        QCOMPARE(std::ranges::count(shown.view.chart().marks, RichText("now"), &Mark::label), 1);
        QCOMPARE(std::ranges::count(std::get<Chart>(panels[0]).marks, RichText("now"), &Mark::label), 0);

        shown.document.apply(SetValue{"delta", 0.5});
        QTRY_VERIFY_WITH_TIMEOUT(!shown.job.isBusy() && curve("Unstable orbit").x.empty(), 60'000);
        QVERIFY(!curve("Stable orbit").x.empty());
    }

    void aClickRunsAnUnstableOrbitAndShowsItsMultipliers() {
        ShownSweepTab shown(presetSetup(loadModel("duffing"), "jump"));
        shown.choose("picture", "Branches, stable and unstable");
        QVERIFY(shown.finishes());
        const Series unstable =
            *std::ranges::find(shown.view.chart().series, RichText("Unstable orbit"), &Series::name);
        const std::size_t middle = unstable.x.size() / 2;
        shown.click({unstable.x[middle], unstable.y[middle]});
        QVERIFY(shown.document.isPlaying());
        const double omega = valueOf(shown.document.setup(), "omega");
        QCOMPARE(omega, unstable.x[middle]);
        VERIFY_CONTAINS(shown.note(), "Unstable orbit at omega = ");
        auto& spectrum = find<ChartView>(shown.tab, "branch-spectrum");
        QVERIFY(spectrum.isVisible());
        const auto& roots = spectrum.chart().series;
        QVERIFY(roots.size() == 3 && roots[2].x.at(0) > 1);
        COMPARE_NEAR(roots[1].x.at(0) * roots[2].x[0], std::exp(-0.1 * 2 * std::numbers::pi / omega), 1e-9);

        const std::vector<double> start = initialState(shown.document.setup());
        Run run = runOf(ModelSystem(shown.document.setup()), {"dop853"});
        QVERIFY(run.reach(2 * std::numbers::pi / omega));
        COMPARE_NEAR(run.states()[0], start[0], 1e-6);
        QCoreApplication::processEvents();
        QVERIFY(!shown.job.isBusy());
    }

    void theRotorsCycleFillsThePlotBetweenItsHopfPoints() {
        ShownSweepTab shown("rotor");
        shown.choose("picture", "Branches, stable and unstable");
        QVERIFY(shown.finishes());
        const Chart chart = shown.view.shownChart();
        VERIFY_CONTAINS(chart.marks.at(0).label.plain(), "Hopf at 0.1101, supercritical, 2.25 rad/s");
        VERIFY_CONTAINS(chart.marks.at(1).label.plain(), "Hopf at 2.183");
        QVERIFY(chart.y.range->min > -0.5 && chart.y.range->max > 2);
        shown.click({*chart.marks[1].x, 0});
        VERIFY_CONTAINS(shown.note(), "Hopf point at J = 2.18277681,");
    }

    void branchesOfAContactAreRefusedByName() {
        ShownSweepTab shown("bouncing-ball");
        shown.choose("picture", "Branches, stable and unstable");
        QTRY_VERIFY(shown.note().contains("the contact 'table'"));
        QVERIFY(shown.view.chart().series.empty());
    }

    void aClickChoosesTheBranchOfAJump() {
        Setup setup = defaultSetup(loadModel("duffing"));
        for (const auto& [name, value] :
             {std::pair("alpha", 1.0), {"beta", 0.2}, {"delta", 0.1}, {"gamma", 0.3}})
            setValue(setup, name, value);
        ShownSweepTab shown(setup);
        shown.vary("across", "omega", {"1", "1.4", "41"});
        QVERIFY(shown.finishes());
        for (const std::size_t pass : {0, 1}) {
            const double amplitude = shown.view.chart().series.at(pass).y.at(28);
            COMPARE_NEAR(amplitude, pass == 0 ? 2.2 : 0.49, 0.05);
            shown.click({1.28, amplitude});
            const std::vector<double> start = initialState(shown.document.setup());
            COMPARE_NEAR(std::hypot(start[0], start[1] / 1.28), amplitude, 0.12);
        }
    }

    void theCommandLineGivesTheSameNumbers() {
        ShownSweepTab shown("rotor");
        shown.choose("picture", "Curve of a measure");
        shown.vary("across", "k1", {"1", "3", "9"});
        shown.choose("measure", "RMS");
        shown.choose("measured", "x2");
        shown.type("settle", "1");
        shown.type("until", "2*pi");
        QVERIFY(shown.finishes());
        QStringList words = shown.tab.commandLine().words();
        words.insert(1, "rotor");
        const QStringList rows = test::runOscilla(words).out.split('\n');
        QCOMPARE(rows[0], "k1,rms:x2");
        for (int i = 0; i < 9; ++i)
            QVERIFY(rows.at(i + 1).section(',', 1).toDouble() == shown.view.chart().series.at(0).y.at(i));
    }

    void theCommandLineRemakesThePictureAfterAClickAndABadField() {
        ShownSweepTab shown("duffing");
        shown.vary("across", "omega", {"1.1", "1.3", "3"});
        QVERIFY(shown.finishes());
        shown.click({1.2, shown.view.chart().series.at(0).y.at(1)});
        QVERIFY(valueOf(shown.document.setup(), "x") != 1);
        shown.type("until", "soon");

        const QStringList words =
            QStringList{"sweep", "duffing"} + optionsFor(shown.document.setup()).words();
        const QStringList rows =
            test::runOscilla(words + shown.tab.commandLine().words().mid(1)).out.split('\n');
        QCOMPARE(rows.size(), 8);
        for (int i = 0; i < 6; ++i)
            QVERIFY(rows.at(i + 1).section(',', 2).toDouble() ==
                    shown.view.chart().series.at(i / 3).y.at(i % 3));
    }

    void aClickAmongOrbitsTakesTheNearestOnesValue() {
        ShownSweepTab shown("duffing");
        shown.choose("picture", "Poincaré section");
        shown.type("until", "200");
        shown.vary("across", "gamma", {"0.1", "0.2", "2"});
        QVERIFY(shown.finishes());
        const Series orbit = shown.view.chart().series.at(1);
        shown.click({orbit.x.back(), orbit.y.back()});
        QCOMPARE(valueOf(shown.document.setup(), "gamma"), 0.2);
        COMPARE_NEAR(valueOf(shown.document.setup(), "x"), orbit.x.back(), 0.01);
    }

    void blowUpsAreMarkedAndABadFieldKeepsThePicture() {
        ShownSweepTab shown(
            defaultSetup(readModel({"runaway", "[states]\nx = 1\n[equations]\nx = \"x^2\""})));
        shown.vary("across", "x", {"-1", "1", "5"});
        QVERIFY(shown.finishes());
        QCOMPARE(shown.view.chart().series.back().x, (std::vector{0.5, 1.0}));
        QVERIFY(shown.note().contains(QRegularExpression("2 of \\d+ runs of \\S+ blew up")));
        shown.type("until", "soon");
        VERIFY_CONTAINS(shown.note(), "soon");
        QCOMPARE(shown.view.chart().series.at(0).x.size(), 5U);
    }

    void aTypedRangeStaysThroughAChangeOfPicture() {
        ShownSweepTab shown("duffing");
        shown.choose("picture", "Bifurcation diagram");
        shown.vary("across", "gamma", {"0.25", "0.32", "8"});
        shown.type("until", "700");
        shown.choose("picture", "Lyapunov exponent");
        QCOMPARE(find<QLineEdit>(find<QWidget>(shown.tab, "across"), "to").text(), "0.32");
        QCOMPARE(find<QLineEdit>(shown.tab, "until").text(), "700");
    }

    void aLongSweepFillsInCanBeCancelledAndRestsWhileHidden() {
        ShownSweepTab shown("rotor");
        shown.choose("picture", "Map of a measure");
        shown.vary("across", "J", {"0.1", "3", "500"});
        shown.vary("up", "c", {"0", "1", "500"});
        shown.type("until", "200");
        QTRY_VERIFY_WITH_TIMEOUT(
            !shown.view.chart().fields.empty() && shown.view.chart().fields[0].y.size() == 500, 60'000);
        QVERIFY(shown.job.isBusy());
        QVERIFY(std::ranges::all_of(shown.view.chart().fields[0].values,
                                    [](double value) { return std::isfinite(value); }));

        QTest::mouseClick(&find<QAbstractButton>(shown.tab, "cancel"), Qt::LeftButton);
        QVERIFY(!shown.job.isBusy());
        VERIFY_CONTAINS(shown.note(), "cancelled");
        QTest::mouseClick(&find<QAbstractButton>(shown.tab, "sweep-again"), Qt::LeftButton);
        QVERIFY(shown.job.isBusy());
        shown.tab.hide();
        QVERIFY(!shown.job.isBusy());
    }
};

OSCILLA_SUITE(SweepTabTest)
#include "sweep_tab_test.moc"
