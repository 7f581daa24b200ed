#include "walk/marks.h"

#include "base/json/field_json.h"
#include "document/journal/journal_format.h"
#include "scene/file/document_write.h"
#include "support/desk.h"

#include <stdlib.h>

/* An odd multiple of 2^-16 is exact as a float, and is no round number that an edit might give. */
enum { STEPS = 1 << 16 };

const char *mark_as_name(uint32_t mark, Arena *arena)
{
    return arena_format(arena, "'#%u#'", mark);
}

const char *mark_as_number(uint32_t mark, Arena *arena)
{
    return arena_format(arena, "%.17g", 0.5 + (2.0 * mark + 1) / STEPS);
}

static double mark_in(const Json *value)
{
    if (json_is(value, JSON_STRING) && value->string[0] == '#')
        return strtod(value->string + 1, NULL);
    return (((float)json_number_or(value, 0) - 0.5) * STEPS - 1) / 2;
}

/* Unpacking moves a mark from a member to an object of the same id, and applying a transform moves
 * it to the mesh. Neither leaves it untouched. */
static void gather(const Json *value, Id place, bool is_enabled, Marks *marks)
{
    double mark = mark_in(value);
    if (mark >= 1 && mark < MARK_LIMIT && mark == floor(mark)) {
        marks->places[(size_t)mark] += (uint32_t)id_scramble(place) >> 12 | 1;
        marks->is_on_deleted_member[(size_t)mark] |= !is_enabled;
    }
    if (!json_is(value, JSON_ARRAY) && !json_is(value, JSON_OBJECT))
        return;
    id_parse(bytes_of(json_string_or(json_get(value, "id"), "")), &place);
    place += (json_get(value, "member_of") != NULL) + 2 * (json_get(value, "matrix") != NULL);
    for (size_t i = 0; i < value->count; i++)
        gather(&value->items[i], place, json_bool_or(json_get(value, "enabled"), is_enabled),
               marks);
}

/* Frees `text`. */
static void gather_from_text(Buffer *text, Marks *marks)
{
    Arena arena = {0};
    const Json *root = json_parse(buffer_bytes(text), &arena, &(Error){0});
    assert_non_null(root);
    gather(root, 0, true, marks);
    arena_free(&arena);
    buffer_free(text);
}

Marks marks_of_documents(const App *app)
{
    Marks marks = {0};
    IdArray documents = scene_documents(&app->scene);
    for (size_t i = 0; i < documents.count; i++) {
        Buffer text = {0};
        document_write(&app->scene, documents.items[i], (Pooled){0}, &text);
        gather_from_text(&text, &marks);
    }
    array_free(&documents);
    return marks;
}

static Buffer list_disputed(const App *app, const char *separator)
{
    const Conflicts *conflicts = &app->history.conflicts;
    Buffer text = {0};
    for (size_t i = 0; i < conflicts->list.count; i++) {
        Record current, theirs;
        record_read(&app->scene.world, conflicts->list.items[i].id, &current);
        if (!conflicts_take_theirs(conflicts, &current, &theirs))
            continue;
        journal_write_record(&theirs, &app->scene.pool, &(JsonWriter){&text});
        buffer_append_string(&text, separator);
    }
    return text;
}

const char *disputed_lines(const App *app, Arena *arena)
{
    Buffer text = list_disputed(app, " is theirs\n");
    const char *copy = arena_string(arena, buffer_bytes(&text));
    buffer_free(&text);
    return copy;
}

Marks marks_of_conflicts(const App *app)
{
    Marks marks = {0};
    Buffer records = list_disputed(app, ",");
    Buffer text = {0};
    buffer_format(&text, "[%s0]", buffer_string(&records));
    gather_from_text(&text, &marks);
    buffer_free(&records);
    return marks;
}
