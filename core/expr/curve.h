#pragma once

#include <cstdint>
#include <vector>

namespace oscilla {

/// A function of one variable, given by samples. It never changes once made.
class Curve {
public:
    enum class Shape {
        Linear,   ///< Straight lines between the samples; the ends hold.
        Cubic,    ///< The not-a-knot spline; the ends hold.
        Recorded, ///< Straight lines, and 0 outside. A repeated x is a jump.
    };
    static constexpr std::size_t maxSamples = 5'000'000;

    /// Throws InputError, with no place, unless there are two or more finite samples whose x rises.
    Curve(std::vector<double> x, std::vector<double> y, Shape shape);

    /// The value, or a derivative. At a sample it is that of the piece to its right, if there is one.
    double at(double x, int order = 0) const;
    /// In place of an order, these ask where the piece starts and ends. The outer pieces are endless.
    static constexpr int pieceStart = -1;
    static constexpr int pieceEnd = -2;

    /// The degree of the pieces. Their derivative of this order jumps at the samples.
    int degree() const { return shape_ == Shape::Cubic ? 3 : 1; }
    Shape shape() const { return shape_; }
    const std::vector<double>& x() const { return x_; }
    const std::vector<double>& y() const { return y_; }
    /// At the samples; empty unless it is cubic.
    const std::vector<double>& slopes() const { return slopes_; }

    /// How many samples lie at or below `x`.
    std::size_t countUpTo(double x) const;

private:
    std::size_t bucketOf(double x) const;

    std::vector<double> x_;
    std::vector<double> y_;
    std::vector<double> slopes_;
    Shape shape_;
    /// The range is cut into equal buckets, one a sample, so that a search takes constant time for samples
    /// that are about evenly spaced. This holds how many samples lie before each bucket.
    std::vector<std::uint32_t> before_;
    double bucketsPerUnit_ = 0;
};

} // namespace oscilla
