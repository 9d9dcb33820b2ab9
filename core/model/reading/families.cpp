#include "core/model/reading/families.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr int mostPrimes = 8;

/// What stands in a key's brackets, such as "i = 1..N, 3".
class IndexReader {
public:
    IndexReader(const TomlValue& entry, const std::string& stem, std::string_view inside,
                ModelBuilder& builder)
        : entry_(entry), stem_(stem), builder_(builder) {
        const std::vector<std::string> parts = splitList(inside);
        if (parts.size() > 3)
            fail("a family has at most three indices");
        for (const std::string& part : parts)
            read(part);
    }

    std::vector<std::string> names; ///< Empty for an index that has one value.
    std::vector<IndexRange> ranges;

private:
    [[noreturn]] void fail(const std::string& cause, const std::string& advice = {}) const {
        throw InputError(entry_.keyPlace, cause, advice);
    }

    long bound(std::string_view text) const {
        double value = 0;
        try {
            value = builder_.structuralValue({.type = TomlValue::Type::String, .string = std::string(text)});
        } catch (const InputError& error) {
            fail(error.cause(), error.suggestion());
        }
        if (!(value >= 0 && value <= largestIndex) || value != std::floor(value))
            fail("an index is a whole number from 0 to 10^9, and " + inQuotes(trimmed(text)) + " is " +
                 roundedText(value, 12));
        return static_cast<long>(value);
    }

    void read(std::string_view part) {
        const std::size_t place = ranges.size();
        if (const std::size_t dots = part.find(".."); dots != std::string_view::npos) {
            const std::size_t equals = part.substr(0, dots).find('=');
            names.push_back(equals == std::string_view::npos ? std::string(1, "ijk"[place])
                                                             : plainName(trimmed(part.substr(0, equals))));
            if (!isName(names.back()))
                fail(inQuotes(names.back()) + " can't be the name of an index");
            const long first = bound(part.substr(0, dots).substr(equals + 1));
            ranges.push_back({first, bound(part.substr(dots + 2))});
            return;
        }
        const std::string name = plainName(part);
        const auto family = builder_.vocabulary().families.find(stem_);
        const bool hasRange =
            family != builder_.vocabulary().families.end() && place < family->second.ranges.size();
        const auto parameter = indexOf(builder_.model().parameters, name);
        if (isName(name) && hasRange && !(parameter && builder_.model().parameters[*parameter].structural)) {
            names.push_back(name);
            ranges.push_back(family->second.ranges[place]);
            return;
        }
        if (isName(name) && !builder_.declares(name))
            fail("the range of " + inQuotes(name) + " is not known",
                 "Write " + stem_ + "[" + name + " = 1..N].");
        const long only = bound(part);
        names.emplace_back();
        ranges.push_back({only, only});
    }

    const TomlValue& entry_;
    const std::string& stem_;
    ModelBuilder& builder_;
};

void widenFamily(NameFamily& family, const std::vector<IndexRange>& ranges, const TomlValue& entry,
                 KeyUse use) {
    const bool ofStates = use == KeyUse::DeclaresStates;
    if (!family.ranges.empty() && family.ranges.size() != ranges.size())
        throw InputError(entry.keyPlace, "this family has another number of indices elsewhere");
    if (family.ranges.empty() || (ofStates && !family.ofStates))
        family.ranges = ranges;
    family.ofStates = family.ofStates || ofStates;
    for (std::size_t k = 0; k < ranges.size() && family.ofStates == ofStates; ++k)
        family.ranges[k] = {std::min(family.ranges[k].first, ranges[k].first),
                            std::max(family.ranges[k].last, ranges[k].last)};
    if (const TomlValue* periodic = entry.type == TomlValue::Type::Table ? entry.find("periodic") : nullptr)
        family.periodic = periodic->asBoolean();
}

/// What each member reads of an entry. Of a list it reads one item.
std::size_t bytesReadOf(const TomlValue& entry) {
    std::size_t bytes = entry.key.size() + entry.string.size();
    if (entry.type == TomlValue::Type::Table)
        for (const TomlValue& child : entry.children)
            bytes += bytesReadOf(child);
    return bytes;
}

std::size_t countMembers(const TomlValue& entry, const std::vector<IndexRange>& ranges,
                         ModelBuilder& builder) {
    double count = 1;
    for (const IndexRange range : ranges)
        count *= static_cast<double>(range.count());
    if (count > ModelBuilder::maxStates)
        throw InputError(entry.keyPlace, "a family can have at most " +
                                             std::to_string(ModelBuilder::maxStates) +
                                             " members, and this one has " + roundedText(count, 12));
    countExpansion(builder.expanded(), count, bytesReadOf(entry), entry.keyPlace);
    return static_cast<std::size_t>(count);
}

} // namespace

const TomlValue& Member::ownPartOf(const TomlValue& content) const {
    if (count == 0 || content.type != TomlValue::Type::Array)
        return content;
    if (content.children.size() != count)
        content.fail("the family has " + std::to_string(count) + " members, but this list has " +
                     std::to_string(content.children.size()) + " values");
    return content.children[position];
}

std::vector<Member> membersOf(const TomlValue& entry, KeyUse use, ModelBuilder& builder) {
    std::string_view key = entry.key;
    const int primes = takePrimes(key);
    if (primes > mostPrimes)
        throw InputError(entry.keyPlace, "a key can have at most " + std::to_string(mostPrimes) + " primes");
    const std::size_t bracket = key.find('[');
    if (bracket == std::string_view::npos || !key.ends_with(']'))
        return {{&entry, plainName(key), primes}};

    const std::string stem = plainName(trimmed(key.substr(0, bracket)));
    if (!isName(stem))
        throw InputError(entry.keyPlace, inQuotes(stem) + " can't be the name of a family");
    const IndexReader read(entry, stem, key.substr(bracket + 1, key.size() - bracket - 2), builder);
    const std::size_t count = countMembers(entry, read.ranges, builder);
    NameFamily* family =
        use != KeyUse::Refers && primes == 0 ? &builder.vocabulary().families[stem] : nullptr;
    if (family)
        widenFamily(*family, read.ranges, entry, use);

    std::vector<Member> members;
    std::vector<long> indices(read.ranges.size());
    for (std::size_t position = 0; position < count; ++position) {
        Locals locals;
        auto rest = static_cast<long>(position);
        for (std::size_t k = indices.size(); k-- > 0; rest /= read.ranges[k].count()) {
            indices[k] = read.ranges[k].first + rest % read.ranges[k].count();
            if (!read.names[k].empty())
                locals.emplace_back(read.names[k], builder.graph().constant(static_cast<double>(indices[k])));
        }
        members.push_back({&entry, memberName(stem, indices), primes, std::move(locals), position, count});
        if (family)
            family->members.insert(members.back().name);
    }
    return members;
}

void forEachMember(std::span<const TomlValue> entries, KeyUse use, ModelBuilder& builder,
                   const std::function<void(const Member&)>& take) {
    for (const TomlValue& entry : entries)
        for (const Member& member : membersOf(entry, use, builder))
            take(member);
}

} // namespace oscilla
