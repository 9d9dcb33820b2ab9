#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace oscilla::test;

class LayersTest : public QObject {
    Q_OBJECT

    static qsizetype layerOf(const QString& path) {
        static const QStringList layers{"core/base",     "core/linalg",      "core/expr",  "core/eval",
                                        "core/system",   "core/integrators", "core/model", "core/simulation",
                                        "core/analysis", "core/io",          "ui/theme",   "ui/runtime",
                                        "ui/document",   "ui/widgets",       "ui/charts",  "ui/scene",
                                        "ui/figure",     "ui/panels",        "ui/window"};
        return path.startsWith("app/") ? layers.size() : layers.indexOf(path.section('/', 0, 1));
    }

    static bool mayInclude(const QString& file, const QString& header, bool isOwn) {
        if (isOwn && file.startsWith("core/integrators/") &&
            header.contains(QRegularExpression("^core/(expr|eval)/")))
            return false;
        if (isOwn)
            return layerOf(header) >= 0 && layerOf(header) <= layerOf(file);
        if (header.contains(QRegularExpression("^(QtCharts|QChart|Q\\w+Axis$|Q\\w+Series$)")))
            return file.startsWith("ui/charts/");
        return !(header.startsWith('Q') && file.startsWith("core/"));
    }

private slots:
    void eachLayerIncludesOnlyThoseBeforeIt() {
        const QRegularExpression include("^#include ([<\"])([^>\"]+)", QRegularExpression::MultilineOption);
        QStringList violations;
        int checked = 0;
        for (const char* top : {"core", "ui", "app"}) {
            for (QDirIterator files(sourcePath(top), {"*.h", "*.cpp"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString file = QDir(sourcePath("")).relativeFilePath(files.next());
                for (const auto& match :
                     include.globalMatch(QString::fromUtf8(contentsOf(files.filePath())))) {
                    ++checked;
                    if (!mayInclude(file, match.captured(2), match.captured(1) == "\""))
                        violations << file + " includes " + match.captured(2);
                }
            }
        }
        QVERIFY(checked > 100);
        QVERIFY2(violations.isEmpty(), qPrintable(violations.join('\n')));
    }

    void theRulesRefuseWhatTheyShould() {
        QVERIFY(!mayInclude("core/expr/graph.h", "core/model/model.h", true));
        QVERIFY(!mayInclude("core/integrators/catalogue.h", "core/expr/graph.h", true));
        QVERIFY(!mayInclude("core/io/a.cpp", "QString", false));
        QVERIFY(!mayInclude("ui/panels/tab.cpp", "QValueAxis", false));
    }
};

OSCILLA_SUITE(LayersTest)
#include "layers_test.moc"
