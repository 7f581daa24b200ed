#include "support/exercise.h"

#include "edit/command/numbers.h"

/* In every unit, a length that is accepted is in range, and what is then shown can be typed too. */
bool exercise_typing(Bytes bytes)
{
    static const Field length = {.type = FIELD_FLOAT, .unit = "m", .min = -1e6F, .max = 1e6F};
    Arena arena = {0};
    Error error;
    bool ok = false;
    for (LengthUnit unit = UNIT_METRES; unit <= UNIT_FEET; unit++) {
        double value;
        ok = number_from_typing(&length, unit, arena_string(&arena, bytes), 2, &value, &error);
        ASSERT(!ok || fabs(value) <= 1e6);
        const char *shown = number_display_in(&length, unit, ok ? (float)value / 2 : 0, &arena);
        ASSERT(number_from_typing(&length, unit, shown, 0, &value, &error));
    }
    arena_free(&arena);
    return ok;
}
