#pragma once

#include <ctime>

namespace oscilla {

/// The processor time that this thread has used. Unlike the wall clock, it does not charge a method for
/// whatever else the machine was doing.
inline double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

} // namespace oscilla
