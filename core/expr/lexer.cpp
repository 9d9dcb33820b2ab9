#include "core/expr/lexer.h"

#include "core/base/ascii.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/spelling.h"

#include <algorithm>

namespace oscilla {
namespace {

struct SymbolSpelling {
    std::string_view typed;
    std::string_view plain;
};

// clang-format off
/// A spelling comes before those that begin it.
constexpr SymbolSpelling symbolSpellings[] = {
    {"**", "^"}, {"<=", "<="}, {">=", ">="}, {"+", "+"}, {"-", "-"}, {"*", "*"}, {"/", "/"}, {"^", "^"},
    {"(", "("}, {")", ")"}, {",", ","}, {"<", "<"}, {">", ">"}, {"−", "-"}, {"–", "-"}, {"·", "*"}, {"⋅", "*"},
    {"∙", "*"}, {"×", "*"}, {"∗", "*"}, {"÷", "/"}, {"∕", "/"}, {"≤", "<="}, {"≥", ">="}, {"√", "√"},
    {"==", "=="}, {"!=", "!="}, {"≠", "!="}, {"=", "="}, {"[", "["}, {"]", "]"}, {"..", ".."}, {"'", "'"},
    {"′", "'"}, {"″", "''"}};

constexpr SymbolSpelling superscriptSpellings[] = {
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"},
    {"⁸", "8"}, {"⁹", "9"}, {"⁻", "-"}};

// clang-format on

bool isBlank(std::string_view character) {
    if (character.size() == 1)
        return character[0] == ' ' || character[0] == '\t' || character[0] == '\r' || character[0] == '\n';
    return character == "\u00A0" || character == "\u2009" || character == "\u200B" || character == "\u202F";
}

std::string_view superscriptSpelling(std::string_view character) {
    if (character.size() == 1)
        return {};
    const auto* found = std::ranges::find(superscriptSpellings, character, &SymbolSpelling::typed);
    return found == std::end(superscriptSpellings) ? std::string_view() : found->plain;
}

bool startsWithDigit(std::string_view text) {
    return !text.empty() && isAsciiDigit(text[0]);
}

std::string adviceOnCharacter(std::string_view character) {
    if (character == "!" || character == "~")
        return "Write not a, or a != b.";
    if (character == "&")
        return "Write a and b.";
    if (character == "?")
        return "Write if(c, a, b).";
    if (character == "{" || character == "}")
        return "Use round brackets.";
    if (character == "\u0307" || character == "\u0308")
        return "Write x' or der(x) for the time derivative of x.";
    if (character == "%")
        return "Write mod(a, b) for a remainder.";
    if (character == "|")
        return "Write abs(x) for a magnitude, and a or b for either condition.";
    return {};
}

} // namespace

Lexer::Lexer(std::string_view text, const Place& start)
    : rest_(text), file_(start.file), line_(start.line), column_(std::max(start.column, 1)) {}

std::string_view Lexer::peek() const {
    return !rest_.empty() && (rest_[0] & 0x80) ? firstCharacter(rest_) : rest_.substr(0, 1);
}

void Lexer::advance() {
    if (rest_.starts_with('\n') && line_ > 0) {
        ++line_;
        column_ = 0;
    }
    ++column_;
    rest_.remove_prefix(peek().size());
}

Token Lexer::next() {
    while (isBlank(peek()))
        advance();
    Token token{.line = line_, .column = column_, .length = 1};
    const std::string_view start = rest_;
    const auto readRun = [&](Token::Kind kind, auto spell) {
        token.kind = kind;
        for (; !spell(peek()).empty(); advance())
            token.plain += spell(peek());
    };
    if (rest_.empty())
        return token;
    if (startsWithDigit(rest_) || (rest_[0] == '.' && startsWithDigit(rest_.substr(1))))
        readNumber(token);
    else if (!spellingInName(peek()).empty())
        readRun(Token::Kind::Name, spellingInName);
    else if (!superscriptSpelling(peek()).empty())
        readRun(Token::Kind::Superscript, superscriptSpelling);
    else
        readSymbol(token);
    token.typed = start.substr(0, start.size() - rest_.size());
    token.length = column_ - token.column;
    if (token.kind == Token::Kind::Number || token.kind == Token::Kind::Superscript) {
        const std::optional<double> number = parseNumber(token.plain);
        if (!number)
            throw InputError(placeOf(token), inQuotes(token.typed) + " is not a number that can be held");
        token.number = *number;
    }
    return token;
}

void Lexer::readNumber(Token& token) {
    token.kind = Token::Kind::Number;
    const auto take = [&] {
        token.plain += peek() == "−" ? "-" : peek();
        advance();
    };
    while (startsWithDigit(rest_) || (rest_.starts_with('.') && !rest_.starts_with("..")))
        take();
    if (!rest_.starts_with('e') && !rest_.starts_with('E'))
        return;
    const std::string_view sign = firstCharacter(rest_.substr(1));
    const bool hasSign = sign == "+" || sign == "-" || sign == "−";
    if (!startsWithDigit(rest_.substr(hasSign ? 1 + sign.size() : 1)))
        return;
    take();
    do
        take();
    while (startsWithDigit(rest_));
}

void Lexer::readSymbol(Token& token) {
    const auto* symbol = std::ranges::find_if(symbolSpellings, [&](const SymbolSpelling& s) {
        return rest_[0] == s.typed[0] && rest_.starts_with(s.typed);
    });
    if (symbol == std::end(symbolSpellings))
        throw InputError(placeOf(token), inQuotes(peek()) + " can't stand in an expression",
                         adviceOnCharacter(peek()));
    token.kind = Token::Kind::Symbol;
    token.plain = symbol->plain;
    for (const std::size_t left = rest_.size() - symbol->typed.size(); rest_.size() > left;)
        advance();
}

} // namespace oscilla
