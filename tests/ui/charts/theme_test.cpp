#include "tests/support/suite.h"
#include "ui/theme/icons.h"
#include "ui/theme/text_line.h"

#include <QApplication>
#include <QTextDocument>

using namespace oscilla::ui;

namespace {

/// The contrast ratio of the Web Content Accessibility Guidelines.
double contrastOf(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double c) {
            return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
               0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

} // namespace

class ThemeTest : public QObject {
    Q_OBJECT
private slots:
    void cleanupTestCase() { Appearance::instance().apply(false, false); }

    void setsNamesAsMathematics() {
        QCOMPARE(RichText::symbol("theta").plain(), "θ");
        QCOMPARE(RichText::symbol("x12").plain(), "x₁₂");
        QCOMPARE(RichText::symbol("tau_phi").html(), "<span><i>τ</i><sub>φ</sub></span>");
        QCOMPARE(RichText::symbol("k_coupling").plain(), "k_coupling");
        QCOMPARE(RichText::symbol("energy_error").html(), "<span>energy_error</span>");
        QCOMPARE(RichText::unit("kg m^2 s^-1").plain(), "kg m² s⁻¹");
        QCOMPARE(RichText::unit("m^").plain(), "m^");
        QVERIFY(RichText::symbol("").isEmpty());
    }

    void markupStaysText() {
        const char* typed = "<b>a</b> &amp; <img src='x'>";
        for (const RichText& text : {RichText(typed), RichText::symbol(typed), RichText::unit(typed)}) {
            QVERIFY(Qt::mightBeRichText(text.html()));
            QTextDocument document;
            document.setHtml(text.html());
            QCOMPARE(document.toPlainText(), typed);
        }
    }

    void linesKeepToTheirWidth() {
        const QFont font = Theme::standard().font;
        const RichText text =
            "A long sentence about " + RichText::symbol("omega1") + " and its unbreakablylongwordyending";
        const std::vector<TextLine> lines = wrappedLines(text, font, 90);
        QVERIFY(lines.size() >= 3);
        for (const TextLine& line : lines)
            QVERIFY(line.width() > 0 && line.width() <= 90.5);
    }

    void textIsLegibleInBothThemes() {
        using Role = Ink::Role;
        for (const bool dark : {false, true}) {
            const Theme theme = Theme::standard(dark);
            for (const Role role :
                 {Role::Text, Role::Muted, Role::Accent, Role::Warning, Role::Danger, Role::Good})
                QVERIFY(contrastOf(theme.color(role), theme.color(Role::Paper)) >= 4.5);
        }
    }

    void everyLaneHasItsOwnColourAndDash() {
        const Theme theme = Theme::standard();
        for (std::size_t a = 0; a < 8; ++a)
            for (std::size_t b = 0; b < a; ++b) {
                QVERIFY(theme.color(Ink::lane(a)) != theme.color(Ink::lane(b)));
                QVERIFY(laneDashes(a) != laneDashes(b));
            }
    }

    void theFirstGhostsDifferInHueFromTheFirstBodies() {
        for (const bool dark : {false, true})
            for (const std::size_t lane : {1U, 2U})
                for (const std::size_t body : {0U, 1U, 2U}) {
                    const Theme theme = Theme::standard(dark);
                    const int apart = theme.color(Ink::lane(lane)).hue() - theme.color(Ink::body(body)).hue();
                    QVERIFY(std::abs(std::remainder(apart, 360)) > 30);
                }
    }

    void widgetsAndIconsFollowTheAppearance() {
        const QIcon play = icon(Icon::Play);
        const auto iconLightness = [&] {
            return play.pixmap(24, 24).toImage().pixelColor(12, 12).lightness();
        };
        Appearance::instance().apply(false, false);
        const double usualSize = QApplication::font().pointSizeF();
        QVERIFY(QApplication::palette().window().color().lightness() > 200 && iconLightness() < 100);
        Appearance::instance().apply(true, true);
        QVERIFY(QApplication::palette().window().color().lightness() < 60 && iconLightness() > 150);
        QVERIFY(QApplication::font().pointSizeF() > 1.3 * usualSize);
        QVERIFY(currentTheme().lineScale > 1.5);
    }
};

OSCILLA_SUITE(ThemeTest)
#include "theme_test.moc"
