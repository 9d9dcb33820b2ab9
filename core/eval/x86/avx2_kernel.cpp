// Compiled with -mavx2 -mfma. It must use no inline function or template that other files use too: the linker
// could pick this file's copy for them, and crash an older processor.
#include "core/eval/batch_kernels.h"

#include <immintrin.h>
#include <sleef.h>

namespace oscilla {
namespace {

constexpr std::size_t vectorWidth = 4;

template <class Operation>
void vectorByVector(double* target, const double* a, const double* b, Operation operation) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < batchWidth; lane += vectorWidth)
        _mm256_store_pd(target + lane, operation(_mm256_load_pd(a + lane), _mm256_load_pd(b + lane)));
}

/// The result of the last arithmetic, which the compiler keeps in eight of the processor's registers.
struct Accumulator {
    static constexpr std::size_t size = batchWidth / vectorWidth;

    template <class Operation>
    [[gnu::always_inline]] void apply(const Instruction& instruction, Batch* registers, Operation operation) {
        const auto* a = reinterpret_cast<const __m256d*>(registers + instruction.operands[0]);
        const auto* b = reinterpret_cast<const __m256d*>(registers + instruction.operands[1]);
        if (instruction.fromPrevious < 0)
            forEach([&](std::size_t i) { vectors[i] = operation(a[i], b[i]); });
        else if (instruction.fromPrevious == 0)
            forEach([&](std::size_t i) { vectors[i] = operation(vectors[i], b[i]); });
        else
            forEach([&](std::size_t i) { vectors[i] = operation(a[i], vectors[i]); });
        auto* target = reinterpret_cast<__m256d*>(registers + instruction.target);
        if (!instruction.passedOn)
            forEach([&](std::size_t i) { target[i] = vectors[i]; });
    }

    template <class Action>
    [[gnu::always_inline]] static void forEach(Action action) {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < size; ++i)
            action(i);
    }

    __m256d vectors[size];
};

/// Carries out instructions up to the first that is not + - * or /, and returns that one. These are plain
/// branches, since a jump through a table costs more than the arithmetic where it is not predicted.
[[gnu::noinline]] const Instruction* interpretArithmetic(const Instruction* next, const Instruction* last,
                                                         Batch* registers) {
    for (Accumulator result{}; next != last; ++next) {
        if (next->op == Op::Multiply)
            result.apply(*next, registers, [](__m256d a, __m256d b) { return a * b; });
        else if (next->op == Op::Add)
            result.apply(*next, registers, [](__m256d a, __m256d b) { return a + b; });
        else if (next->op == Op::Subtract)
            result.apply(*next, registers, [](__m256d a, __m256d b) { return a - b; });
        else if (next->op == Op::Divide)
            result.apply(*next, registers, [](__m256d a, __m256d b) { return a / b; });
        else
            break;
    }
    return next;
}

} // namespace

void interpretWithAvx2(const Instruction* first, const Instruction* last, Batch* registers) {
    for (const Instruction* instruction = first;
         (instruction = interpretArithmetic(instruction, last, registers)) != last; ++instruction) {
        const auto binary = [&](auto operation) {
            vectorByVector(registers[instruction->target].lanes, registers[instruction->operands[0]].lanes,
                           registers[instruction->operands[1]].lanes, operation);
        };
        const auto unary = [&](auto function) { binary([=](__m256d a, __m256d) { return function(a); }); };

        // SLEEF's "finz" functions are those whose result in one lane does not depend on the others.
        switch (instruction->op) {
        case Op::Negate: unary([](__m256d a) { return -a; }); break;
        case Op::Sqrt: unary([](__m256d a) { return _mm256_sqrt_pd(a); }); break;
        case Op::Floor: unary([](__m256d a) { return _mm256_floor_pd(a); }); break;
        case Op::Abs: unary([](__m256d a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a); }); break;
        case Op::Sin: unary(Sleef_finz_sind4_u35avx2); break;
        case Op::Cos: unary(Sleef_finz_cosd4_u35avx2); break;
        case Op::Tan: unary(Sleef_finz_tand4_u35avx2); break;
        case Op::Asin: unary(Sleef_finz_asind4_u35avx2); break;
        case Op::Acos: unary(Sleef_finz_acosd4_u35avx2); break;
        case Op::Atan: unary(Sleef_finz_atand4_u35avx2); break;
        case Op::Tanh: unary(Sleef_finz_tanhd4_u35avx2); break;
        case Op::Exp: unary(Sleef_finz_expd4_u10avx2); break;
        case Op::Log: unary(Sleef_finz_logd4_u35avx2); break;
        case Op::Power: binary(Sleef_finz_powd4_u10avx2); break;
        case Op::Atan2: binary(Sleef_finz_atan2d4_u35avx2); break;
        default: interpretPortably(instruction, instruction + 1, registers);
        }
    }
}

} // namespace oscilla
