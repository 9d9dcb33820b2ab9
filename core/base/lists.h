#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace oscilla {

/// What a function or a member gives for each item: listOf(model.parameters, &Parameter::value).
template <class Items, class Function>
auto listOf(const Items& items, Function function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    for (const auto& item : items)
        results.push_back(std::invoke(function, item));
    return results;
}

} // namespace oscilla
