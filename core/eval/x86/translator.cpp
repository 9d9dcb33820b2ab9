#include "core/eval/x86/translator.h"

#include "core/expr/curve.h"

#include <asmjit/x86.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace oscilla {
namespace {

namespace x86 = asmjit::x86;

/// A position in the tape's body.
using Moment = std::uint32_t;
constexpr Moment never = std::numeric_limits<Moment>::max();

/// When each value that an instruction touches is next read.
struct NextUses {
    Moment target = never;
    std::array<Moment, 3> operands{};
};

std::vector<NextUses> findNextUses(const Tape& tape) {
    std::vector<NextUses> uses(tape.body.size());
    std::vector<Moment> next(tape.registerCount, never);
    for (auto moment = static_cast<Moment>(uses.size()); moment-- > 0;) {
        const Instruction& instruction = tape.body[moment];
        uses[moment].target = std::exchange(next[instruction.target], never);
        for (int k = 0; k < operandCount(instruction.op); ++k)
            uses[moment].operands[k] = next[instruction.operands[k]];
        for (int k = 0; k < operandCount(instruction.op); ++k)
            next[instruction.operands[k]] = moment;
    }
    return uses;
}

struct alignas(16) BitMasks {
    std::uint64_t sign[2] = {1ULL << 63, 0};
    std::uint64_t magnitude[2] = {~(1ULL << 63), 0};
};
constexpr BitMasks bitMasks;

double curveAt(const NamedCurve* curves, double x, double index, double order) {
    return curves[static_cast<int>(index)].curve->at(x, static_cast<int>(order));
}

/// One pass over the body. The sixteen XMM registers cache the tape's; when all are taken, the value that is
/// needed last goes to memory (Belady's rule).
class Translator {
public:
    Translator(const Tape& tape, asmjit::CodeHolder& code)
        : tape_(tape), assembler_(&code), homes_(tape.registerCount), cachedIn_(tape.registerCount, none) {
        for (Register index = 0; index < tape.registerCount; ++index)
            homes_[index] = {workspace, index};
        for (const Load& load : tape.states)
            homes_[load.target] = {states, load.index};
        for (const Load& load : tape.inputs)
            homes_[load.target] = {inputs, load.index};
    }

    void translate() {
        enter();
        const std::vector<NextUses> uses = findNextUses(tape_);
        const auto writes = writeFixedResults();
        auto write = writes.begin();
        for (Moment moment = 0; moment < tape_.body.size(); ++moment) {
            const Instruction& instruction = tape_.body[moment];
            const int slot = carryOut(instruction, uses[moment]);
            for (; write != writes.end() && write->first == moment; ++write)
                assembler_.vmovsd(address({results, write->second}), x86::xmm(slot));
            homes_[instruction.target] = {workspace, instruction.target};
            if (uses[moment].target != never) {
                slots_[slot] = {instruction.target, uses[moment].target};
                cachedIn_[instruction.target] = slot;
            }
        }
        leave();
    }

private:
    /// Pointers, in registers that a call preserves. The first four arrive as the arguments.
    enum Base { workspace, states, inputs, results, masks };
    static constexpr std::array bases{x86::rbx, x86::rbp, x86::r13, x86::r14, x86::r15};
    static constexpr int none = -1;

    struct Home {
        Base base = workspace;
        std::uint32_t index = 0;
    };

    /// An XMM register, with a value that is not in memory. It is free while `nextUse` is never.
    struct Slot {
        Register holds = 0;
        Moment nextUse = never;
    };

    static x86::Mem address(Home home) {
        return x86::ptr(bases[home.base], static_cast<std::int32_t>(home.index * sizeof(double)));
    }

    /// Five pushes leave the stack aligned for calls.
    void enter() {
        constexpr std::array arguments{x86::rdi, x86::rsi, x86::rdx, x86::rcx};
        for (const auto& base : bases)
            assembler_.push(base);
        for (std::size_t i = 0; i < arguments.size(); ++i)
            assembler_.mov(bases[i], arguments[i]);
        assembler_.mov(bases[masks], asmjit::imm(&bitMasks));
    }

    void leave() {
        for (std::size_t i = bases.size(); i-- > 0;)
            assembler_.pop(bases[i]);
        assembler_.ret();
    }

    /// Copies the results that the body does not compute. Returns when each of the others is ready, in order.
    std::vector<std::pair<Moment, std::uint32_t>> writeFixedResults() {
        std::vector<Moment> lastWrite(tape_.registerCount, never);
        for (Moment moment = 0; moment < tape_.body.size(); ++moment)
            lastWrite[tape_.body[moment].target] = moment;
        std::vector<std::pair<Moment, std::uint32_t>> writes;
        for (std::uint32_t i = 0; i < tape_.results.size(); ++i) {
            if (const Moment moment = lastWrite[tape_.results[i]]; moment != never) {
                writes.emplace_back(moment, i);
            } else {
                copyTo(0, tape_.results[i]);
                assembler_.vmovsd(address({results, i}), x86::xmm0);
            }
        }
        std::ranges::sort(writes);
        return writes;
    }

    /// Returns the slot of the result, which is left free.
    int carryOut(const Instruction& instruction, const NextUses& uses) {
        namespace Inst = x86::Inst;
        switch (instruction.op) {
        case Op::Add: return arithmetic(Inst::kIdVaddsd, instruction, uses);
        case Op::Subtract: return arithmetic(Inst::kIdVsubsd, instruction, uses);
        case Op::Multiply: return arithmetic(Inst::kIdVmulsd, instruction, uses);
        case Op::Divide: return arithmetic(Inst::kIdVdivsd, instruction, uses);
        case Op::Sqrt: return arithmetic(Inst::kIdVsqrtsd, instruction, uses);
        case Op::Negate: return arithmetic(Inst::kIdVxorpd, instruction, uses);
        case Op::Abs: return arithmetic(Inst::kIdVandpd, instruction, uses);
        default: return call(instruction, uses);
        }
    }

    /// The first operand has to be in a register, and the second may be in memory.
    int arithmetic(asmjit::InstId id, const Instruction& instruction, const NextUses& uses) {
        const Op op = instruction.op;
        Register left = instruction.operands[0];
        Register right = instruction.operands[1];
        if ((op == Op::Add || op == Op::Multiply) && cachedIn_[left] == none)
            std::swap(left, right);

        const int slot = freeSlot();
        if (cachedIn_[left] == none)
            copyTo(slot, left);
        const x86::Xmm first = x86::xmm(cachedIn_[left] == none ? slot : cachedIn_[left]);
        if (op == Op::Sqrt)
            assembler_.emit(id, x86::xmm(slot), first, first);
        else if (operandCount(op) == 1)
            assembler_.emit(id, x86::xmm(slot), first, address({masks, op == Op::Negate ? 0U : 2U}));
        else if (cachedIn_[right] != none)
            assembler_.emit(id, x86::xmm(slot), first, x86::xmm(cachedIn_[right]));
        else
            assembler_.emit(id, x86::xmm(slot), first, address(homes_[right]));
        noteUses(instruction, uses);
        return slot;
    }

    /// A call keeps no XMM register. Only its first argument may skip the way through memory.
    int call(const Instruction& instruction, const NextUses& uses) {
        const int count = operandCount(instruction.op);
        const Register first = instruction.operands[0];
        const int firstSlot = cachedIn_[first];
        if (count == 1)
            noteUses(instruction, uses);
        for (int slot = 0; slot < static_cast<int>(slots_.size()); ++slot)
            spill(slot);
        if (firstSlot > 0)
            assembler_.vmovaps(x86::xmm0, x86::xmm(firstSlot));
        for (int k = firstSlot == none ? 0 : 1; k < count; ++k)
            copyTo(k, instruction.operands[k]);

        using Function = double (*)(double);
        if (instruction.op == Op::Sin || instruction.op == Op::Cos) {
            assembler_.call(asmjit::imm(instruction.op == Op::Sin ? Function(::sin) : Function(::cos)));
        } else if (instruction.op == Op::Lookup) {
            assembler_.mov(x86::rdi, asmjit::imm(tape_.curves.data()));
            assembler_.call(asmjit::imm(&curveAt));
        } else {
            assembler_.mov(x86::edi, static_cast<int>(instruction.op));
            using Operation = double (*)(Op, double, double, double);
            assembler_.call(asmjit::imm(Operation(compute)));
        }
        return 0;
    }

    void copyTo(int slot, Register source) {
        if (cachedIn_[source] == none)
            assembler_.vmovsd(x86::xmm(slot), address(homes_[source]));
        else if (cachedIn_[source] != slot)
            assembler_.vmovaps(x86::xmm(slot), x86::xmm(cachedIn_[source]));
    }

    void noteUses(const Instruction& instruction, const NextUses& uses) {
        for (int k = 0; k < operandCount(instruction.op); ++k) {
            int& slot = cachedIn_[instruction.operands[k]];
            if (slot == none)
                continue;
            slots_[slot].nextUse = uses.operands[k];
            if (uses.operands[k] == never)
                slot = none;
        }
    }

    /// The present instruction's operands are needed soonest, so they stay.
    int freeSlot() {
        const auto slot =
            static_cast<int>(std::ranges::max_element(slots_, {}, &Slot::nextUse) - slots_.begin());
        spill(slot);
        return slot;
    }

    void spill(int slot) {
        if (std::exchange(slots_[slot].nextUse, never) == never)
            return;
        assembler_.vmovsd(address(homes_[slots_[slot].holds]), x86::xmm(slot));
        cachedIn_[slots_[slot].holds] = none;
    }

    const Tape& tape_;
    x86::Assembler assembler_;
    std::vector<Home> homes_;
    std::vector<int> cachedIn_;
    std::array<Slot, 16> slots_{};
};

struct FailureFlag final : asmjit::ErrorHandler {
    void handleError(asmjit::Error, const char*, asmjit::BaseEmitter*) override { raised = true; }

    bool raised = false;
};

/// Shares the runtime, so that code may outlive the end of main().
struct LoadedCode : MachineCode {
    ~LoadedCode() {
        if (run)
            runtime->release(run);
    }

    std::shared_ptr<asmjit::JitRuntime> runtime;
};

} // namespace

std::shared_ptr<const MachineCode> translateForX86(const Tape& tape) {
    static const auto runtime = std::make_shared<asmjit::JitRuntime>();
    if (!__builtin_cpu_supports("avx"))
        return nullptr;
    FailureFlag failure;
    asmjit::CodeHolder code;
    if (code.init(runtime->environment()) != asmjit::kErrorOk)
        return nullptr;
    code.setErrorHandler(&failure);
    Translator(tape, code).translate();

    auto loaded = std::make_shared<LoadedCode>();
    loaded->runtime = runtime;
    if (failure.raised || runtime->add(&loaded->run, &code) != asmjit::kErrorOk)
        return nullptr;
    return loaded;
}

} // namespace oscilla
