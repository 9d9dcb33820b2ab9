#include "ui/options/frequency_unit.h"

#include "core/base/number_text.h"

#include <atomic>

namespace oscilla::ui {
namespace {

std::atomic<bool> hertzIsChosen = false;

} // namespace

FrequencyUnit FrequencyUnit::chosen() {
    return {hertzIsChosen};
}

std::string FrequencyUnit::text(double omega, int digits) const {
    return roundedText(fromOmega(omega), digits) + " " + name();
}

FrequencyChoice& FrequencyChoice::instance() {
    static FrequencyChoice choice;
    return choice;
}

void FrequencyChoice::choose(FrequencyUnit unit) {
    if (hertzIsChosen.exchange(unit.hertz) != unit.hertz)
        emit changed();
}

} // namespace oscilla::ui
