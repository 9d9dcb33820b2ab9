#include "core/analysis/comparison/accuracy_study.h"
#include "core/analysis/comparison/scoreboard.h"
#include "core/analysis/comparison/step_advice.h"
#include "core/base/text.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

Setup withLanes(ModelPtr model, std::string_view lanes) {
    Setup setup = defaultSetup(std::move(model));
    setup.lanes = parseLanes(lanes, {}, {});
    return setup;
}

Setup secondOrderSetup(const std::string& force, std::string_view lanes, double dt, double until) {
    Setup setup = withLanes(
        readModel({"test", "[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '" + force + "'\n"}), lanes);
    setup.dt = dt;
    setup.until = until;
    return setup;
}

QString adviceFor(const Setup& setup) {
    return QString::fromStdString(joined(stepAdvice(setup), "\n"));
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT
private slots:
    void scoreboardHoldsTheLargestErrors() {
        const Scoreboard board =
            scoreLanes(withLanes(loadModel("three-springs"), "implicit-euler,rk4,exact,dopri5:rtol=1e-4"));
        COMPARE_NEAR(board.lanes[0].energyError, 0.9988456129096976, 1e-12);
        COMPARE_NEAR(board.lanes[1].energyError, 0.0008878156672486276, 1e-12);
        QCOMPARE(board.lanes[1].outcome.statistics.evaluations, 4 * 450);
        COMPARE_NEAR(board.lanes[2].energyError, 0, 1e-13);
        COMPARE_NEAR(board.lanes[3].step * double(board.lanes[3].outcome.statistics.steps), 15, 1e-12);
        QVERIFY(board.lanes[3].step > 2.0 / 30);
    }

    void stateErrorIsTheDistanceFromTheClosedForm() {
        const LaneScore euler = scoreLanes(secondOrderSetup("-x", "euler", 0.1, 1)).lanes[0];
        COMPARE_NEAR(euler.stateError, std::abs(std::pow(Complex(1, 0.1), 10) - std::polar(1.0, 1.0)), 1e-14);
        QVERIFY(std::isnan(euler.energyError));
    }

    void laneThatNeverMovesHasNoScore() {
        const LaneScore stuck = scoreLanes(secondOrderSetup("sqrt(x - 2)", "rk4", 0.1, 1)).lanes[0];
        QVERIFY(stuck.outcome.failure && std::isnan(stuck.stateError));
    }

    void warnsOfBlowUpAndOfHeavyDamping() {
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.03, 3)), "numerical growth");
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.025, 3)), "numerical damping");
        // RK4 takes (ω dt)⁶/144 off the amplitude in a step: 6 % over the run at 0.005, and most of it at
        // 0.01.
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.03, 3)), "A step of 0.005 would do");
        QCOMPARE(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.005, 3)), "");
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "implicit-midpoint", 0.02, 3)),
                        "21 % too slow");
        QCOMPARE(adviceFor(secondOrderSetup("-10000*x", "exact,dopri5", 1, 3)), "");
    }

    void warnsOfAStiffDecayOnlyWhereItHarms() {
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-x - 1000*v", "rk4", 0.01, 3)),
                        "time constant of 0.001 s");
        QCOMPARE(adviceFor(secondOrderSetup("-x - 1000*v", "implicit-euler,radau5", 0.01, 3)), "");
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-x - 1e10*v", "dopri5", 0.01, 3)), "radau5");
        VERIFY_CONTAINS(adviceFor(secondOrderSetup("-x - 1000*x^2*v", "rk4", 0.01, 3)), "too long");
    }

    void noBundledModelStartsWithAWarning() {
        for (const BundledModel& bundled : bundledModels())
            QCOMPARE(adviceFor(defaultSetup(loadModel(std::string(bundled.id)))), "");
    }

    void tellsPhysicalFromNumericalGrowth() {
        const ModelPtr rotor = loadModel("rotor");
        const Setup excited = presetSetup(rotor, "self-excited");
        VERIFY_CONTAINS(QString::fromStdString(physicalGrowthNote(excited).value_or("")), "physics");
        QCOMPARE(adviceFor(excited), "");
        QVERIFY(!physicalGrowthNote(withLanes(rotor, "euler")));
        VERIFY_CONTAINS(adviceFor(withLanes(rotor, "euler")), "numerical growth");
    }

    void everyMethodShowsItsOrderOnTheFourOscillators() {
        for (const char* id : {"rotor", "three-springs", "driven-blocks", "mass-spring-damper"}) {
            Setup setup = defaultSetup(loadModel(id));
            for (const Method& method : methods()) {
                if (method.family == Family::Exact)
                    continue;
                setup.lanes = {{method.id}};
                const double order = studyAccuracy(setup, Refinement::Step).curves[0].order.value_or(0);
                QVERIFY2(std::abs(order - method.order) < 0.1 * method.order,
                         qPrintable(QString("%1, %2: %3").arg(id, method.id.c_str()).arg(order)));
            }
        }
    }

    void highOrderWinsAtTightTolerances() {
        const AccuracyStudy study = studyAccuracy(withLanes(loadModel("pendulum"), "bogacki-shampine,dop853"),
                                                  Refinement::StepOrTolerance);
        const auto costOfEightDigits = [](const AccuracyCurve& curve) {
            const auto point =
                std::ranges::find_if(curve.points, [](const AccuracyPoint& p) { return p.error < 1e-8; });
            return point == curve.points.end() ? std::nan("") : point->evaluations;
        };
        QVERIFY(50 * costOfEightDigits(study.curves[1]) < costOfEightDigits(study.curves[0]));
    }

    void studyStopsWhenAsked() {
        std::stop_source source;
        const Progress progress{source.get_token(), [&](double) { source.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 studyAccuracy(defaultSetup(loadModel("rotor")), Refinement::Step, progress));
    }
};

OSCILLA_SUITE(ComparisonTest)
#include "comparison_test.moc"
