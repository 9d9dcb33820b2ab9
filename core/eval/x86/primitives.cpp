#include "core/eval/x86/primitives.h"

#include "core/base/elementary/waves.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace oscilla {
namespace {

/// More than all operations together have.
constexpr Register mostConstants = 64;

class PrimitiveWriter {
public:
    explicit PrimitiveWriter(PrimitiveCode& code) : code_(code), contents_(code.firstConstant) {
        std::iota(contents_.begin(), contents_.end(), 0);
    }

    void write(const Instruction& instruction) { contents_[instruction.target] = compute(instruction).place; }
    Register valueIn(Register place) const { return contents_[place]; }

private:
    /// A number whose arithmetic writes primitives.
    struct Value {
        PrimitiveWriter* writer;
        Register place;

        Value operator+(Value other) const { return writer->apply(Primitive::Add, *this, other); }
        Value operator-(Value other) const { return writer->apply(Primitive::Subtract, *this, other); }
        Value operator*(Value other) const { return writer->apply(Primitive::Multiply, *this, other); }
        Value operator+(double other) const { return *this + writer->constant(other); }
        Value operator-(double other) const { return *this - writer->constant(other); }
        Value operator*(double other) const { return *this * writer->constant(other); }
        Value subtractedFrom(double other) const { return writer->constant(other) - *this; }
        friend Value operator-(double first, Value second) { return second.subtractedFrom(first); }
    };

    /// What the sine and the cosine of one angle share.
    struct Waves {
        std::optional<Register> angle;
        Value turns, sine, cosine;
    };

    Value constant(double value) {
        const auto bitsOf = [](double number) { return std::bit_cast<std::uint64_t>(number); };
        const auto index =
            std::ranges::find(code_.constants, bitsOf(value), bitsOf) - code_.constants.begin();
        if (index == std::ssize(code_.constants))
            code_.constants.push_back(value);
        return {this, code_.firstConstant + static_cast<Register>(index)};
    }

    Value apply(Primitive::Kind kind, Value a, Value b = {}, Value c = {}) {
        const auto target = static_cast<Register>(code_.valueCount());
        code_.body.push_back({.kind = kind, .target = target, .operands = {a.place, b.place, c.place}});
        return {this, target};
    }

    Value call(Op op, Value a, Value b, Value c) {
        const Value result = apply(Primitive::Call, a, b, c);
        code_.body.back().called = op;
        return result;
    }

    Value magnitude(Value a) { return apply(Primitive::And, a, constant(std::bit_cast<double>(~0ULL >> 1))); }

    const Waves& wavesOf(Value angle) {
        if (waves_.angle == angle.place)
            return waves_;
        apply(Primitive::GiveUpAbove, magnitude(angle), constant(elementary::largestPlainAngle));
        const auto reduced = elementary::reducedAngle(angle);
        const auto parts = elementary::wavePartsOf(reduced);
        return waves_ = {angle.place, reduced.turns, reduced.rest - parts.sineLoss,
                         parts.cosineHead + parts.cosineTail};
    }

    Value sineAfter(Value turns) {
        const Value size =
            apply(Primitive::Blend, waves_.sine, waves_.cosine, apply(Primitive::OddMask, turns));
        const Value sign = apply(Primitive::And, apply(Primitive::SecondBitMask, turns), constant(-0.0));
        return apply(Primitive::Xor, size, sign);
    }

    Value compute(const Instruction& instruction) {
        using P = Primitive;
        const Value a{this, valueIn(instruction.operands[0])};
        const Value b{this, valueIn(instruction.operands[1])};
        const Value c{this, valueIn(instruction.operands[2])};
        switch (instruction.op) {
        case Op::Add: return a + b;
        case Op::Subtract: return a - b;
        case Op::Multiply: return a * b;
        case Op::Divide: return apply(P::Divide, a, b);
        case Op::Sqrt: return apply(P::Sqrt, a);
        case Op::Floor: return apply(P::Floor, a);
        case Op::Negate: return apply(P::Xor, a, constant(-0.0));
        case Op::Abs: return magnitude(a);
        case Op::Sin: return sineAfter(wavesOf(a).turns);
        case Op::Cos: return sineAfter(wavesOf(a).turns + 1.0);
        case Op::Less: return apply(P::And, apply(P::Less, a, b), constant(1));
        case Op::LessEqual: return apply(P::And, apply(P::LessEqual, a, b), constant(1));
        case Op::If: return apply(P::Blend, c, b, apply(P::Differs, a, constant(0)));
        case Op::Min: return apply(P::Blend, apply(P::Min, a, b), a, apply(P::Differs, a, a));
        case Op::Max: return apply(P::Blend, apply(P::Max, a, b), a, apply(P::Differs, a, a));
        case Op::Sign: {
            const Value notAbove = apply(P::Blend, a, constant(-1), apply(P::Less, a, constant(0)));
            return apply(P::Blend, notAbove, constant(1), apply(P::Less, constant(0), a));
        }
        default: return call(instruction.op, a, b, c);
        }
    }

    PrimitiveCode& code_;
    std::vector<Register> contents_; ///< The value in each of the tape's registers.
    Waves waves_{};
};

} // namespace

PrimitiveCode::PrimitiveCode(const Tape& tape)
    : firstConstant(tape.registerCount), firstResult(firstConstant + mostConstants) {
    body.reserve(tape.body.size());
    PrimitiveWriter writer(*this);
    for (const Instruction& instruction : tape.body)
        writer.write(instruction);
    for (const Register result : tape.results)
        results.push_back(writer.valueIn(result));
}

void PrimitiveCode::duplicate() {
    const auto copyOf = [this](Register value, Register copy) {
        return 2 * value + (value >= firstConstant && value < firstResult ? 0 : copy);
    };
    constexpr std::size_t stretch = 20;
    const std::vector<Primitive> single = std::exchange(body, {});
    for (std::size_t first = 0; first < single.size(); first += stretch) {
        for (const Register copy : {0, 1}) {
            for (Primitive twin :
                 std::span(single).subspan(first, std::min(stretch, single.size() - first))) {
                twin.target = copyOf(twin.target, copy);
                for (Register& operand : twin.operands)
                    operand = copyOf(operand, copy);
                body.push_back(twin);
            }
        }
    }
    for (const Register result : std::exchange(results, {}))
        results.insert(results.end(), {copyOf(result, 0), copyOf(result, 1)});
    firstConstant *= 2;
    firstResult *= 2;
}

} // namespace oscilla
