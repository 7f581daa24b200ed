/* Commands that make rooms and walls. */
#include "edit/build/rooms.h"
#include "edit/command/arguments.h"
#include "scene/selection.h"

static bool add_walls(Call *call, WallsDesc desc)
{
    desc.thickness = argument_number(call, "thickness", 0.1F);
    desc.name = argument_text(call, "name", NULL);
    Entity group = walls_add(call->history, &desc, call->error);
    if (!group)
        return false;
    call->subject = scene_name(call->scene, group);
    selection_replace(call->scene, &group, 1);
    json_write_id(call->result, world_id(&call->scene->world, group));
    return true;
}

static bool run_room(Call *call)
{
    Vec3 size = argument_vec3(call, "size", VEC3(4, 2.5F, 3)),
         at = argument_vec3(call, "position", VEC3(0, 0, 0));
    if (!(glms_vec3_min(size) >= 0.1F && glms_vec3_max(size) <= 1000))
        return error_set(call->error, "each side of a room must be from 10 cm to 1 km");
    float left = at.x - size.x / 2, right = at.x + size.x / 2, back = at.z - size.z / 2,
          front = at.z + size.z / 2;
    const Vec2 corners[] = {VEC2(left, back), VEC2(right, back), VEC2(right, front),
                            VEC2(left, front)};
    return add_walls(call, (WallsDesc){corners, COUNT_OF(corners), true, at.y, size.y});
}

static bool run_walls(Call *call)
{
    const Json *list = json_get(call->arguments, "corners");
    size_t count = json_length(list);
    if (count < 2 || count > WALLS_MAX_CORNERS)
        return error_set(call->error, "corners: expected from 2 to %d of [x, z]",
                         WALLS_MAX_CORNERS);
    Vec2 *corners = ARENA_NEW(call->arena, Vec2, count);
    for (size_t i = 0; i < count; i++)
        if (!json_floats(json_at(list, i), corners[i].raw, 2))
            return error_set(call->error, "corners: number %zu is not [x, z]", i + 1);
    return add_walls(call, (WallsDesc){corners, count, argument_bool(call, "closed", false),
                                       argument_number(call, "level", 0),
                                       argument_number(call, "height", 2.5F)});
}

#define WALL_ARGUMENTS                                                                             \
    {"thickness", ARG_NUMBER, .min = 1e-3F, .max = 10},                                            \
    {                                                                                              \
        "name", ARG_NAME                                                                           \
    }

static const Command commands[] = {
    {"room", COMMAND_EDIT, run_room, COMMAND_PUBLIC, .label = "Add",
     .arguments = ARGUMENTS({"size", ARG_VEC3}, {"position", ARG_VEC3}, WALL_ARGUMENTS),
     .help = "Adds a group of four walls, a floor, a ceiling and a lamp, and gives its id. `size` "
             "is the width, height and depth inside."},
    {"walls", COMMAND_EDIT, run_walls, COMMAND_PUBLIC, .label = "Add",
     .arguments = ARGUMENTS({"corners", ARG_JSON, REQUIRED}, {"closed", ARG_BOOL},
                            {"height", ARG_NUMBER, .min = 0.01F, .max = 1000},
                            {"level", ARG_NUMBER, .min = -1e4F, .max = 1e4F}, WALL_ARGUMENTS),
     .help = "Adds a group of walls along `corners`, a list of [x, z], and gives its id. If they "
             "are `closed` it is a room, and they are its inside."},
};

const CommandGroup room_commands = COMMAND_GROUP("Rooms", commands);
