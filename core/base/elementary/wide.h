#pragma once

#include <array>
#include <cstddef>

namespace oscilla::elementary {

/// A number of about 106 bits, as a sum of two. The compiler makes the functions' tables with it.
struct Wide {
    constexpr Wide(double first = 0, double second = 0) : head(first), tail(second) {}
    constexpr double rounded() const { return head + tail; }

    double head;
    double tail;
};

inline constexpr Wide halfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
inline constexpr Wide logOfTwo{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/// Adding this to a number below 2^51 rounds it to a whole one, which then stands in the last bits.
inline constexpr double wholeShift = 0x1.8p52;

constexpr double nearestWhole(double x) {
    return x + wholeShift - wholeShift;
}

/// `larger` is 0, or at least as large as `smaller`.
constexpr Wide orderedSum(double larger, double smaller) {
    const double sum = larger + smaller;
    return {sum, (larger - sum) + smaller};
}

constexpr Wide exactSum(double a, double b) {
    const double sum = a + b;
    const double ofB = sum - a;
    return {sum, (a - (sum - ofB)) + (b - ofB)};
}

/// Veltkamp's split, whose head has at most `bits` bits.
constexpr Wide splitAt(int bits, double x) {
    const double scaled = x * static_cast<double>((1LL << (53 - bits)) + 1);
    const double head = scaled - (scaled - x);
    return {head, x - head};
}

constexpr Wide exactProduct(double a, double b) {
    const Wide x = splitAt(26, a);
    const Wide y = splitAt(26, b);
    const double product = a * b;
    return {product, ((x.head * y.head - product) + x.head * y.tail + x.tail * y.head) + x.tail * y.tail};
}

constexpr Wide operator-(Wide a) {
    return {-a.head, -a.tail};
}

constexpr Wide operator+(Wide a, Wide b) {
    const Wide sum = exactSum(a.head, b.head);
    return orderedSum(sum.head, sum.tail + (a.tail + b.tail));
}

constexpr Wide operator-(Wide a, Wide b) {
    return a + -b;
}

constexpr Wide operator*(Wide a, Wide b) {
    const Wide product = exactProduct(a.head, b.head);
    return orderedSum(product.head, product.tail + (a.head * b.tail + a.tail * b.head));
}

constexpr Wide operator/(Wide a, Wide b) {
    const double first = a.head / b.head;
    const Wide back = exactProduct(first, b.head);
    return orderedSum(first, ((a.head - back.head) - back.tail + a.tail - first * b.tail) / b.head);
}

/// c₀ + c₁ x + …, in pairs, which halves the chain of operations that wait for each other.
template <class Number, std::size_t Count>
[[gnu::always_inline]] constexpr Number polynomial(Number x, const std::array<double, Count>& c) {
    static_assert(Count % 2 == 0);
    const Number square = x * x;
    Number sum = x * c[Count - 1] + c[Count - 2];
#pragma GCC unroll 8
    for (std::size_t k = Count - 2; k > 0; k -= 2) {
        const Number pair = x * c[k - 1] + c[k - 2];
        sum = sum * square + pair;
    }
    return sum;
}

} // namespace oscilla::elementary
