#include "tests/support/core/reference_data.h"

#include "tests/support/plain/files.h"

namespace oscilla::test {

nlohmann::json referenceData(const std::string& fileName) {
    return nlohmann::json::parse(plain::contentsOf(plain::sourcePath("tests/data/" + fileName)));
}

} // namespace oscilla::test
