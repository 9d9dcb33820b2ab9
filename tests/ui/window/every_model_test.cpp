#include "core/base/number_text.h"
#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/window/controls.h"
#include "tests/ui/window/qt_warnings.h"
#include "ui/charts/chart_view.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/panels/math/formula_view.h"
#include "ui/widgets/note_label.h"
#include "ui/window/main_window.h"
#include "ui/window/tab_stack.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDir>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

/// Every page of every tab shows a result or a reason, on every bundled model. OSCILLA_TOUR=FOLDER asks for
/// the long tour, which adds every preset and every choice of chart, and leaves a picture
/// of each tab and all that the pages said in that folder.
class EveryModelTest : public QObject {
    Q_OBJECT

    const QString gallery_ = qEnvironmentVariable("OSCILLA_TOUR");
    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;
    QStringList faults_;
    QString said_;

    bool isLong() const { return !gallery_.isEmpty(); }
    TabStack& tabs() { return find<TabStack>(*window_); }

    template <class Kind>
    QList<Kind*> shown() {
        QList<Kind*> widgets = tabs().current().findChildren<Kind*>();
        widgets.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
        return widgets;
    }

    static bool drawsSomething(const Chart& chart) {
        const auto hasNumber = [](const std::vector<double>& values) {
            return std::ranges::any_of(values, [](double value) { return !std::isnan(value); });
        };
        return !chart.bars.empty() || std::ranges::any_of(chart.series, hasNumber, &Series::y) ||
               std::ranges::any_of(chart.fields, hasNumber, &Field::values);
    }

    static bool givesReason(const Chart& chart) {
        const QString words = chart.notice.plain() + chart.warning.plain();
        return !words.isEmpty() && !words.endsWith("…");
    }

    /// What the page in front still lacks.
    QStringList gaps() {
        QStringList gaps;
        for (const ChartView* view : shown<ChartView>())
            if (!drawsSomething(view->chart()) && !givesReason(view->chart()))
                gaps << describeControl(*view) + " is empty, and gives no reason";
        const auto hasRows = [](const QAbstractItemView* table) { return table->model()->rowCount() > 0; };
        if (shown<ChartView>().isEmpty() && shown<NoteLabel>().isEmpty() && shown<FormulaView>().isEmpty() &&
            std::ranges::none_of(shown<QAbstractItemView>(), hasRows))
            gaps << "it is blank";
        return gaps;
    }

    QStringList sentences() {
        QStringList all;
        for (const ChartView* view : shown<ChartView>())
            all << view->chart().notice.plain() << view->chart().warning.plain()
                << view->chart().remark.plain();
        for (const NoteLabel* note : shown<NoteLabel>())
            all << note->text();
        all.removeAll("");
        return all;
    }

    /// A change of layout climbs one parent in each pass.
    static void settleLayout() {
        for (int parent = 0; parent < 12; ++parent)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }

    /// A sweep fills its picture by and by, and unless `toTheEnd` the first of it will do.
    void checkPage(const QString& page, bool toTheEnd = true) {
        const auto isDone = [&] { return !Job::isAnyAtWork() || (!toTheEnd && gaps().isEmpty()); };
        if (!QTest::qWaitFor(isDone, 60'000))
            faults_ << page + ": its work does not end";
        std::ignore = QTest::qWaitFor([&] { return gaps().isEmpty() && isDone(); }, 2000);
        settleLayout();
        for (const QAbstractItemView* list : shown<QAbstractItemView>())
            if (list->model()->rowCount() > 0 && list->inherits("QListWidget") &&
                list->visibleRegion().boundingRect().height() < list->fontMetrics().height())
                faults_ << page + ": " + describeControl(*list) + " is cut off";
        for (const QString& gap : gaps())
            faults_ << page + ": " + gap;
        static const QRegularExpression jargon(R"([‹›]|--[a-z-]+:|\bnan\b|std::)");
        for (const QString& sentence : sentences()) {
            if (sentence.contains(jargon))
                faults_ << page + " says: " + sentence;
            said_ += QString("%1\t%2\t%3\n").arg(QTest::currentDataTag(), page, sentence.simplified());
        }
    }

    void keepPicture(const QString& page) {
        if (isLong())
            window_->grab().save(QString("%1/%2.%3.jpg").arg(gallery_, QTest::currentDataTag(), page));
    }

    void exportFigure(const QString& page) {
        FigureDialog dialog(window_->document(), tabs().current());
        const QString path = folder_.filePath("figure.svg");
        QFile::remove(path);
        if (dialog.figure().panels.empty())
            return;
        const QString svg = dialog.saveTo(path.toStdString()) ? contentsOf(path) : "";
        if (!svg.contains(QRegularExpression("<(path|polyline) ")) || svg.contains("nan,"))
            faults_ << page + ": its figure is not exported whole";
    }

    void checkChoices(const QString& tab, const char* name, bool toTheEnd) {
        auto& box = find<QComboBox>(tabs().current(), name);
        for (int index = 0; box.isVisible() && index < box.count(); ++index) {
            box.setCurrentIndex(index);
            emit box.activated(index);
            checkPage(tab + ", " + box.currentText(), toTheEnd);
        }
    }

    void checkMotionCharts() {
        for (const std::string& id : motionChartsFor(window_->document().model())) {
            window_->document().setCharts({id});
            window_->document().advance(1);
            checkPage("Motion, " + toQString(id));
        }
    }

    /// Runs the model a little, and returns a file of its first state on the way.
    QString recordRun() {
        Document& document = window_->document();
        QByteArray table = "t," + QByteArray::fromStdString(document.model().states.front().name) + "\n";
        for (int row = 0; row < 30; ++row, document.advance(5))
            table += exactText(5 * row * document.setup().dt) + "," +
                     exactText(document.frame()->lanes.front().state.front()) + "\n";
        writeTo(folder_.filePath("own.csv"), table);
        return folder_.filePath("own.csv");
    }

    void visitTab(const QString& title, const QString& recording) {
        auto* pages = tabs().open(title).findChild<QTabWidget*>();
        if (title == "Data")
            window_->openFile(recording);
        for (int index = 0; index < (pages ? pages->count() : 1); ++index) {
            if (pages)
                pages->setCurrentIndex(index);
            const QString page = pages ? title + ", " + pages->tabText(index) : title;
            checkPage(page, title != "Sweep");
            keepPicture(page);
            if (index == 0)
                exportFigure(page);
        }
        if (isLong() && title == "Motion")
            checkMotionCharts();
        if (isLong() && title == "Control")
            checkChoices(title, "left", true);
        if (isLong() && title == "Sweep" && !QByteArray(QTest::currentDataTag()).contains('.'))
            checkChoices(title, "picture", false);
    }

private slots:
    void cleanupTestCase() {
        if (isLong())
            writeTo(gallery_ + "/said.tsv", said_.toUtf8());
    }

    void everyPageShowsAResultOrAReason_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("preset");
        for (const BundledModel& bundled : bundledModels()) {
            const QString id = toQString(bundled.id);
            QTest::newRow(qPrintable(id)) << id << QString();
            if (const ModelPtr model = loadModel(id.toStdString()); isLong())
                for (const Preset& preset : model->presets)
                    QTest::newRow(qPrintable(id + '.' + toQString(preset.name)))
                        << id << toQString(preset.name);
        }
    }

    void everyPageShowsAResultOrAReason() {
        QFETCH(QString, model);
        QFETCH(QString, preset);
        QVERIFY(!isLong() || QDir().mkpath(gallery_));
        const QtWarnings warnings;
        faults_.clear();
        window_ = std::make_unique<MainWindow>(
            preset.isEmpty() ? loadExperiment(model.toStdString())
                             : loadPreset(loadModel(model.toStdString()), preset.toStdString()));
        connect(&window_->document(), &Document::problem, this,
                [this](const QString& problem) { faults_ << "it complains: " + problem; });
        const QString recording = recordRun();
        window_->resize(1280, 720);
        window_->show();
        for (int tab = 0; tab < tabs().count(); ++tab)
            visitTab(tabs().tabText(tab), recording);
        window_.reset();
        QVERIFY2(faults_.isEmpty(), qPrintable(faults_.join('\n')));
        QCOMPARE(warnings.text(), QString());
    }
};

OSCILLA_SUITE(EveryModelTest)
#include "every_model_test.moc"
