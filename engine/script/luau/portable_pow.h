// Included before every Luau source file, so that the `^` operator calls `mazewright_pow` in portable_math.rs.
// The standard headers come first because their own declarations of `pow` must keep that name.
#include <cmath>
#include <math.h>

extern "C" double mazewright_pow(double base, double exponent);

#define pow mazewright_pow
