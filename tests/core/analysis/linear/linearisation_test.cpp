#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/phase/phase_field.h"
#include "core/analysis/linear/structure/classification.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "tests/core/analysis/linear/linear_support.h"
#include "tests/support/python.h"

#include <QJsonArray>

using namespace oscilla;
using namespace oscilla::test;

class LinearisationTest : public QObject {
    Q_OBJECT

    static Matrix matrixFromJson(const QJsonArray& rows) {
        Matrix matrix(rows.size(), rows[0].toArray().size());
        for (std::size_t i = 0; i < matrix.rows(); ++i)
            for (std::size_t j = 0; j < matrix.columns(); ++j)
                matrix(i, j) = rows[i].toArray()[j].toDouble();
        return matrix;
    }

    static Stability rotorStability(const char* name, double value) {
        Setup setup = bundledSetup("rotor");
        setValue(setup, name, value);
        return stabilityOf(analyseAt(setup).poles);
    }

private slots:
    void matchesSymPy_data() {
        QTest::addColumn<QJsonObject>("expected");
        int number = 0;
        for (const QJsonValue& point : referenceData("linear.json")["points"].toArray())
            QTest::addRow("%s %d", qPrintable(point["model"].toString()), ++number) << point.toObject();
    }

    void matchesSymPy() {
        QFETCH(QJsonObject, expected);
        const Setup setup = bundledSetup(expected["model"].toString().toStdString());
        OperatingPoint point = zeroPoint(*setup.model);
        const QJsonObject at = expected["at"].toObject();
        for (const QString& name : at.keys())
            setCoordinate(point, *setup.model, name.toStdString(), at[name].toDouble());
        const auto [unused, linear, poles] = analyseAt(setup, {PointChoice::Kind::Fixed, point});

        QCOMPARE(linear.isEquilibrium(), expected["equilibrium"].toBool());
        const std::vector<LabelledMatrix> matrices = stateSpaceMatrices(*setup.model, linear);
        for (const LabelledMatrix& matrix : std::span(matrices).first(3))
            COMPARE_NEAR(
                largestDifference(matrix.values, matrixFromJson(expected[matrix.name.c_str()].toArray())), 0,
                1e-12);
        const Matrix values = matrixFromJson(expected["eigenvalues"].toArray());
        QCOMPARE(poles.size(), values.rows());
        for (std::size_t i = 0; i < poles.size(); ++i)
            COMPARE_NEAR(std::abs(poles[i] - Complex(values(i, 0), values(i, 1))), 0, 1e-10);
        QCOMPARE(controllabilityOf(linear.a, matrices[1].values, poles).dimension,
                 expected["controllable_states"].toInt());
        QCOMPARE(observabilityOf(linear.a, linear.c, poles).dimension, expected["observable_states"].toInt());
    }

    void rotorLosesStabilityWhereItShould() {
        QCOMPARE(rotorStability("c", 0.09176595), Stability::Unstable);
        QCOMPARE(rotorStability("c", 0.09176605), Stability::Stable);
        QCOMPARE(rotorStability("J", 0.11012365), Stability::Stable);
        QCOMPARE(rotorStability("J", 0.11012375), Stability::Unstable);
        QCOMPARE(rotorStability("J", 2.18277675), Stability::Unstable);
        QCOMPARE(rotorStability("J", 2.18277685), Stability::Stable);
    }

    void roundingDecidesNoStability() {
        for (const char* id : {"double-integrator", "three-springs", "quadrotor"})
            QCOMPARE(stabilityOf(analyseAt(bundledSetup(id)).poles), Stability::Marginal);
        const auto freeMasses =
            analyseAt(typedSetup("x = v; y = z; v = 0.7*(y - x)/1.3; z = 0.7*(x - y)/2.9")).poles;
        QCOMPARE(stabilityOf(freeMasses), Stability::Marginal);
        QCOMPARE(std::ranges::count(freeMasses, Complex()), 2);
        QCOMPARE(stabilityOf(polesOf(chainMatrix(30, 1e4))), Stability::Marginal);
        QCOMPARE(stabilityOf(polesOf({{0, 1}, {-1, 1e-11}})), Stability::Unstable);
        QCOMPARE(stabilityOf(polesOf({{0, 1}, {-1, -1e6}})), Stability::Stable);
    }

    void saysWhenAPointIsNoEquilibriumAndHoldsIt() {
        const Setup setup = bundledSetup("pendulum");
        const Linearisation linear = analysedAt(setup, "theta=pi/3").linear;
        COMPARE_NEAR(linear.a(1, 0), -4.905, 1e-14);
        VERIFY_CONTAINS(equilibriumNotice(*setup.model, linear).c_str(), "no equilibrium: omega");
        COMPARE_NEAR(analyseAt(setup, {PointChoice::Kind::Held, linear.point}).linear.point.inputs[0],
                     8.4957092, 5e-8);
        QVERIFY(analysedAt(setup, "theta=pi/3, u=8.4957092").linear.isEquilibrium());
        QVERIFY(!analysedAt(typedSetup("x = sin(t) - x"), "x=0").linear.isEquilibrium());

        const Setup cart = bundledSetup("cart-pole");
        Lineariser lineariser(cart);
        QVERIFY(!holdingInputs(lineariser, analysedAt(cart, "theta=0.2").linear.point));
    }

    void findsTheDefaultPoint() {
        const auto blocks = analyseAt(bundledSetup("driven-blocks")).linear.point.states;
        COMPARE_NEAR(largestDifference(columnMatrix(blocks), {{7}, {15}, {0}, {0}}), 0, 1e-14);
        QCOMPARE(analyseAt(typedSetup("x = v; v = u")).linear.point.states, (std::vector{0.5, 0.0}));
        QCOMPARE(analyseAt(typedSetup("x = -x^3")).linear.point.states[0], 0.0);
        VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(typedSetup("x = 1 + x^2")); }), "no equilibrium");
        VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(typedSetup("x = exp(-x)")); }), "no equilibrium");
        VERIFY_CONTAINS(messageOf<MathError>([] { analysedAt(typedSetup("x = sqrt(x)"), "x=0"); }),
                        "equation for x");
    }

    void listsEachEquilibriumOnce() {
        const auto kinds = [](const Setup& setup) {
            Lineariser lineariser(setup);
            QStringList found;
            for (const Equilibrium& equilibrium : findEquilibria(lineariser, zeroPoint(*setup.model)))
                found << equilibriumKind(equilibrium.poles).c_str();
            return found.join(", ");
        };
        QCOMPARE(kinds(bundledSetup("pendulum")), "stable focus, unstable saddle");
        QCOMPARE(kinds(typedSetup("x = v; v = x - x^3")),
                 "unstable saddle, marginal centre, marginal centre");
        QCOMPARE(kinds(bundledSetup("cart-pole")), "unstable saddle, marginal");
        QCOMPARE(kinds(bundledSetup("double-integrator")), "marginal, may drift");
        QCOMPARE(kinds(bundledSetup("two-link-arm")).count(','), 3);
        QCOMPARE(kinds(typedSetup("x = x*exp(-x^2)")).count("unstable"), 1);
        QCOMPARE(kinds(typedSetup("x = x*exp(-x^2)")).count(','), 0);
        QCOMPARE(kinds(typedSetup("x = x*(1 - x/1e5)")).count(','), 1);
    }

    void findsEquilibriaFarFromTheStart() {
        const Setup lorenz = typedSetup("x = 10*(y - x); y = x*(28 - z) - y; z = x*y - 8/3*z");
        Lineariser lineariser(lorenz);
        const std::vector<Equilibrium> found = findEquilibria(lineariser, zeroPoint(*lorenz.model));
        QCOMPARE(found.size(), 3);
        COMPARE_NEAR(found[1].point.states[0] * found[2].point.states[0], -72, 1e-10);
        COMPARE_NEAR(found[2].point.states[2], 27, 1e-12);
    }

    void aRefusedPointIsExplained() {
        VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(typedSetup("x = u - sqrt(x)")); }),
                        "default point");
        const Setup magnet = typedSetup("y = v; v = 9 - i^2/y^2; i = 100*(u - i)");
        for (const double current : {0.0, 1.0}) {
            LqrRequest request = lqrRequestOf(magnet);
            request.setPoint = OperatingPoint{{2, 0, current}, {0, 0}};
            VERIFY_CONTAINS(messageOf<MathError>([&] { designLqr(magnet, request); }),
                            "holds v still there. The model can rest at y=2, i=6, u=6");
        }
    }

    void givesMassDampingAndStiffness() {
        const LinearAnalysis blocks = analyseAt(bundledSetup("driven-blocks"));
        const auto form = mechanicalFormOf(blocks.model(), blocks.linear.a,
                                           energyHessian(blocks.setup, blocks.linear.point));
        COMPARE_NEAR(largestDifference(form->mass, {{1, 0}, {0, 2}}), 0, 1e-13);
        COMPARE_NEAR(largestDifference(form->damping, {{7, -4}, {-4, 4}}), 0, 1e-13);
        COMPARE_NEAR(largestDifference(form->stiffness, {{110, -60}, {-60, 60}}), 0, 1e-13);

        const LinearAnalysis cart = analyseAt(bundledSetup("cart-pole"));
        const auto coupled =
            mechanicalFormOf(cart.model(), cart.linear.a, energyHessian(cart.setup, cart.linear.point));
        COMPARE_NEAR(largestDifference(coupled->mass, {{0.7, -0.06}, {-0.06, 0.024}}), 0, 1e-15);
        COMPARE_NEAR(largestDifference(coupled->stiffness, {{0, 0}, {0, -0.588}}), 0, 1e-15);
    }

    void copiedMatricesReadBack() {
        const std::vector<LabelledMatrix> matrices{{"A", {{0.1, -2}, {1e-7, 4}}}, {"B", Matrix(2, 0)}};
        const std::string check = "assert A[0, 0] == 0.1 and A[1, 0] == 1e-7 and B.shape == (2, 0)";
        const ProgramResult python =
            runPython({"-c", (matrixCode(matrices, MatrixLanguage::NumPy) + check).c_str()});
        QVERIFY2(python.status == 0, qPrintable(python.error));
        VERIFY_CONTAINS(matrixCode(matrices, MatrixLanguage::Matlab).c_str(), "A = [0.1, -2;");
        VERIFY_CONTAINS(matrixCode(matrices, MatrixLanguage::Latex).c_str(), "1 \\times 10^{-7} & 4");
    }

    void classifiesFromTheEquations() {
        const auto titles = [](const Setup& setup) {
            const Classification kind = classify(setup);
            QStringList found;
            for (const Finding& finding : std::span(kind.findings).first(kind.findings.size() - 2))
                found << finding.title.c_str();
            return found.join(", ") +
                   QString(" %1/%2").arg(kind.independentInputs).arg(kind.degreesOfFreedom);
        };
        QCOMPARE(titles(bundledSetup("double-integrator")),
                 "Linear, Control-affine, Time-invariant, Fully actuated 1/1");
        QCOMPARE(titles(bundledSetup("three-springs")), "Linear, Time-invariant, Unactuated 0/2");
        QCOMPARE(titles(bundledSetup("driven-blocks")),
                 "Affine, Control-affine, Time-invariant, Fully actuated 2/2");
        QCOMPARE(titles(bundledSetup("rotor")),
                 "Nonlinear, Control-affine, Time-invariant, Underactuated 2/3");
        QCOMPARE(titles(bundledSetup("mobile-robot")),
                 "Nonlinear, Control-affine, Time-invariant, Underactuated 2/3");
        QCOMPARE(titles(bundledSetup("quadrotor")),
                 "Nonlinear, Control-affine, Time-invariant, Underactuated 4/6");
        QCOMPARE(titles(typedSetup("x = u + w + pulse(5, 1); y = 2*(u + w)")),
                 "Affine, Control-affine, Time-varying, Underactuated 1/2");
        QCOMPARE(titles(typedSetup("x = u*w")),
                 "Nonlinear, Not control-affine, Time-invariant, Fully actuated 1/1");
        QCOMPARE(classify(typedSetup("x = -sign(x)")).linearity, Linearity::Nonlinear);
        QCOMPARE(classify(typedSetup("x = -cos(t)*x + a*x^3", "[parameters]\na = 0")).linearity,
                 Linearity::Linear);
    }

    void findsNullclinesAndTheirCrossings() {
        PhaseField field(typedSetup("x = 1 - x^2 - y^2; y = x - y"));
        std::vector<double> grid;
        for (int i = 0; i < 30; ++i)
            grid.push_back(-2 + 0.137 * i);
        const ContourLines circle = zeroContour(
            [&](double x, double y) {
                return field.ratesAt({x, y})[0];
            },
            grid, grid);
        QVERIFY(circle.x.size() > 40);
        for (std::size_t i = 0; i + 1 < circle.x.size(); ++i)
            COMPARE_NEAR(std::hypot(circle.x[i], circle.y[i]), 1, 1e-7);
        QVERIFY(zeroContour([](double x, double) { return 1 / x; }, grid, grid).x.empty());

        const auto equilibria = field.equilibriaWithin({-2, -2}, {2, 2});
        QCOMPARE(equilibria.size(), 2);
        COMPARE_NEAR(std::abs(equilibria[0].point.states[0]), std::sqrt(0.5), 1e-15);
        QCOMPARE(PhaseField(bundledSetup("mass-spring-damper"))
                     .equilibriaWithin({-1, -1}, {1, 1})[0]
                     .point.states[0],
                 0.5);
    }
};

OSCILLA_SUITE(LinearisationTest)
#include "linearisation_test.moc"
