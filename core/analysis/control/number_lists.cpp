#include "core/analysis/control/number_lists.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/linalg/matrix_parts.h"

namespace oscilla {

std::vector<double> parseNumberList(std::string_view text, const Place& place) {
    return listOf(splitList(text), [&](const std::string& entry) { return parseConstant(entry, place); });
}

void requireOneForEach(const std::string& what, std::size_t count, std::span<const std::string> names,
                       const Place& place) {
    if (count != names.size())
        throw InputError(place,
                         "the number of " + what + " is " + std::to_string(count) + ", but must be " +
                             std::to_string(names.size()) + ", one for each of " +
                             (names.size() <= 12 ? joined(names) : names.front() + " to " + names.back()));
}

std::string exactListText(std::span<const double> numbers) {
    return joined(listOf(numbers, exactText), ",");
}

std::string exactRowsText(const Matrix& matrix) {
    return joined(listOf(rowsOf(matrix), exactListText), ";");
}

} // namespace oscilla
