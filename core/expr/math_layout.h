#pragma once

#include "core/expr/formula.h"

namespace oscilla {

/// The pieces from which a formula is typeset, on screen and in LaTeX alike. Texts are UTF-8.
struct MathLayout {
    enum class Kind {
        Row, ///< The parts side by side; with none, nothing.
        Italic,
        Upright,
        Bold,
        Function, ///< The name of one, upright.
        Operator, ///< Between terms. A line may break before it.
        Relation,
        Gap, ///< A thin space.
        Fraction,
        Scripts, ///< Base, subscript and superscript.
        Dotted,  ///< One part, under `count` dots.
        Root,
        Fence, ///< One part between the pair that `text` opens: "(", "[", "|" or "⌊".
        Grid,  ///< The parts row by row, in `count` columns.
    };

    Kind kind = Kind::Row;
    std::string text;
    std::vector<MathLayout> parts;
    std::size_t count = 0;

    bool isEmpty() const { return kind == Kind::Row && parts.empty(); }
};

/// The result is a Row, none of whose parts is a Row.
MathLayout layoutOf(const Formula& formula);

} // namespace oscilla
