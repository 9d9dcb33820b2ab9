#pragma once

#include <nlohmann/json.hpp>

namespace oscilla::test {

/// A JSON file of tests/data.
nlohmann::json referenceData(const std::string& fileName);

} // namespace oscilla::test
