#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// One name that a key stands for. The key x[i = 1..3] has three, and a plain key has one.
struct Member {
    const TomlValue* entry = nullptr;
    std::string name; ///< Plain, and without the key's primes.
    int primes = 0;
    Locals indices{};
    std::size_t position = 0;
    std::size_t count = 0; ///< Of the key's members; 0 for a key with no brackets.

    /// x_dot for the key x'.
    std::string primedName() const { return derivativeName(name, primes); }
    /// What a family lists for this member, or else `content` itself.
    const TomlValue& ownPartOf(const TomlValue& content) const;
};

enum class KeyUse { Refers, Declares, DeclaresStates };

/// Throws InputError for a family past the limits, before it makes any member.
std::vector<Member> membersOf(const TomlValue& entry, KeyUse use, ModelBuilder& builder);

/// Calls `take` for the members of each key in turn, so that a range may use what earlier keys declare.
void forEachMember(std::span<const TomlValue> entries, KeyUse use, ModelBuilder& builder,
                   const std::function<void(const Member&)>& take);

} // namespace oscilla
