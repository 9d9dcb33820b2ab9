#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace oscilla {

struct BundledModel {
    std::string_view id;
    std::string_view text;
    std::string_view subject{}; ///< The heading that it is listed under.
};

/// The files of resources/models, in the order of its order.txt.
std::span<const BundledModel> bundledModels();

} // namespace oscilla
