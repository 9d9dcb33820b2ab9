#include "core/base/number_text.h"
#include "core/base/text.h"
#include "tests/support/suite.h"

#include <bit>
#include <random>

using namespace oscilla;

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void exactTextReadsBack() {
        std::mt19937_64 random(1);
        for (int trial = 0; trial < 10000; ++trial) {
            const auto value = std::bit_cast<double>(random());
            if (std::isfinite(value))
                QVERIFY(parseNumber(exactText(value)) == value);
        }
        QCOMPARE(exactText(0.1), "0.1");
    }

    void roundsForReading() {
        QCOMPARE(roundedText(1.0 / 3), "0.3333");
        QCOMPARE(roundedText(25004), "25000");
        QCOMPARE(roundedText(-1.5e-7), "-1.5e-7");
        QCOMPARE(roundedText(-0.0), "0");
    }

    void refusesWhatIsNoNumber() {
        for (const char* text : {"", "1,5", "1x", "nan", "inf", "1e999", "+-1"})
            QVERIFY2(!parseNumber(text), text);
    }

    void suggestsCloseNames() {
        const std::vector<std::string> names{"theta", "omega", "J"};
        QCOMPARE(suggestName("thtea", names), "Did you mean 'theta'?");
        QCOMPARE(suggestName("j", names), "Did you mean 'J'?");
        QCOMPARE(suggestName("q", names), "Choose from theta, omega, J.");
    }

    void usersTextStaysText() {
        QCOMPARE(csvCell("a,\"b\""), "\"a,\"\"b\"\"\"");
        QCOMPARE(csvCell("=1+1"), "'=1+1");
        QCOMPARE(shellWord("u=sin(t); it's"), "'u=sin(t); it'\\''s'");
    }
};

OSCILLA_SUITE(TextTest)
#include "text_test.moc"
