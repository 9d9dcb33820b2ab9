#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QTabWidget>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

class SearchTest : public QObject {
    Q_OBJECT
    std::unique_ptr<MainWindow> window_;

    void searchFor(const QString& words) {
        find<QAction>(*window_, "search").trigger();
        auto& field = find<QLineEdit>(*QApplication::activePopupWidget(), "search-field");
        QTest::keyClicks(&field, words);
        QTest::keyClick(&field, Qt::Key_Return);
        QApplication::processEvents();
    }
    QString tabInFront() const {
        const auto& tabs = find<QTabWidget>(*window_, "tabs");
        return tabs.tabText(tabs.currentIndex());
    }

private slots:
    void init() {
        window_ = std::make_unique<MainWindow>(loadExperiment("rotor"));
        window_->show();
    }
    void cleanup() { window_.reset(); }

    void findsModelsPresetsAndActions() {
        searchFor("van der");
        QTRY_COMPARE(window_->document().model().source.name, "van-der-pol");
        searchFor("CRADLE steel");
        QTRY_COMPARE(window_->document().model().source.name, "newtons-cradle");
        QTRY_COMPARE(valueOf(window_->document().setup(), "e"), 0.96);
        searchFor("draw a machine");
        QTRY_VERIFY(window_->document().model().rig);
        searchFor("no such thing");
        QApplication::activePopupWidget()->close();
    }

    void leadsToEveryChart() {
        for (const ChartKind& kind : chartKinds()) {
            searchFor("chart " + toQString(kind.id));
            const std::vector<std::string>& shown = window_->document().charts();
            const auto isIt = [&](const std::string& chart) { return ChartSpec(chart).id == kind.id; };
            if (tabInFront() == "Motion")
                QVERIFY2(kind.needs != ChartKind::Needs::Setup &&
                             (shown.empty() || std::ranges::any_of(shown, isIt)),
                         kind.id.c_str());
        }
        searchFor("poincare");
        QCOMPARE(tabInFront(), "Sweep");
        QCOMPARE(find<QComboBox>(*window_, "picture").currentText(), QString("Poincaré section"));
        searchFor("bode");
        QVERIFY(find<QWidget>(*window_, "pageBode").isVisible());
    }
};

OSCILLA_SUITE(SearchTest)
#include "search_test.moc"
