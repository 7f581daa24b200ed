#include "support/exercise.h"

#include "formats/file_list.h"
#include "formats/import.h"
#include "frame/light_file.h"
#include "native/codecs/codecs.h"
#include "viewer/viewer.h"

static void visit(Viewer *viewer, int32_t view)
{
    viewer_choose_view(viewer, view);
    viewer_update(viewer, 1);
    steering_turn(viewer_take_control(viewer), VEC2(30, 10));
    viewer_tap(viewer, VEC2(300, 200));
    viewer_update(viewer, 1.2);
    for (size_t i = 0; i < viewer->presentation.notes.count; i++)
        viewer_place_note(viewer, i, true, &(Vec2){0});
}

bool exercise_page(Bytes bytes)
{
    FileList files = {0};
    file_list_add(&files, "a.gltf", bytes);
    ImportHost host = {file_list_source(&files), &native_codecs, .keeps_own_extras = true};
    ImportedModel imported;
    bool ok = import_model("a.gltf", &host, &imported, &(Error){0});
    if (ok) {
        Viewer *viewer = viewer_create(&imported);
        viewer->is_playing = true;
        for (int32_t i = 0; i < 4; i++) {
            viewer_choose_clip(viewer, i);
            viewer_choose_variant(viewer, i);
            visit(viewer, VIEW_AT_START + i);
        }
        Buffer text = {0};
        Arena arena = {0};
        viewer_describe(viewer, &(JsonWriter){&text});
        ASSERT(json_parse(buffer_bytes(&text), &arena, &(Error){0}));
        arena_free(&arena);
        buffer_free(&text);
        viewer_destroy(viewer);
    }
    file_list_free(&files);
    return ok;
}

bool exercise_light(Bytes bytes)
{
    Pixels sky;
    Bake *bake;
    if (!light_file_read(bytes, &sky, &bake, &(Error){0}))
        return false;
    Buffer again = {0};
    light_file_write(sky, bake, &again);
    ASSERT(again.size == bytes.size);
    buffer_free(&again);
    memory_free(sky.data);
    memory_free(bake);
    return true;
}
