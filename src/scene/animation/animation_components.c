#include "scene/animation/animation_components.h"

const char *const easing_options[] = {"linear", "step",   "ease_in", "ease_out",
                                      "ease",   "smooth", NULL};

/* clang-format off */
static const Field animation_rows[] = {
    {"clip", "Clip", NULL, FIELD_TEXT, offsetof(Animation, clip)},
    {"speed", "Speed", NULL, FIELD_FLOAT, offsetof(Animation, speed), -100, 100},
    {"start", "Start", "s", FIELD_FLOAT, offsetof(Animation, start_seconds), -MAX_SECONDS, MAX_SECONDS},
    {"loop", "Loop", NULL, FIELD_BOOL, offsetof(Animation, loops)},
    {"fade", "Cross-fade", "s", FIELD_FLOAT, offsetof(Animation, fade_seconds), 0, 60},
    {"source", NULL, NULL, FIELD_ID, offsetof(Animation, source), .refers_to = REFERS_TO_PREFAB},
    {"lenders", NULL, NULL, FIELD_ID_LIST, offsetof(Animation, lenders), .refers_to = REFERS_TO_PREFAB},
    {"lender_names", NULL, NULL, FIELD_JSON, offsetof(Animation, lender_names)},
};

static const Field key_rows[] = {
    {"clip", "Clip", NULL, FIELD_TEXT, offsetof(Key, clip)},
    {"target", "Object", NULL, FIELD_ID, offsetof(Key, target)},
    {"field", "Field", NULL, FIELD_TEXT, offsetof(Key, field)},
    {"time", "Time", "s", FIELD_FLOAT, offsetof(Key, seconds), 0, MAX_SECONDS},
    {"value", "Value", NULL, FIELD_JSON, offsetof(Key, value)},
    {"easing", "Easing", NULL, FIELD_ENUM, offsetof(Key, easing), .options = easing_options},
};

static const Field timeline_rows[] = {
    {"clip", NULL, NULL, FIELD_TEXT, offsetof(Timeline, clip)},
    {"start", "Start", "s", FIELD_FLOAT, offsetof(Timeline, start_seconds), 0, MAX_SECONDS},
    {"end", "End", "s", FIELD_FLOAT, offsetof(Timeline, end_seconds), 0, MAX_SECONDS},
    {"fps", "Frame rate", "fps", FIELD_INT, offsetof(Timeline, fps), 1, MAX_FPS},
    {"loop", "Loop", NULL, FIELD_BOOL, offsetof(Timeline, loops)},
};

const FieldTable animation_fields = {sizeof(Animation), &(const Animation){.speed = 1, .fade_seconds = 0.3F, .loops = true}, animation_rows, COUNT_OF(animation_rows)};
const FieldTable key_fields = {sizeof(Key), &(const Key){.easing = EASING_LINEAR}, key_rows, COUNT_OF(key_rows)};
const FieldTable timeline_fields = {sizeof(Timeline), &(const Timeline){.fps = 30, .loops = true}, timeline_rows, COUNT_OF(timeline_rows)};
/* clang-format on */
