#include "core/measured/series/time_column.h"

#include "core/base/ascii.h"
#include "core/measured/heading.h"
#include "core/measured/units.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// How a column runs beside the first samples of the one whose time is sought.
struct Course {
    std::size_t column = 0;
    bool named = false;  ///< It is called a time.
    bool steady = false; ///< It goes one way, but for the starts of new runs.
    bool even = false;   ///< Most of its steps are alike, too.
    bool whole = true;
    bool repeats = false; ///< Many samples share a value.
};

/// Nothing for a column that has no numbers beside most of the samples, or only one.
std::optional<Course> courseOf(const MeasuredTable& table, std::size_t column,
                               const std::vector<std::size_t>& rows) {
    Course course{column};
    std::vector<double> steps;
    double before = NAN;
    for (const std::size_t row : rows)
        if (const double value = table.columns[column].values[row]; !std::isnan(value)) {
            if (!std::isnan(before))
                steps.push_back(value - before);
            before = value;
            course.whole = course.whole && value == std::floor(value);
        }
    const auto count = [&](auto test) { return static_cast<double>(std::ranges::count_if(steps, test)); };
    const double up = count([](double step) { return step > 0; });
    const double down = count([](double step) { return step < 0; });
    if (2 * (steps.size() + 1) < rows.size() || up + down == 0)
        return std::nullopt;
    const auto all = static_cast<double>(steps.size());
    std::ranges::nth_element(steps, steps.begin() + std::ssize(steps) / 2);
    const double usual = steps[steps.size() / 2];
    course.named = isTimeColumn(table.columns[column]);
    course.steady = std::max(up, down) >= 0.85 * (up + down);
    course.even = course.steady && count([=](double step) {
                                       return std::abs(step - usual) < 0.25 * std::abs(usual);
                                   }) >= 0.8 * all;
    course.repeats = up + down < 0.75 * all;
    return course;
}

std::vector<Course> coursesBeside(const MeasuredTable& table, std::size_t column) {
    constexpr std::size_t mostRows = 5000;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < table.rowCount() && rows.size() < mostRows; ++row)
        if (!std::isnan(table.columns[column].values[row]))
            rows.push_back(row);
    std::vector<Course> courses;
    for (std::size_t other = 0; other < table.columns.size(); ++other)
        if (const auto course = other == column ? std::nullopt : courseOf(table, other, rows))
            courses.push_back(*course);
    return courses;
}

/// The clock of a table whose names tell none: its first column, unless a later one is more like a time.
const Course* unnamedClock(const MeasuredTable& table, const std::vector<Course>& courses) {
    const Course* best = nullptr;
    for (const Course& course : courses) {
        const bool likely = course.even || (course.steady && &course == &courses.front());
        if (likely && !isUnit(table.columns[course.column].unit) &&
            (!best || (best->whole && !course.whole && course.column == best->column + 1)))
            best = &course;
    }
    return best;
}

std::vector<std::string> lettersOfHeading(const MeasuredColumn& column) {
    std::vector<std::string> words = wordsOfHeading(column.heading);
    std::erase_if(words, [](const std::string& word) { return isAsciiDigit(word[0]); });
    return words;
}

/// A later run's time is headed like the first's. With no names, a gap or the pairing of the columns shows
/// it.
bool startsAnotherRun(const MeasuredTable& table, const Course& first, const Course& course) {
    const MeasuredColumn& column = table.columns[course.column];
    if (course.column <= first.column ||
        lettersOfHeading(column) != lettersOfHeading(table.columns[first.column]))
        return false;
    if (!column.heading.empty())
        return course.steady;
    const bool afterGap = table.columns[course.column - 1].numberCount < 2;
    const bool paired = table.columns.size() % 2 == 0 && course.column % 2 == 0 && first.column == 0;
    return course.even && (afterGap || paired);
}

std::vector<Course> clocksAmong(const MeasuredTable& table, const std::vector<Course>& courses) {
    const auto named =
        std::ranges::find_if(courses, [](const Course& course) { return course.named && course.steady; });
    const Course* first = unnamedClock(table, courses);
    if (named != courses.end() && (!first || first != courses.data() || !first->even || first->whole))
        first = &*named;
    std::vector<Course> clocks;
    for (const Course& course : courses)
        if (first &&
            (&course == first || (course.named && course.steady && (!course.repeats || first->repeats)) ||
             startsAnotherRun(table, *first, course)))
            clocks.push_back(course);
    return clocks;
}

/// Each run's time stands left of its values, unless the table starts with values and ends with a time.
/// Of times that stand together, it is the one that shares the values' label, such as "Run #2".
std::size_t ownClock(const MeasuredTable& table, std::size_t column, const std::vector<Course>& clocks) {
    const auto holdsNumbers = [](const MeasuredColumn& other) { return other.numberCount > 1; };
    const auto columns = table.columns.begin();
    const bool timesFollow =
        std::any_of(columns, columns + static_cast<std::ptrdiff_t>(clocks.front().column), holdsNumbers) &&
        std::none_of(columns + static_cast<std::ptrdiff_t>(clocks.back().column) + 1, table.columns.end(),
                     holdsNumbers);
    auto first = std::ranges::upper_bound(clocks, column, {}, &Course::column);
    if (first == clocks.end() || (!timesFollow && first != clocks.begin()))
        --first;
    auto last = first;
    while (first != clocks.begin() && first[-1].column + 1 == first->column)
        --first;
    while (last + 1 != clocks.end() && last[1].column == last->column + 1)
        ++last;

    const std::vector<std::string> label = wordsOfHeading(table.columns[column].name);
    const auto merit = [&](const Course& clock) {
        const auto shared =
            std::ranges::count_if(wordsOfHeading(table.columns[clock.column].name),
                                  [&](const auto& word) { return std::ranges::count(label, word) > 0; });
        return std::pair(shared, !clock.repeats);
    };
    return std::ranges::max_element(first, last + 1, {}, merit)->column;
}

} // namespace

std::optional<std::size_t> timeColumnFor(const MeasuredTable& table, std::size_t column) {
    const std::vector<Course> clocks = clocksAmong(table, coursesBeside(table, column));
    if (!clocks.empty())
        return ownClock(table, column, clocks);
    // The rows may be out of order, or only some may have a time.
    for (std::size_t other = 0; other < table.columns.size(); ++other)
        if (other != column && isTimeColumn(table.columns[other]))
            return other;
    return std::nullopt;
}

} // namespace oscilla
