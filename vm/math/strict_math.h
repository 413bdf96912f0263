// The functions of java.lang.StrictMath. Its specification asks for the very bits of fdlibm 5.3, so these follow that
// library's published algorithms and coefficients, and the order of their operations must not change.
// They use the host's libm only for operations that IEEE 754 defines exactly.
#pragma once

double strict_sin(double x);
double strict_cos(double x);
double strict_tan(double x);

double strict_asin(double x);
double strict_acos(double x);
double strict_atan(double x);
double strict_atan2(double y, double x);

double strict_log(double x);
double strict_log10(double x);
double strict_log1p(double x);

double strict_exp(double x);
double strict_expm1(double x);
double strict_pow(double x, double y);

double strict_sinh(double x);
double strict_cosh(double x);
double strict_tanh(double x);

double strict_sqrt(double x);
double strict_remainder(double x, double y);
