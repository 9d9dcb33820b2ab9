#include "core/base/interruption.h"

#include "core/base/progress.h"

#include <utility>

namespace oscilla {
namespace {

thread_local const std::function<bool()>* wantsInterruption = nullptr;

} // namespace

Interruption::Interruption(std::function<bool()> isWanted)
    : isWanted_(std::move(isWanted)), outer_(std::exchange(wantsInterruption, &isWanted_)) {}

Interruption::~Interruption() {
    wantsInterruption = outer_;
}

void checkInterruption() {
    if (wantsInterruption && (*wantsInterruption)())
        throw Cancelled();
}

} // namespace oscilla
