#include "base/text/length.h"

#include <math.h>

const char *const length_unit_options[] = {"m", "cm", "mm", "ft", NULL};

double length_unit_metres(LengthUnit unit)
{
    static const double sizes[] = {1, 0.01, 0.001, 0.3048};
    return sizes[unit];
}

static void append_feet(Buffer *out, double inches)
{
    int64_t sixteenths = llrint(inches * 16);
    int64_t feet = sixteenths / 192;
    int whole = (int)(sixteenths / 16 % 12), numerator = (int)(sixteenths % 16), denominator = 16;
    if (!sixteenths) {
        buffer_format(out, "%.2g\"", inches < 1e-4 ? 0 : inches);
        return;
    }
    if (feet)
        buffer_format(out, "%lld'", (long long)feet);
    if (whole || (feet && numerator))
        buffer_format(out, "%s%d", feet ? " " : "", whole);
    for (; numerator && numerator % 2 == 0; numerator /= 2)
        denominator /= 2;
    if (numerator)
        buffer_format(out, "%s%d/%d", feet || whole ? " " : "", numerator, denominator);
    if (whole || numerator)
        buffer_append_string(out, "\"");
}

void length_append(Buffer *out, double metres, LengthUnit unit)
{
    double size = fmin(fabs(metres), 1e14);
    if (metres <= -5e-7)
        buffer_append_string(out, "-");
    if (unit == UNIT_FEET) {
        append_feet(out, size / 0.0254);
        return;
    }
    double grain = size < 0.01 ? 1e-6 : size < 0.1 ? 1e-4 : 1e-3;
    buffer_format(out, "%.10g %s", rint(size / grain) * grain / length_unit_metres(unit),
                  length_unit_options[unit]);
}
