#include "core/expr/expression_parser.h"

#include "core/expr/calculus.h"

namespace oscilla {

Expr ExpressionParser::callSum(const Token& name) {
    const Token opening = take();
    const auto require = [&](bool found) {
        if (!found)
            fail(token_, "a sum needs an index, its range and a term", "Write sum(i = 1..N, x[i]).");
    };
    require(atAssignment());
    const std::string counter = take().plain;
    take();
    IndexRange range{index()};
    require(takeIf(".."));
    range.last = index();
    require(token_.is(","));

    if (outer_)
        fail(name, "a sum within a sum does not separate");
    std::optional<Expr> total = sharedSum(name, counter, range);
    if (!total)
        total = balancedSum(graph_, termsOf(name, counter, range));
    close(opening);
    return range.count() == 0 ? Graph::zero : *total;
}

std::vector<Expr> ExpressionParser::termsOf(const Token& name, const std::string& counter, IndexRange range) {
    const Lexer start = lexer_;
    std::vector<Expr> terms;
    locals_.emplace_back(counter, Graph::zero);
    for (long i = range.first; i == range.first || i <= range.last; ++i) {
        lexer_ = start;
        take();
        if (outer_)
            outer_->values.clear();
        locals_.back().second = graph_.constant(static_cast<double>(i));
        terms.push_back(branch(Graph::one, i <= range.last));
        if (i == range.first)
            countExpansion(expanded(), static_cast<double>(range.count()),
                           start.bytesLeft() - lexer_.bytesLeft(), lexer_.placeOf(name));
    }
    locals_.pop_back();
    return terms;
}

std::optional<Expr> ExpressionParser::sharedSum(const Token& name, const std::string& counter,
                                                IndexRange range) {
    constexpr long fewestTerms = 64;
    if (range.count() < fewestTerms || locals_.empty() || !scope_.expanded || !scope_.vocabulary)
        return std::nullopt;
    ParseContext context = context_;
    context.hasOuterValues = true;
    ExpressionParser first(*this, context);
    std::optional<SeparatedSum>* known = nullptr;
    try {
        const Expr firstTerm = first.termsOf(name, counter, {range.first, range.first})[0];
        const std::string text(
            text_.substr(text_.size() - lexer_.bytesLeft(), lexer_.bytesLeft() - first.lexer_.bytesLeft()));
        const auto [entry, isNew] =
            scope_.vocabulary->sums.try_emplace({counter + ',' + text, range.first, range.last, firstTerm});
        known = &entry->second;
        if (isNew)
            *known = SeparatedSum::of(graph_, ExpressionParser(*this, context).termsOf(name, counter, range));
    } catch (const InputError&) {
    }
    // Formulas that are not read yet have stand-ins too, and the expression will be read again.
    if (!scope_.structuralValue(Graph::one, false))
        std::erase_if(scope_.vocabulary->sums, [&](const auto& entry) { return &entry.second == known; });
    else if (known && *known) {
        lexer_ = first.lexer_;
        token_ = first.token_;
        return (*known)->with(graph_, first.outer_->values);
    }
    return std::nullopt;
}

} // namespace oscilla
