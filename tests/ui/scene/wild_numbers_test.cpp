#include "core/model/scene/scene.h"
#include "tests/support/suite.h"
#include "tests/ui/scene/every_shape.h"
#include "tests/ui/scene/scene_rig.h"

#include <QRegularExpression>

#include <random>
#include <set>

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

/// Leaves most numbers as they are, so that a wild one meets a view that ordinary ones have fitted.
class WildNumbers {
public:
    explicit WildNumbers(unsigned seed) : random_(seed), oneIn_(2 + seed % 7) {}

    void spoil(std::span<double> values) {
        using Limits = std::numeric_limits<double>;
        constexpr std::array special{0.0, Limits::max(), Limits::denorm_min(), Limits::infinity(),
                                     Limits::quiet_NaN()};
        for (double& value : values) {
            if (below(oneIn_) != 0)
                continue;
            const unsigned sort = below(4);
            value = sort == 0   ? special[below(special.size())]
                    : sort == 1 ? std::pow(10.0, below(616) - 308.0)
                                : std::pow(10.0, below(240) / 10.0 - 3);
            value *= below(2) ? 1 : -1;
        }
    }

    void spoil(Frame& frame) {
        spoil(frame.setup.parameters);
        frame.lanes.resize(1 + below(4), frame.lanes[0]);
        const std::size_t width = Columns(*frame.setup.model).all.size();
        for (LaneFrame& lane : frame.lanes) {
            for (int step = 0; step < 4; ++step) {
                std::vector<double> row(width, 1);
                spoil(row);
                row[0] = lane.time += 0.1;
                lane.recording.append(row);
            }
            spoil(lane.state);
        }
    }

private:
    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }

    std::mt19937 random_;
    unsigned oneIn_;
};

double inkedShareOf(const QImage& image) {
    int inked = 0;
    boxOfPixels(image, [&](QRgb pixel) {
        inked += pixel != 0xffffffff;
        return false;
    });
    return 1.0 * inked / (sceneArea.width() * sceneArea.height());
}

} // namespace

/// OSCILLA_WILD_SEEDS makes the run longer.
class WildNumbersTest : public QObject {
    Q_OBJECT

private slots:
    void theModelsHoldEveryShape() {
        std::set<ShapeKind> kinds;
        for (const auto& [name, text] : modelsWithEveryShape())
            for (const ModelPtr model = readModel({name, text}); const Shape& shape : model->scene->shapes)
                kinds.insert(shape.kind);
        QCOMPARE(kinds.size(), static_cast<std::size_t>(ShapeKind::Frame) + 1);
    }

    void noCrashNoHangAndNoFlood_data() {
        QTest::addColumn<QString>("text");
        for (const auto& [name, text] : modelsWithEveryShape())
            QTest::newRow(name.c_str()) << QString::fromStdString(text);
    }

    void noCrashNoHangAndNoFlood() {
        QFETCH(QString, text);
        const Frame sound = frameAfter(typedExperiment(text.toStdString()), 0.1);
        const SceneOptions arrows{ArrowChoice::parse(std::vector<std::string>{"velocity", "force"})};
        const QRegularExpression wildCoordinate("[ ,\"(ML]-?(nan|inf|[0-9.]+e[+][0-9]+|[0-9]{6,})[ ,\")]");
        const auto seeds =
            static_cast<unsigned>(std::max(60, qEnvironmentVariableIntValue("OSCILLA_WILD_SEEDS")));
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Frame frame = sound;
            WildNumbers(seed).spoil(frame);
            const Picture sheet = sheetWith(frame, seed % 2 ? arrows : SceneOptions());
            // Images and vectors are drawn by different code.
            const double share = inkedShareOf(imageOf(sheet));
            QVERIFY2(share < 0.5, qPrintable(QString("seed %1 inks %2 of the picture").arg(seed).arg(share)));
            const QString tags = QString(svgOf(sheet)).remove(QRegularExpression(">[^<]*"));
            const QRegularExpressionMatch match = wildCoordinate.match(tags);
            QVERIFY2(!match.hasMatch(),
                     qPrintable(QString("seed %1 writes %2").arg(seed).arg(match.captured())));
        }
    }
};

OSCILLA_SUITE(WildNumbersTest)
#include "wild_numbers_test.moc"
