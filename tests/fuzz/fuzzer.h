#pragma once

#include "core/base/errors.h"

#include <cstdint>
#include <string_view>

/// Defines libFuzzer's entry for `void read(std::string_view)`. An InputError is a right answer to any input;
/// every other exception ends the program, and so is a finding.
#define OSCILLA_FUZZER(read)                                                                                 \
    extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {                     \
        try {                                                                                                \
            read({reinterpret_cast<const char*>(bytes), size});                                              \
        } catch (const oscilla::InputError&) {                                                               \
        }                                                                                                    \
        return 0;                                                                                            \
    }
