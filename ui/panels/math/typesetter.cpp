#include "ui/panels/math/typesetter.h"

#include <QFontMetricsF>
#include <QTransform>

#include <algorithm>
#include <utility>

namespace oscilla::ui {
namespace {

using MathPiece = MathLayout::Kind;

constexpr int designSize = 200; ///< Outlines are taken at this many pixels an em, where rounding is nothing.
constexpr double axisHeight = 0.26; ///< Of fraction bars, minus signs and the middle of brackets.
constexpr double ruleWidth = 0.052;
constexpr double scriptScale = 0.72;
constexpr double smallestScale = 0.7;         ///< Of a line that can't be broken.
constexpr std::size_t mostWrappedColumns = 3; ///< A larger matrix is easier to read by scrolling.

MathBox shapeBox(const QPainterPath& outline, double width) {
    const QRectF bounds = outline.boundingRect();
    return {outline, width, -bounds.top(), bounds.bottom()};
}

QPainterPath polygonPath(const QList<QPointF>& corners) {
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

/// The left one of a pair of brackets that reach `reach` above and below the axis.
MathBox openingBracket(const std::string& kind, double reach) {
    const double top = -axisHeight - reach;
    const double bottom = -axisHeight + reach;
    const double left = 0.1;
    if (kind == "(") {
        const double right = left + std::min(0.16 + 0.14 * reach, 0.4);
        const double bulge = left - (right - left) / 3;
        QPainterPath path({right, top});
        path.cubicTo(bulge, top + reach / 2, bulge, bottom - reach / 2, right, bottom);
        path.lineTo(right + 0.02, bottom - 0.02);
        path.cubicTo(bulge + 0.11, bottom - reach / 2, bulge + 0.11, top + reach / 2, right + 0.02,
                     top + 0.02);
        return shapeBox(path, right + 0.06);
    }
    const double inner = left + ruleWidth;
    const double head = kind == "[" ? inner + 0.2 : inner;
    const double foot = kind == "|" ? inner : inner + 0.2;
    return shapeBox(polygonPath({{left, top},
                                 {head, top},
                                 {head, top + ruleWidth},
                                 {inner, top + ruleWidth},
                                 {inner, bottom - ruleWidth},
                                 {foot, bottom - ruleWidth},
                                 {foot, bottom},
                                 {left, bottom}}),
                    std::max(foot, inner + 0.1));
}

MathBox underRoot(const MathBox& inner) {
    const double top = -std::max(inner.ascent, 0.6) - 0.18;
    const double bottom = std::max(inner.descent, 0.1) + 0.05;
    const double hook = bottom - std::min(0.45 * (bottom - top), 0.6);
    const double end = 0.72 + inner.width + 0.08;
    MathBox box = shapeBox(polygonPath({{0.04, hook + 0.09},
                                        {0.19, hook},
                                        {0.37, bottom - 0.2},
                                        {0.63, top},
                                        {end, top},
                                        {end, top + ruleWidth},
                                        {0.67, top + ruleWidth},
                                        {0.35, bottom},
                                        {0.12, hook + 0.09},
                                        {0.06, hook + 0.12}}),
                           end + 0.05);
    box.place(inner, 0.72);
    return box;
}

MathBox underDots(MathBox letter, std::size_t count) {
    constexpr double radius = 0.055;
    constexpr double pitch = 0.2;
    const double y = -letter.ascent - 0.08 - radius;
    const double first = letter.width / 2 + 0.1 * letter.ascent - pitch * static_cast<double>(count - 1) / 2;
    for (std::size_t i = 0; i < count; ++i)
        letter.outline.addEllipse({first + pitch * static_cast<double>(i), y}, radius, radius);
    letter.ascent = radius - y;
    return letter;
}

} // namespace

void MathBox::place(const MathBox& other, double x, double y) {
    outline.addPath(other.outline.translated(x, y));
    outline.setFillRule(Qt::WindingFill);
    width = std::max(width, x + other.width);
    ascent = std::max(ascent, other.ascent - y);
    descent = std::max(descent, other.descent + y);
}

void MathBox::append(const MathBox& other) {
    place(other, width);
    slant = other.slant;
}

MathBox MathBox::scaled(double factor) const {
    return {QTransform::fromScale(factor, factor).map(outline), width * factor, ascent * factor,
            descent * factor, slant * factor};
}

Typesetter::Typesetter() {
    font_.setFamilies({"STIX Two Text", "STIXGeneral", "STIX", "Times New Roman", "DejaVu Serif"});
    font_.setStyleHint(QFont::Serif);
    font_.setHintingPreference(QFont::PreferNoHinting);
    font_.setPixelSize(designSize);
}

const MathBox& Typesetter::letters(const std::string& text, Face face) {
    const auto [known, added] = letters_.try_emplace({text, face});
    if (added) {
        QFont font = font_;
        font.setItalic(face == Face::Italic);
        font.setBold(face == Face::Bold);
        const QString string = QString::fromStdString(text);
        QPainterPath outline;
        outline.addText(0, 0, font, string);
        // An italic letter such as f leans out on both sides, and would touch its neighbours.
        const double lead = std::max(-outline.boundingRect().left(), 0.0);
        outline.translate(lead, 0);
        const double advance = lead + QFontMetricsF(font).horizontalAdvance(string);
        const double width = std::max(advance, outline.boundingRect().right());
        MathBox box = shapeBox(outline, width);
        box.slant = width - advance;
        known->second = box.scaled(1.0 / designSize);
    }
    return known->second;
}

MathBox Typesetter::spaced(const std::string& symbol, double space) {
    MathBox box{.width = inScript_ ? 0 : space};
    box.append(letters(symbol, Face::Upright));
    box.width += inScript_ ? 0 : space;
    return box;
}

MathBox Typesetter::smaller(const MathLayout& layout) {
    const bool outer = std::exchange(inScript_, true);
    const MathBox box = set(layout).scaled(scriptScale);
    inScript_ = outer;
    return box;
}

/// A fraction of two small numbers is set small, as the ½ of a textbook is.
MathBox Typesetter::fraction(const MathLayout& top, const MathLayout& bottom) {
    const auto isDigits = [](const MathLayout& row) {
        return row.parts.size() == 1 && row.parts[0].kind == MathPiece::Upright &&
               row.parts[0].text.size() <= 2 && row.parts[0].text[0] <= '9';
    };
    const bool small = isDigits(top) && isDigits(bottom);
    const MathBox above = small ? smaller(top) : set(top);
    const MathBox below = small ? smaller(bottom) : set(bottom);
    const double clearance = small ? 0.13 : 0.16;
    const double margin = 0.06;
    const double length = std::max(above.width, below.width) + (small ? 0.08 : 0.2);
    QPainterPath bar;
    bar.addRect(margin, -axisHeight - ruleWidth / 2, length, ruleWidth);
    MathBox box = shapeBox(bar, length + 2 * margin);
    box.place(above, margin + (length - above.width) / 2,
              -axisHeight - clearance - std::max(above.descent, small ? 0 : 0.2));
    box.place(below, margin + (length - below.width) / 2,
              -axisHeight + clearance + std::max(below.ascent, small ? 0 : 0.66));
    return box;
}

MathBox Typesetter::scripts(const MathLayout& layout) {
    const MathBox base = set(layout.parts[0]);
    const bool both = !layout.parts[1].isEmpty() && !layout.parts[2].isEmpty();
    MathBox box = base;
    if (!layout.parts[1].isEmpty())
        box.place(smaller(layout.parts[1]), base.width - base.slant + 0.01, both ? 0.27 : 0.2);
    if (!layout.parts[2].isEmpty()) {
        const MathBox exponent = smaller(layout.parts[2]);
        const double top = layout.parts[0].kind == MathPiece::Dotted ? 0 : base.ascent;
        box.place(exponent, base.width + 0.04, -std::max({0.4, top - 0.32, exponent.descent + 0.25}));
    }
    box.width += 0.02;
    box.slant = 0;
    return box;
}

MathBox Typesetter::grid(const MathLayout& layout) {
    constexpr double columnGap = 1.1;
    constexpr double margin = 0.08;
    const std::size_t columns = layout.count;
    std::vector<MathBox> cells;
    std::vector<double> widths(columns);
    for (const MathLayout& part : layout.parts) {
        double& width = widths[cells.size() % columns];
        width = std::max(width, cells.emplace_back(set(part)).width);
    }
    // Fractions that stand close above one another read as one.
    const auto isTall = [](const MathBox& cell) { return cell.ascent + cell.descent > 1.8; };
    const double rowGap = std::ranges::any_of(cells, isTall) ? 0.7 : 0.3;
    MathBox rows;
    for (std::size_t first = 0; first < cells.size(); first += columns) {
        MathBox row{.ascent = 0.8, .descent = 0.25};
        double x = margin;
        for (std::size_t column = 0; column < columns && first + column < cells.size(); ++column) {
            row.place(cells[first + column], x + (widths[column] - cells[first + column].width) / 2);
            x += widths[column] + columnGap;
        }
        rows.place(row, 0, rows.descent + (first == 0 ? 0 : rowGap) + row.ascent);
    }
    MathBox box{.width = rows.width + margin};
    box.place(rows, 0, -axisHeight - rows.descent / 2);
    box.ascent = axisHeight + rows.descent / 2;
    return box;
}

MathBox Typesetter::fence(const std::string& opening, const MathBox& inner) {
    const double reach = std::max({inner.ascent - axisHeight, inner.descent + axisHeight, 0.42}) + 0.04;
    const bool ordinary = opening == "(" && reach < 0.74;
    const MathBox left = ordinary ? letters("(", Face::Upright) : openingBracket(opening, reach);
    MathBox right = left;
    right.outline = QTransform(-1, 0, 0, 1, left.width, 0).map(left.outline).toReversed();
    MathBox box = left;
    box.append(inner);
    box.append(right);
    return box;
}

MathBox Typesetter::set(const MathLayout& layout) {
    switch (layout.kind) {
    case MathPiece::Row: break;
    case MathPiece::Italic: return letters(layout.text, Face::Italic);
    case MathPiece::Bold: return letters(layout.text, Face::Bold);
    case MathPiece::Upright: return letters(layout.text, Face::Upright);
    case MathPiece::Function: return spaced(layout.text, 0.05);
    case MathPiece::Operator: return spaced(layout.text, 0.22);
    case MathPiece::Relation: return spaced(layout.text, 0.28);
    case MathPiece::Gap: return {.width = 0.13};
    case MathPiece::Fraction: return fraction(layout.parts[0], layout.parts[1]);
    case MathPiece::Scripts: return scripts(layout);
    case MathPiece::Dotted: return underDots(set(layout.parts[0]), layout.count);
    case MathPiece::Root: return underRoot(set(layout.parts[0]));
    case MathPiece::Fence: return fence(layout.text, set(layout.parts[0]));
    case MathPiece::Grid: return grid(layout);
    }
    MathBox row;
    for (const MathLayout& part : layout.parts)
        row.append(set(part));
    return row;
}

/// The pieces of a formula within which no line may break.
class Typesetter::Atoms {
public:
    /// It holds on to what follows, as a sign, a function's name and an opening bracket do.
    void addPrefix(const MathBox& box, bool startsTerm = false) {
        add(box, startsTerm);
        isHeld_ = true;
    }

    void addSuffix(const MathBox& box) { atoms_.back().box.append(box); }

    void add(const MathBox& box, bool startsTerm = false) {
        if (!std::exchange(isHeld_, false))
            atoms_.push_back({.startsTerm = startsTerm});
        addSuffix(box);
    }

    /// A term is one word, unless it is wider than `width`.
    std::vector<MathBox> words(double width) const {
        std::vector<MathBox> words(1);
        for (const auto& [box, startsTerm] : atoms_)
            if (startsTerm || (words.back().width > 2 && words.back().width + box.width > width))
                words.push_back(box);
            else
                words.back().append(box);
        return words;
    }

private:
    struct Atom {
        MathBox box{};
        bool startsTerm = false;
    };

    std::vector<Atom> atoms_{1};
    bool isHeld_ = true;
};

void Typesetter::collectBracketed(const MathLayout& inner, const MathLayout& closing, double width,
                                  Atoms& atoms) {
    atoms.addPrefix(letters("(", Face::Upright));
    collectAtoms(inner, width, atoms);
    atoms.addSuffix(set(closing));
}

/// A matrix in a line, as [a, b; c, d].
void Typesetter::collectEntries(const MathLayout& grid, double width, Atoms& atoms) {
    for (std::size_t i = 0; i < grid.parts.size(); ++i) {
        atoms.addPrefix(i == 0 ? letters("[", Face::Upright) : MathBox{.width = 0.4}, i > 0);
        collectAtoms(grid.parts[i], width, atoms);
        atoms.addSuffix(letters(i + 1 == grid.parts.size()  ? "]"
                                : (i + 1) % grid.count == 0 ? ";"
                                                            : ",",
                                Face::Upright));
    }
}

/// Brackets too wide for a line are opened. So are roots, fractions and matrices that a little shrinking
/// would not fit.
void Typesetter::collectAtoms(const MathLayout& layout, double width, Atoms& atoms) {
    const std::vector<MathLayout>& parts = layout.parts;
    if (layout.kind == MathPiece::Row) {
        for (const MathLayout& part : parts)
            collectAtoms(part, width, atoms);
        return;
    }
    const MathBox box = set(layout);
    const bool hasScripts = layout.kind == MathPiece::Scripts;
    const MathLayout& base = hasScripts ? parts[0] : layout;
    const bool isFence = base.kind == MathPiece::Fence;
    const bool overflows = 0.75 * box.width > width;
    const MathLayout closing{MathPiece::Upright, ")"};
    if (box.width > width && isFence && base.text == "(") {
        collectBracketed(base.parts[0],
                         hasScripts ? MathLayout{MathPiece::Scripts, {}, {closing, parts[1], parts[2]}}
                                    : closing,
                         width, atoms);
    } else if (overflows && layout.kind == MathPiece::Root) {
        collectBracketed(parts[0], {MathPiece::Scripts, {}, {closing, {}, {MathPiece::Upright, "1/2"}}},
                         width, atoms);
    } else if (overflows && layout.kind == MathPiece::Fraction) {
        collectBracketed(parts[0], closing, width, atoms);
        atoms.addPrefix(spaced("/", 0.22), true);
        collectBracketed(parts[1], closing, width, atoms);
    } else if (overflows && isFence && !hasScripts && parts[0].kind == MathPiece::Grid &&
               parts[0].count <= mostWrappedColumns) {
        collectEntries(parts[0], width, atoms);
    } else if (layout.kind == MathPiece::Operator || layout.kind == MathPiece::Relation) {
        atoms.addPrefix(box, true);
    } else if (base.kind == MathPiece::Function || layout.text == "−") {
        atoms.addPrefix(box);
    } else if (layout.kind == MathPiece::Gap || layout.text == ",") {
        atoms.addSuffix(box);
    } else if (box.width > width && layout.text.find(' ') != std::string::npos) {
        for (const QString& word : QString::fromStdString(layout.text).split(' '))
            atoms.add(letters(word.toStdString() + " ", Face::Upright));
    } else {
        atoms.add(box);
    }
}

std::vector<MathBox> Typesetter::setLines(const MathLayout& row, double width, double indent) {
    const double termWidth = width - indent - 1.3;
    Atoms atoms;
    collectAtoms(row, termWidth, atoms);
    std::vector<MathBox> lines(1);
    for (const MathBox& word : atoms.words(termWidth + 1.3)) {
        if (lines.back().width > indent && lines.back().width + word.width > width)
            lines.push_back({.width = indent});
        lines.back().append(word);
    }
    for (MathBox& line : lines)
        if (line.width > width)
            line = line.scaled(std::max(width / line.width, smallestScale));
    return lines;
}

} // namespace oscilla::ui
