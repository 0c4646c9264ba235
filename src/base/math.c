#include "base/math.h"

warren_point wr_degrees_to_direction(double degrees) {
    degrees = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    int quarters = (int)(degrees / 90 + 4.5) - 4;
    double x = (degrees - quarters * 90) * (WR_PI / 180);

    /* Within 45 degrees of an axis, Taylor's series is exact to a double by its 18th power. */
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * (x * x * (1.0 / (power * (power - 1))));
        sine = 1 - sine * (x * x * (1.0 / (power * (power + 1))));
    }
    sine *= x;
    const warren_point by_quadrant[] = {
        {cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return by_quadrant[(quarters + 4) % 4];
}

/* Returns the arctangent in degrees of a `tangent` from 0 to 1. Halving the angle twice shortens
 * the Taylor series. */
static double compute_arctangent(double tangent) {
    for (int i = 0; i < 2; i++) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
    }
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power - sum * tangent * tangent;
    }
    return 4 * tangent * sum * (180 / WR_PI);
}

double wr_direction_to_degrees(warren_point direction) {
    double abs_x = fabs(direction.x);
    double abs_y = fabs(direction.y);
    if (abs_x == 0 && abs_y == 0) {
        return 0;
    }
    double angle =
        abs_y <= abs_x ? compute_arctangent(abs_y / abs_x) : 90 - compute_arctangent(abs_x / abs_y);
    angle = direction.x < 0 ? 180 - angle : angle;
    return direction.y < 0 ? -angle : angle;
}

/* Splits `value` into two parts of 26 bits, whose products are exact (Veltkamp's method). */
static wr_double_double split_significand(double value) {
    double scaled = value * (0x1p27 + 1);
    double high = scaled - (scaled - value);
    return (wr_double_double){high, value - high};
}

/* Dekker's product. */
wr_double_double wr_multiply_exactly(double a, double b) {
    wr_double_double x = split_significand(a);
    wr_double_double y = split_significand(b);
    double product = a * b;
    double rounding_error =
        x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low;
    return (wr_double_double){product, rounding_error};
}
