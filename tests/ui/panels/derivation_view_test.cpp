#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "ui/panels/math/derivation_view.h"
#include "ui/panels/math/formula_view.h"

#include <QApplication>
#include <QClipboard>
#include <QPushButton>
#include <QScrollBar>

using namespace oscilla;
using namespace oscilla::ui;

class DerivationViewTest : public QObject {
    Q_OBJECT
private slots:
    void followsTheModelAndCopies() {
        Document document(defaultExperiment(loadModel("cart-pole")));
        DerivationView view(document);
        view.show();
        const auto* formulas = view.findChild<FormulaView*>();
        QTRY_VERIFY(!formulas->sections().empty());
        QTest::mouseClick(view.findChild<QPushButton*>("copyLatex"), Qt::LeftButton);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), R"(\left(M + m\right)\,\ddot{p})");

        document.open(defaultExperiment(loadModel("driven-blocks")));
        QTRY_COMPARE(formulas->sections().front().title, "Definitions");
        QTest::mouseClick(view.findChild<QPushButton*>("copyText"), Qt::LeftButton);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "m2*x2'' + c2*(x2' - x1') + k2*e2 = -F2");
    }

    void longSumsWrap() {
        const Formula sum = Formula::sum(std::vector(200, Formula::symbol("theta1", 1)));
        FormulaView view;
        view.resize(400, 120);
        view.show();
        view.setSections({{"Sum",
                           {},
                           {Formula::equation(Formula::symbol("x"),
                                              Formula::power(Formula::symbol("a"), Formula::number(2))),
                            Formula::equation(Formula::symbol("y"), Formula::negation(sum))}}});
        QCOMPARE(view.horizontalScrollBar()->maximum(), 0);
        QVERIFY(view.verticalScrollBar()->maximum() > 200);
    }

    void rootsAndPowersOfLongSumsWrap() {
        const Formula sum = Formula::sum(std::vector(30, Formula::symbol("theta1")));
        Typesetter typesetter;
        for (const Formula& formula : {Formula::call("sqrt", {sum}), Formula::matrix(2, std::vector(4, sum)),
                                       Formula::power(Formula(sum).asFactor(), Formula::number(2))})
            for (const MathBox& line : typesetter.setLines(layoutOf(formula), 14, 1))
                QVERIFY(line.width <= 14);
    }

    /// So each line of a product of equal calls is as wide as a whole number of them.
    void noLineBreaksBetweenAFunctionAndItsArgument() {
        Typesetter typesetter;
        const Formula x = Formula::symbol("x");
        for (const Formula& call :
             {Formula::call("cos", {x}), Formula::call("cos", {Formula::sum({x, x})})}) {
            const double one = typesetter.set(layoutOf(call)).width;
            const double pitch = typesetter.set(layoutOf(Formula::product({call, call}))).width - one;
            for (int tenths = 80; tenths < 160; tenths += 3) {
                const auto lines =
                    typesetter.setLines(layoutOf(Formula::product(std::vector(20, call))), tenths / 10.0, 0);
                QVERIFY(lines.size() > 1);
                for (const MathBox& line : std::span(lines).first(lines.size() - 1))
                    COMPARE_NEAR(std::remainder(line.width, pitch), 0.0, 1e-9);
            }
        }
    }
};

OSCILLA_SUITE(DerivationViewTest)
#include "derivation_view_test.moc"
