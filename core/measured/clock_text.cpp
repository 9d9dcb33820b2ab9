#include "core/measured/clock_text.h"

#include "core/base/ascii.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace oscilla {
namespace {

constexpr double secondsInDay = 86400;

class ClockScanner {
public:
    explicit ClockScanner(std::string_view text) : rest_(text) {}

    struct Digits {
        double value = 0;
        std::size_t count = 0;
        double scale = 1; ///< 10 to the count.
    };

    bool atEnd() const { return rest_.empty(); }

    Digits digits() {
        Digits result;
        for (; !rest_.empty() && isAsciiDigit(rest_[0]); rest_.remove_prefix(1))
            result = {10 * result.value + (rest_[0] - '0'), result.count + 1, 10 * result.scale};
        return result;
    }

    /// The character taken, or 0.
    char takeOneOf(std::string_view characters) {
        const char next = rest_.empty() ? '\0' : rest_[0];
        if (next == '\0' || std::ranges::find(characters, next) == characters.end())
            return '\0';
        rest_.remove_prefix(1);
        return next;
    }

    void skip(std::string_view characters) {
        while (takeOneOf(characters) != '\0') {
        }
    }

    bool takeWord(std::string_view word) {
        const bool found = equalButForCase(rest_.substr(0, word.size()), word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }

private:
    std::string_view rest_;
};

/// From 1; 0 where there is no month's name.
int takeMonthName(ClockScanner& scanner) {
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    for (int month = 1; const std::string_view name : months) {
        if (scanner.takeWord(name) || scanner.takeWord(name.substr(0, 3)))
            return month;
        ++month;
    }
    return 0;
}

std::optional<double> midnightOf(int year, int month, int day) {
    const auto date = std::chrono::year(year < 100 ? 2000 + year : year) / month / day;
    if (month > 12 || day > 31 || !date.ok())
        return std::nullopt;
    return secondsInDay * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::optional<ClockReading> takeDate(ClockScanner& scanner) {
    std::array<int, 3> field{};
    std::optional<std::size_t> named;
    char mark = '\0';
    for (std::size_t i = 0; i < field.size(); ++i) {
        const ClockScanner::Digits digits = scanner.digits();
        if (digits.count == 0)
            named = i;
        field[i] = digits.count == 0 ? takeMonthName(scanner) : static_cast<int>(std::min(digits.value, 1e4));
        mark = i < 2 ? scanner.takeOneOf("-/., ") : mark;
        if (mark == '\0' || field[i] == 0)
            return std::nullopt;
        scanner.skip(i < 2 ? " " : " ,T_");
    }
    const bool yearFirst = field[0] > 31;
    const auto monthFirst =
        yearFirst ? midnightOf(field[0], field[1], field[2]) : midnightOf(field[2], field[0], field[1]);
    const auto dayFirst = yearFirst ? monthFirst : midnightOf(field[2], field[1], field[0]);
    if (!monthFirst && !dayFirst)
        return std::nullopt;
    if (!dayFirst || (monthFirst && named == 0))
        return ClockReading{*monthFirst, *monthFirst};
    return ClockReading{!monthFirst || named || mark == '.' ? *dayFirst : *monthFirst, *dayFirst};
}

/// How many seconds the zone is ahead of UTC.
double takeZone(ClockScanner& scanner) {
    if (scanner.takeWord("z"))
        return 0;
    if (!scanner.takeWord("utc"))
        scanner.takeWord("gmt");
    const char sign = scanner.takeOneOf("+-");
    if (sign == '\0')
        return 0;
    const ClockScanner::Digits first = scanner.digits();
    const double hours = first.count == 4 ? std::floor(first.value / 100) : first.value;
    const double minutes = scanner.takeOneOf(":") ? scanner.digits().value
                           : first.count == 4     ? first.value - 100 * hours
                                                  : 0;
    return (sign == '-' ? -60 : 60) * (60 * hours + minutes);
}

} // namespace

std::optional<ClockReading> clockReading(std::string_view text) {
    if (text.size() > 64 || text.find(':') == std::string_view::npos)
        return std::nullopt;
    ClockScanner scanner(text);
    const std::optional<ClockReading> date = takeDate(scanner);
    if (!date)
        scanner = ClockScanner(text);

    const ClockScanner::Digits first = scanner.digits();
    double seconds = first.value;
    int fields = 1;
    for (; fields < 3 && scanner.takeOneOf(":"); ++fields) {
        const ClockScanner::Digits next = scanner.digits();
        if (next.count != 2 || next.value > 60)
            return std::nullopt;
        seconds = 60 * seconds + next.value;
    }
    if (first.count == 0 || fields == 1)
        return std::nullopt;
    const char mark = scanner.takeOneOf(".,:");
    const ClockScanner::Digits fraction = mark ? scanner.digits() : ClockScanner::Digits();
    if (mark == ':' && fraction.count != 3) // Two digits would be the frames of a film.
        return std::nullopt;

    scanner.skip(" ");
    const bool afternoon = scanner.takeWord("pm");
    const bool halfDay = afternoon || scanner.takeWord("am");
    if (fields == 2 && (date || halfDay)) {
        if (mark)
            return std::nullopt;
        seconds *= 60;
    }
    if (halfDay)
        seconds = std::fmod(seconds, secondsInDay / 2) + (afternoon ? secondsInDay / 2 : 0);
    scanner.skip(" ");
    seconds -= date ? takeZone(scanner) : 0;
    if (!scanner.atEnd())
        return std::nullopt;
    const auto after = [&](double midnight) { return midnight + seconds + fraction.value / fraction.scale; };
    const ClockReading day = date.value_or(ClockReading());
    return ClockReading{after(day.monthFirst), after(day.dayFirst), fields == 2 && !date && !halfDay};
}

} // namespace oscilla
