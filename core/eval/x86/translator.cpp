#include "core/eval/x86/translator.h"

#include "core/eval/batch_evaluator.h"
#include "core/eval/x86/address_windows.h"
#include "core/eval/x86/encoding.h"
#include "core/eval/x86/next_uses.h"
#include "core/eval/x86/schedule.h"
#include "core/expr/curve.h"

#include <asmjit/x86.h>

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

namespace x86 = asmjit::x86;

/// One vector of the processor.
struct alignas(32) Quad {
    static constexpr std::size_t size = 4;
    double lanes[size] = {};
};

double curveAt(const NamedCurve* curves, double x, double index, double order) {
    return curves[static_cast<int>(index)].curve->at(x, static_cast<int>(order));
}

void computeQuad(const double* a, const double* b, const double* c, double* result, const Tape* tape, Op op) {
    for (std::size_t lane = 0; lane < Quad::size; ++lane)
        result[lane] = compute(tape->curves, op, a[lane], b[lane], c[lane]);
}

/// One pass over the body. The processor's sixteen registers cache the tape's; when all are taken, the value
/// that is needed last gives way (Belady's rule).
class Translator {
public:
    Translator(const Tape& tape, const PrimitiveCode& primitives, bool isQuad, asmjit::CodeHolder& code)
        : tape_(tape), primitives_(primitives), body_(primitives.body), isQuad_(isQuad), assembler_(&code),
          homes_(primitives.valueCount()), cachedIn_(homes_.size(), none), givenUp_(assembler_.newLabel()),
          registerCount_(primitives.firstConstant + 1) {
        const Register copies = isQuad ? 2 : 1;
        for (Register index = 0; index < primitives.firstResult; ++index)
            homes_[index] = index < primitives.firstConstant
                                ? Home{workspace, index}
                                : Home{constants, (index - primitives.firstConstant) / copies};
        for (Register copy = 0; copy < copies; ++copy)
            for (const Load& load : tape.states)
                homes_[copies * load.target + copy] = {states, copies * load.index + copy};
        for (const Load& load : isQuad ? std::span<const Load>() : tape.inputs)
            homes_[load.target] = {inputs, load.index};
    }

    /// Returns the size of the workspace.
    Register translate(const Quad* constantQuads) {
        enter(constantQuads);
        const std::vector<NextUses> uses = findNextUses(body_, homes_.size());
        const auto writes = writeFixedResults();
        auto write = writes.begin();
        for (; now_ < body_.size(); ++now_) {
            const Primitive& primitive = body_[now_];
            const int slot = primitive.kind == Primitive::Call ? call(primitive, uses[now_])
                                                               : carryOut(primitive, uses[now_]);
            releaseHomes(primitive, uses[now_]);
            Home& home = homes_[primitive.target];
            for (; write != writes.end() && write->first == now_; ++write)
                store(home = {results, write->second}, slot);
            if (uses[now_].target != never) {
                slots_[slot] = {primitive.target, uses[now_].target};
                cachedIn_[primitive.target] = static_cast<std::int8_t>(slot);
            }
        }
        leave(true);
        assembler_.bind(givenUp_);
        leave(false);
        return isQuad_ ? (registerCount_ + 1) / 2 : registerCount_;
    }

private:
    /// Pointers, in registers that a call preserves. The first four arrive as the arguments.
    enum Base { workspace, states, inputs, results, constants, nowhere };
    static constexpr std::array bases{x86::rbx, x86::r15, x86::r13, x86::rbp, x86::r14};
    static constexpr std::array arguments{x86::rdi, x86::rsi, x86::rdx, x86::rcx};
    static constexpr std::int8_t none = -1;

    struct Home {
        Base base = nowhere;
        std::uint32_t index = 0;
    };

    /// A register of the processor. It is free while `nextUse` is never.
    struct Slot {
        Register holds = 0;
        Moment nextUse = never;
    };

    x86::Mem address(Home home) {
        std::size_t offset = home.index * (isQuad_ ? sizeof(Quad) : sizeof(double));
        if (isQuad_ && (home.base == states || home.base == results))
            offset = home.index / 2 * sizeof(Batch) + home.index % 2 * sizeof(Quad);
        if (usesWindows_)
            return windows_.address(assembler_, bases[home.base], static_cast<std::int32_t>(offset));
        return x86::ptr(bases[home.base], static_cast<std::int32_t>(offset));
    }

    x86::Vec vector(int slot) const { return isQuad_ ? x86::Vec(x86::ymm(slot)) : x86::Vec(x86::xmm(slot)); }
    asmjit::InstId move() const { return isQuad_ ? x86::Inst::kIdVmovapd : x86::Inst::kIdVmovsd; }
    void store(Home home, int slot) { assembler_.emit(move(), address(home), vector(slot)); }
    void fetch(int slot, Home home) { assembler_.emit(move(), vector(slot), address(home)); }

    /// Five pushes leave the stack aligned for calls.
    void enter(const Quad* constantQuads) {
        for (const auto& base : bases)
            assembler_.push(base);
        for (std::size_t i = 0; i < arguments.size(); ++i)
            assembler_.mov(bases[i], arguments[i]);
        assembler_.mov(bases[constants], asmjit::imm(constantQuads));
    }

    void leave(bool isDone) {
        assembler_.mov(x86::eax, isDone ? 1 : 0);
        if (isQuad_)
            assembler_.vzeroupper();
        for (std::size_t i = bases.size(); i-- > 0;)
            assembler_.pop(bases[i]);
        assembler_.ret();
    }

    /// Copies the results that the body does not compute. Returns when each of the others is ready, in order.
    std::vector<std::pair<Moment, std::uint32_t>> writeFixedResults() {
        std::vector<Moment> lastWrite(homes_.size(), never);
        for (Moment moment = 0; moment < body_.size(); ++moment)
            lastWrite[body_[moment].target] = moment;
        std::vector<std::pair<Moment, std::uint32_t>> writes;
        for (std::uint32_t i = 0; i < primitives_.results.size(); ++i) {
            if (const Moment moment = lastWrite[primitives_.results[i]]; moment != never) {
                writes.emplace_back(moment, i);
            } else {
                fetch(0, homes_[primitives_.results[i]]);
                store({results, i}, 0);
            }
        }
        std::ranges::sort(writes);
        return writes;
    }

    /// Returns the slot of the result, which is left free. The second operand may stay in memory, unless the
    /// instruction would read more there than the number.
    int carryOut(const Primitive& primitive, const NextUses& uses) {
        const Primitive::Kind kind = primitive.kind;
        std::array sources = primitive.operands;
        if (kind >= Primitive::Add && kind <= Primitive::Differs && cachedIn_[sources[0]] == none)
            std::swap(sources[0], sources[1]);
        const Encoding encoding = encodingOf(kind);
        const bool readsWide = !isQuad_ && encoding.single == encoding.quad;

        std::array<asmjit::Operand, 4> operands;
        std::size_t count = 1;
        for (int k = 0; k < primitive.count(); ++k) {
            const Home home = homes_[sources[k]];
            if (k == 1 && cachedIn_[sources[k]] == none && (!readsWide || home.base == constants))
                operands[count++] = address(home);
            else
                operands[count++] = vector(cached(sources[k]));
        }
        if (!isQuad_ && kind <= Primitive::Floor) // These take their upper half from a further operand.
            operands[count++] = operands[1];
        if (encoding.immediate >= 0)
            operands[count++] = asmjit::imm(encoding.immediate);
        noteUses(primitive, uses);
        const int slot = freeSlot();
        operands[0] = vector(slot);
        if (kind == Primitive::GiveUpAbove && !isQuad_) {
            assembler_.emit(x86::Inst::kIdVucomisd, operands[1], operands[2]);
            assembler_.ja(givenUp_);
            return slot;
        }
        assembler_.emitOpArray(isQuad_ ? encoding.quad : encoding.single, operands.data(), count);
        if (kind == Primitive::GiveUpAbove) {
            assembler_.vtestpd(vector(slot), vector(slot));
            assembler_.jnz(givenUp_);
        }
        return slot;
    }

    /// A call keeps none of the sixteen registers. Only a single number may skip the way through memory.
    int call(const Primitive& primitive, const NextUses& uses) {
        const int handed = !isQuad_ && primitive.count() == 1 ? cachedIn_[primitive.operands[0]] : none;
        if (handed != none)
            noteUses(primitive, uses);
        for (int slot = 0; slot < static_cast<int>(slots_.size()); ++slot)
            spill(slot);
        if (isQuad_) {
            const Home result{workspace, primitives_.firstConstant};
            for (std::size_t k = 0; k < arguments.size(); ++k)
                assembler_.lea(arguments[k], address(k < 3 ? homes_[primitive.operands[k]] : result));
            assembler_.mov(x86::r8, asmjit::imm(&tape_));
            assembler_.mov(x86::r9d, static_cast<int>(primitive.called));
            assembler_.vzeroupper();
            assembler_.call(asmjit::imm(&computeQuad));
            fetch(0, result);
            noteUses(primitive, uses);
            return 0;
        }
        if (handed > 0)
            assembler_.vmovaps(x86::xmm0, x86::xmm(handed));
        for (int k = 0; handed == none && k < primitive.count(); ++k)
            fetch(k, homes_[primitive.operands[k]]);
        windows_.close();
        if (handed == none)
            noteUses(primitive, uses);
        if (primitive.called == Op::Lookup) {
            assembler_.mov(x86::rdi, asmjit::imm(tape_.curves.data()));
            assembler_.call(asmjit::imm(&curveAt));
        } else {
            assembler_.mov(x86::edi, static_cast<int>(primitive.called));
            using Operation = double (*)(Op, double, double, double);
            assembler_.call(asmjit::imm(Operation(compute)));
        }
        return 0;
    }

    /// The present primitive's operands are needed soonest, so they stay.
    int cached(Register source) {
        if (cachedIn_[source] == none) {
            const int slot = freeSlot();
            fetch(slot, homes_[source]);
            slots_[slot] = {source, now_};
            cachedIn_[source] = static_cast<std::int8_t>(slot);
        }
        return cachedIn_[source];
    }

    void noteUses(const Primitive& primitive, const NextUses& uses) {
        for (int k = 0; k < primitive.count(); ++k) {
            std::int8_t& slot = cachedIn_[primitive.operands[k]];
            if (slot == none)
                continue;
            slots_[slot].nextUse = uses.operands[k];
            if (uses.operands[k] == never)
                slot = none;
        }
    }

    void releaseHomes(const Primitive& primitive, const NextUses& uses) {
        for (int k = 0; k < primitive.count(); ++k)
            if (Home& home = homes_[primitive.operands[k]];
                uses.operands[k] == never && home.base == workspace && home.index > primitives_.firstConstant)
                spareHomes_.push_back(std::exchange(home, {}).index);
    }

    int freeSlot() {
        const auto slot =
            static_cast<int>(std::ranges::max_element(slots_, {}, &Slot::nextUse) - slots_.begin());
        spill(slot);
        return slot;
    }

    void spill(int slot) {
        if (std::exchange(slots_[slot].nextUse, never) == never)
            return;
        if (Home& home = homes_[slots_[slot].holds]; home.base == nowhere) {
            if (spareHomes_.empty())
                spareHomes_.push_back(registerCount_++);
            store(home = {workspace, spareHomes_.back()}, slot);
            spareHomes_.pop_back();
        }
        cachedIn_[slots_[slot].holds] = none;
    }

    const Tape& tape_;
    const PrimitiveCode& primitives_;
    std::span<const Primitive> body_;
    bool isQuad_;
    bool usesWindows_ = !isQuad_ && body_.size() > 1000; ///< Shorter code stays in the cache anyway.
    AddressWindows windows_;
    x86::Assembler assembler_;
    std::vector<Home> homes_;
    std::vector<std::int8_t> cachedIn_;
    asmjit::Label givenUp_;
    Register
        registerCount_; ///< The tape's, one for the result of a call, and those that hold spilled values.
    std::vector<Register> spareHomes_;
    std::array<Slot, 16> slots_{};
    Moment now_ = 0;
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
    std::vector<Quad> constants;
};

} // namespace

std::shared_ptr<const MachineCode> translateForX86(const Tape& tape, MachineCode::Width width) {
    static const auto runtime = std::make_shared<asmjit::JitRuntime>();
    const bool isQuad = width == MachineCode::Width::Pack;
    if (!(isQuad ? __builtin_cpu_supports("avx2") : __builtin_cpu_supports("avx")))
        return nullptr;
    FailureFlag failure;
    asmjit::CodeHolder code;
    if (code.init(runtime->environment()) != asmjit::kErrorOk)
        return nullptr;
    code.setErrorHandler(&failure);

    PrimitiveCode primitives(tape);
    if (isQuad)
        primitives.duplicate();
    else
        schedule(primitives);
    auto loaded = std::make_shared<LoadedCode>();
    loaded->runtime = runtime;
    const std::size_t copies = isQuad ? Quad::size : 1;
    loaded->constants.resize(primitives.constants.size() + 1); // With room for a wide read of the last.
    for (std::size_t i = 0; i < copies * primitives.constants.size(); ++i)
        loaded->constants[i / Quad::size].lanes[i % Quad::size] = primitives.constants[i / copies];
    loaded->registerCount = Translator(tape, primitives, isQuad, code).translate(loaded->constants.data());
    if (failure.raised || runtime->add(&loaded->run, &code) != asmjit::kErrorOk)
        return nullptr;
    return loaded;
}

} // namespace oscilla
