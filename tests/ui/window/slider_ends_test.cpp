#include "core/integrators/catalogue.h"
#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/suite.h"
#include "ui/widgets/value_slider.h"
#include "ui/window/main_window.h"

using namespace oscilla;
using namespace oscilla::ui;

class SliderEndsTest : public QObject {
    Q_OBJECT

    static constexpr int steps = 3;

    /// The model's setup with one of the window's sliders at one end, for all sliders and both ends.
    static std::map<QString, Setup> setupsAtSliderEnds(const Experiment& experiment) {
        const MainWindow window(experiment);
        std::map<QString, Setup> setups;
        for (const ValueSlider* slider : window.findChildren<ValueSlider*>()) {
            const SliderSpec& spec = slider->spec();
            for (const double end : {spec.min, spec.max}) {
                Setup setup = experiment.setup;
                applyTo(setup,
                        spec.name == "dt" ? Command(SetStep{end}) : SetValue{spec.name.toStdString(), end});
                setups.emplace(QString("%1 = %2").arg(spec.name).arg(end), std::move(setup));
            }
        }
        return setups;
    }

private slots:
    void everyIntegratorRunsOrExplains_data() {
        QTest::addColumn<QString>("model");
        for (const BundledModel& model : bundledModels())
            QTest::newRow(std::string(model.id).c_str()) << toQString(model.id);
    }

    void everyIntegratorRunsOrExplains() {
        QFETCH(QString, model);
        Experiment original = loadExperiment(model.toStdString());
        if (model == "lattice") // Each of its states has a slider.
            original.setup = defaultSetup(readModel(original.setup.model->source, {{"N", 2}, {"M", 2}}));
        const auto setups = setupsAtSliderEnds(original);
        QVERIFY(setups.size() >= 2 * (original.setup.parameters.size() + 1));
        std::size_t finished = 0;
        for (const auto& [where, setup] : setups) {
            for (const Method& method : methods()) {
                const QString what = toQString(method.id) + " at " + where;
                Experiment experiment{.setup = setup, .end = steps * setup.dt};
                experiment.setup.lanes = {{.method = method.id}};
                const QString refusal = test::messageOf([&] { checkRunnable(experiment); });
                if (!refusal.isEmpty()) {
                    QVERIFY2(
                        refusal.contains(toQString(method.id)) || refusal.contains(toQString(method.name)) ||
                            refusal.contains("the start is inside of") || refusal.contains("can't be met"),
                        qPrintable(what + ": " + refusal));
                    continue;
                }
                int rows = 0;
                bool isFinite = true;
                const auto outcomes = replayRows(experiment, {}, [&](const Row& row) {
                    ++rows;
                    isFinite =
                        isFinite && std::ranges::all_of(row.values.first(1 + setup.initial.size()),
                                                        [](double value) { return std::isfinite(value); });
                });
                const std::optional<Failure>& failure = outcomes.at(0).failure;
                QVERIFY2(isFinite && (failure ? !failure->cause.empty() : rows == steps + 1),
                         qPrintable(what));
                finished += !failure;
            }
        }
        QVERIFY(finished > setups.size() * methods().size() / 2);
    }
};

OSCILLA_SUITE(SliderEndsTest)
#include "slider_ends_test.moc"
