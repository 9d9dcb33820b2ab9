#include "core/expr/expression_parser.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {

std::optional<Expr> ExpressionParser::find(const std::string& name) {
    for (auto local = locals_.rbegin(); local != locals_.rend(); ++local)
        if (local->first == name)
            return valueOfLocal(static_cast<std::size_t>(locals_.rend() - local - 1));
    if (name == "t")
        return graph_.time();
    if (name == "pi")
        return graph_.constant(std::numbers::pi);
    return scope_.find ? scope_.find(name) : std::nullopt;
}

const UserFunction* ExpressionParser::userFunction(const std::string& name) const {
    return inVocabulary(&Vocabulary::functions, name);
}

Expr ExpressionParser::named(const Token& name) {
    if (const auto found = find(name.plain))
        return *found;
    if (inVocabulary(&Vocabulary::families, name.plain))
        fail(name, inQuotes(name.typed) + " is a family", "Give an index, as in " + name.plain + "[1].");
    if (findOpFunction(name.plain) || findCompoundFunction(name.plain) || graph_.findCurve(name.plain) ||
        userFunction(name.plain))
        fail(name, inQuotes(name.typed) + " is a function", "Put its arguments in brackets after it.");
    if (name.plain == "and" || name.plain == "or")
        fail(name, "a value is expected before " + inQuotes(name.typed));
    if (name.plain == "not")
        fail(name, "'not' binds more loosely than arithmetic", "Write (not a).");
    const std::string unknown = "unknown name " + inQuotes(name.typed);
    if (name.plain == "e")
        fail(name, unknown, "Write exp(x) for e^x.");
    std::vector<std::string> known = scope_.names ? scope_.names() : std::vector<std::string>();
    for (const auto& local : locals_)
        known.push_back(local.first);
    known.emplace_back("pi");
    fail(name, unknown, suggestName(name.plain, known));
}

long ExpressionParser::index() {
    const Token start = token_;
    const std::optional<double> value = structuralValue(disjunction(), true);
    if (value && *value == std::floor(*value) && std::abs(*value) <= largestIndex)
        return static_cast<long>(*value);
    failIfReached(start, value ? "an index must be a whole number, not " + roundedText(*value, 12)
                               : "an index may depend only on other indices and on the parameters that "
                                 "shape the model");
    return 1;
}

Expr ExpressionParser::member(const Token& stem) {
    if (!outer_ || outer_->indexDepth > 0)
        return plainMember(stem);
    outer_->indexIsOuter = outer_->indexIsInner = false;
    ++outer_->indexDepth;
    const Expr value = plainMember(stem);
    --outer_->indexDepth;
    if (outer_->indexIsOuter && outer_->indexIsInner)
        fail(stem, "this member does not separate");
    return outer_->indexIsOuter ? asOuterValue(value) : value;
}

Expr ExpressionParser::plainMember(const Token& stem) {
    const Token opening = take();
    const NameFamily* family = inVocabulary(&Vocabulary::families, stem.plain);
    std::vector<long> indices;
    do
        indices.push_back(index());
    while (takeIf(","));
    close(opening);
    for (std::size_t k = 0; family && family->periodic && k < std::min(indices.size(), family->ranges.size());
         ++k)
        if (const IndexRange range = family->ranges[k]; range.count() > 0)
            indices[k] =
                range.first + ((indices[k] - range.first) % range.count() + range.count()) % range.count();
    const std::string name = memberName(stem.plain, indices);
    if (const auto found = !family || family->members.contains(name) ? find(name) : std::nullopt)
        return *found;

    std::vector<std::string> typed;
    for (const long each : indices)
        typed.push_back(std::to_string(each));
    const std::string subject = stem.plain + "[" + joined(typed) + "]";
    if (!family)
        return failIfReached(stem, "there is no " + subject,
                             find(stem.plain) ? "Use round brackets and * for a product." : "");
    std::vector<std::string> ranges;
    for (const IndexRange range : family->ranges)
        ranges.push_back(std::to_string(range.first) + ".." + std::to_string(range.last));
    return failIfReached(
        stem, subject + " is out of range: the family is " + stem.plain + "[" + joined(ranges) + "]",
        "Guard it with if(), define it, or give the states periodic = true.");
}

Expr ExpressionParser::asOuterValue(Expr value) {
    outer_->values.push_back(value);
    return outerValue(graph_, outer_->values.size() - 1);
}

Expr ExpressionParser::valueOfLocal(std::size_t position) {
    const Expr value = locals_[position].second;
    if (!outer_)
        return value;
    const bool isOuter = position < outer_->localCount;
    (isOuter ? outer_->indexIsOuter : outer_->indexIsInner) = true;
    return isOuter && outer_->indexDepth == 0 ? asOuterValue(value) : value;
}

} // namespace oscilla
