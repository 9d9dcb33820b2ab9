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
};

OSCILLA_SUITE(DerivationViewTest)
#include "derivation_view_test.moc"
