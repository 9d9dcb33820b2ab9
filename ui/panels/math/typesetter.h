#pragma once

#include "core/expr/math_layout.h"

#include <QFont>
#include <QPainterPath>

#include <map>

namespace oscilla::ui {

/// Typeset mathematics as an outline to fill. Lengths are in ems, from the left end of the baseline.
struct MathBox {
    QPainterPath outline;
    double width = 0;
    double ascent = 0;
    double descent = 0;
    double slant = 0; ///< How far the last letter leans out, which a subscript tucks under.

    /// Adds another box with its origin at (x, y); y counts downward.
    void place(const MathBox& other, double x, double y = 0);
    void append(const MathBox& other);
    MathBox scaled(double factor) const;
};

/// Sets formulas by the main rules of TeX, in STIX or else a serif font.
class Typesetter {
public:
    Typesetter();

    MathBox set(const MathLayout& layout);

    /// A row in lines of at most `width`, as far as it can be broken. Later lines start at `indent`.
    std::vector<MathBox> setLines(const MathLayout& row, double width, double indent);

private:
    enum class Face { Upright, Italic, Bold };
    class Atoms;

    const MathBox& letters(const std::string& text, Face face);
    MathBox spaced(const std::string& symbol, double space);
    MathBox fraction(const MathLayout& top, const MathLayout& bottom);
    MathBox scripts(const MathLayout& layout);
    MathBox grid(const MathLayout& layout);
    MathBox fence(const std::string& opening, const MathBox& inner);
    MathBox smaller(const MathLayout& layout);
    void collectAtoms(const MathLayout& layout, double width, Atoms& atoms);
    void collectBracketed(const MathLayout& inner, const MathLayout& closing, double width, Atoms& atoms);
    void collectEntries(const MathLayout& grid, double width, Atoms& atoms);

    QFont font_;
    bool inScript_ = false;
    std::map<std::pair<std::string, Face>, MathBox> letters_;
};

} // namespace oscilla::ui
