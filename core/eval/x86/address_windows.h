#pragma once

#include <asmjit/x86.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace oscilla {

/// Spare registers that point into the stretches of memory in use, so that most addresses take one byte and
/// not four. A large model's code is too long for the cache, and runs as fast as its bytes can be fetched.
class AddressWindows {
public:
    asmjit::x86::Mem address(asmjit::x86::Assembler& assembler, const asmjit::x86::Gp& base,
                             std::int32_t offset) {
        const auto reaches = [&](const Window& window) {
            return window.base == base.id() && offset >= window.centre - 128 && offset < window.centre + 128;
        };
        if (offset < 128)
            return asmjit::x86::ptr(base, offset);
        auto window = std::ranges::find_if(open_, reaches);
        if (window == open_.end()) {
            // One opens only where there was a miss just before, since that costs as much as two long
            // addresses.
            const Window wanted{base.id(), offset + 64, ++clock_};
            if (std::ranges::none_of(missed_, reaches)) {
                *std::ranges::min_element(missed_, {}, &Window::usedAt) = wanted;
                return asmjit::x86::ptr(base, offset);
            }
            *std::ranges::find_if(missed_, reaches) = {};
            *(window = std::ranges::min_element(open_, {}, &Window::usedAt)) = wanted;
            assembler.lea(pointers[window - open_.begin()], asmjit::x86::ptr(base, wanted.centre));
        }
        window->usedAt = ++clock_;
        return asmjit::x86::ptr(pointers[window - open_.begin()], offset - window->centre);
    }

    /// A call keeps none of them.
    void close() { open_ = missed_ = {}; }

private:
    static constexpr std::array pointers{asmjit::x86::rax, asmjit::x86::rcx, asmjit::x86::rdx,
                                         asmjit::x86::rsi, asmjit::x86::rdi, asmjit::x86::r8,
                                         asmjit::x86::r9,  asmjit::x86::r10};

    struct Window {
        std::uint32_t base = ~0U;
        std::int32_t centre = 0;
        std::uint32_t usedAt = 0;
    };

    std::array<Window, pointers.size()> open_, missed_;
    std::uint32_t clock_ = 0;
};

} // namespace oscilla
