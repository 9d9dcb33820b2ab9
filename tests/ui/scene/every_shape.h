#pragma once

#include <map>
#include <string>

namespace oscilla::test {

/// Model texts by name, whose scenes together hold every kind of shape, with a parameter or a state in each
/// number.
std::map<std::string, std::string> modelsWithEveryShape();

} // namespace oscilla::test
