/* desk.h: a scene with its history and commands, and short ways to drive it.
 *
 * Commands are written with ' for ", and may have printf's conversions. */
#pragma once

#include "edit/command/command.h"
#include "support/json_text.h"

typedef struct {
    Scene scene;
    History history;
    Commands commands;
    Arena arena; /* holds every result until the desk is freed */
    Error error; /* of the last command */
} Desk;

Desk *desk_create(uint64_t seed);
void desk_free(Desk *desk);

/* The command's value, or NULL if it failed. */
const Json *desk_try(Desk *desk, const char *format, ...) PRINTF_LIKE(2);

/* The same, but a failure fails the test. */
#define desk_run(desk, ...)                                                                        \
    require_value(desk_try(desk, __VA_ARGS__), &(desk)->error, __FILE__, __LINE__)

/* The command's whole value, with ' for ". */
#define assert_gives(desk, expected, ...)                                                          \
    assert_string_equal(json_text(&(desk)->arena, desk_run(desk, __VA_ARGS__)), expected)

#define assert_refused(desk, part, ...)                                                            \
    do {                                                                                           \
        assert_null(desk_try(desk, __VA_ARGS__));                                                  \
        assert_contains((desk)->error.message, part);                                              \
    } while (0)

/* By name, path or id; it must exist. */
Entity desk_object(const Desk *desk, const char *target);
Vec3 desk_world_position(const Desk *desk, const char *target);

/* A field's value as JSON, with ' for ". */
const char *desk_field(Desk *desk, const char *target, const char *field);

size_t desk_object_count(Desk *desk);

/* The ids of the scene and of every prefab and material, sorted. The caller frees them. */
IdArray scene_documents(const Scene *scene);

/* The text of all those documents, one after another. The caller frees it. */
Buffer scene_files(const Scene *scene);

/* Another desk that has loaded what this one would save. */
Desk *desk_reopen(const Desk *desk);
