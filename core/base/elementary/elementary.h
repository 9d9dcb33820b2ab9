#pragma once

/// The functions of the language, made of + - * / and square roots alone. Those round alike everywhere, while
/// a C library picks its code by processor and changes it between releases. So a run has the same bits on
/// every machine. The hyperbolic functions, their inverses and hypot are right to 2.5 ulp, erf to 1.5, and
/// the others to 1. Infinities, zeros and NaN are treated as in C.
namespace oscilla::elementary {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);
double hypot(double x, double y);

double exp(double x);
double log(double x);
double log10(double x);
double pow(double base, double exponent);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double asinh(double x);
double acosh(double x);
double atanh(double x);
double erf(double x);

} // namespace oscilla::elementary
