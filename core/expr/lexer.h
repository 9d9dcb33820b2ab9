#pragma once

#include "core/base/errors.h"

#include <string_view>

namespace oscilla {

struct Token {
    enum class Kind { End, Number, Name, Symbol, Superscript };

    Kind kind = Kind::End;
    std::string_view typed;
    std::string plain; ///< A name's or symbol's plain spelling: "**" is "^", and "θ" is "theta".
    double number = 0; ///< Of a number or a superscript.
    int line = 0;
    int column = 0;
    int length = 0;

    bool is(std::string_view symbol) const {
        return kind == Kind::Symbol && plain[0] == symbol[0] && plain == symbol;
    }
};

/// Cuts an expression into tokens, and knows where each stands.
class Lexer {
public:
    Lexer(std::string_view text, const Place& start);

    Token next();
    std::size_t bytesLeft() const { return rest_.size(); }
    Place placeOf(const Token& token) const { return {file_, token.line, token.column, token.length}; }

private:
    std::string_view peek() const;
    void advance();
    void readNumber(Token& token);
    void readSymbol(Token& token);

    std::string_view rest_;
    std::string file_;
    int line_;
    int column_;
};

} // namespace oscilla
