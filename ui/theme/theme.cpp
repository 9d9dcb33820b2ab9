#include "ui/theme/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oscilla::ui {
namespace {

struct Shades {
    QRgb onLight;
    QRgb onDark;
};

// In the order of Ink::Role.
constexpr std::array<Shades, 8> roleShades{{{0x1f2530, 0xe4e7ec},
                                            {0x636c7a, 0x9aa3b1},
                                            {0xe4e7ec, 0x2f353f},
                                            {0xffffff, 0x191c22},
                                            {0x1f6fd0, 0x5ea6f7},
                                            {0xa86400, 0xf0b44c},
                                            {0xc62f38, 0xff7b7f},
                                            {0x15805a, 0x4cc99a}}};

// After Okabe and Ito, whose colours stay apart under every common colour blindness.
constexpr std::array<Shades, 8> bodyShades{{{0x0072b2, 0x4aa8e8},
                                            {0xd55e00, 0xf58a42},
                                            {0x009e73, 0x35c79b},
                                            {0xc2669a, 0xe597c3},
                                            {0xcf9400, 0xf0c648},
                                            {0x45a9e0, 0x9ad6f7},
                                            {0x6b4fa8, 0xa994e6},
                                            {0x7a6a55, 0xbdae98}}};

// After Paul Tol's schemes. Six methods and two ghosts never share a colour, and those that are like the
// first bodies' come late.
constexpr std::array<Shades, 8> laneShades{{{0x33479e, 0x8ea2ff},
                                            {0xd92b6c, 0xff6fa3},
                                            {0x8f8f24, 0xd0d05a},
                                            {0x009988, 0x2fcbb8},
                                            {0xe66f24, 0xff9a57},
                                            {0x22a5d8, 0x66d0f7},
                                            {0x882255, 0xd491d0},
                                            {0x6f7783, 0xb4bbc6}}};

// From warm to cool, at about one lightness, so that no part of it fades into the paper.
constexpr std::array<Shades, 5> rampShades{{{0xe08a00, 0xffb340},
                                            {0xd9415d, 0xff7d8f},
                                            {0x9446b8, 0xc991f0},
                                            {0x2f6fd6, 0x6ea8ff},
                                            {0x009e8a, 0x35d0b8}}};

QColor rampColor(int step, bool dark) {
    const double position = std::clamp(step, 0, Ink::rampSteps) * (rampShades.size() - 1.0) / Ink::rampSteps;
    const std::size_t below = std::min(static_cast<std::size_t>(position), rampShades.size() - 2);
    const auto shade = dark ? &Shades::onDark : &Shades::onLight;
    return mixed(rampShades[below].*shade, rampShades[below + 1].*shade,
                 position - static_cast<double>(below));
}

} // namespace

QList<qreal> laneDashes(std::size_t lane) {
    static const std::array<QList<qreal>, 7> patterns{{{4.5, 2.2},
                                                       {1.2, 1.6},
                                                       {5.5, 1.7, 1.2, 1.7},
                                                       {9, 2.6},
                                                       {4.5, 1.6, 1.2, 1.6, 1.2, 1.6},
                                                       {2.6, 2.6},
                                                       {9, 1.8, 3, 1.8}}};
    return lane == 0 ? QList<qreal>() : patterns[(lane - 1) % patterns.size()];
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto between = [share](int a, int b) { return static_cast<int>(std::lround(a + (b - a) * share)); };
    return {between(from.red(), to.red()), between(from.green(), to.green()),
            between(from.blue(), to.blue())};
}

Theme Theme::standard(bool dark) {
    QFont font;
    font.setFamilies({"Inter", "DejaVu Sans"});
    font.setStyleHint(QFont::SansSerif);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPointSizeF(9.75);
    return {dark, font};
}

QColor Theme::color(Ink ink) const {
    if (ink.role == Ink::Role::Ramp)
        return rampColor(ink.index, dark);
    const auto index = static_cast<std::size_t>(ink.index);
    const Shades& shades = ink.role == Ink::Role::Body   ? bodyShades[index % bodyShades.size()]
                           : ink.role == Ink::Role::Lane ? laneShades[index % laneShades.size()]
                                                         : roleShades[static_cast<std::size_t>(ink.role)];
    return QColor::fromRgb(dark ? shades.onDark : shades.onLight);
}

QColor Theme::tint(Ink ink, double strength) const {
    return mixed(color(Ink::Role::Paper), color(ink), strength);
}

} // namespace oscilla::ui
