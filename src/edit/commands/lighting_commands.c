/* Commands that set up light: aiming, metering, and whole studios. */
#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "edit/materials.h"
#include "edit/objects.h"
#include "edit/primitives.h"
#include "frame/meter.h"
#include "scene/measure.h"
#include "scene/systems.h"

/* Its -Z points there, with +Y as nearly up as it can be. */
static void aim(Call *call, Entity entity, Vec3 point)
{
    const Scene *scene = call->scene;
    Mat4 parent_from_world, view = MAT4_IDENTITY;
    Vec3 backward = glms_vec3_sub(mat4_translation(world_matrix(scene, entity)), point);
    if (!mat4_invert_affine(world_matrix(scene, scene_node(scene, entity)->parent),
                            &parent_from_world))
        return;
    backward = vec3_normalize_or(backward, vec3_axis(2));
    view.col[1] =
        glms_vec4(fabsf(backward.y) > 0.9999F ? VEC3(0, 0, -backward.y) : vec3_axis(1), 0);
    view.col[2] = glms_vec4(backward, 0);
    Pose pose = transform_get(&scene->world, entity)->pose;
    pose.rotation = mat4_view_rotation(glms_mat4_mul(parent_from_world, view));
    if (floats_are_finite(pose.rotation.raw, 4))
        objects_set_pose(call->history, entity, pose);
}

static bool has_aim(const World *world, Entity entity)
{
    return world_has(world, entity, COMPONENT_LIGHT) || world_has(world, entity, COMPONENT_CAMERA);
}

static bool run_aim(Call *call)
{
    const Scene *scene = call->scene;
    EntityArray targets;
    Entity at = NO_ENTITY;
    if (!argument_targets(call, &targets) ||
        (json_get(call->arguments, "at") && !argument_object(call, "at", &at)))
        return false;
    Box subject = at ? measure_rough_bounds(scene, at) : BOX_EMPTY;
    size_t aimed = 0;
    for (size_t i = 0; i < targets.count; i++) {
        if (at || has_aim(&scene->world, targets.items[i]))
            aimed++;
        else
            subject = box_union(subject, measure_rough_bounds(scene, targets.items[i]));
    }
    if (!aimed || box_is_empty(subject))
        return error_set(call->error, "select a light or a camera, and what it is to aim at");
    for (size_t i = 0; i < targets.count; i++)
        if (at || has_aim(&scene->world, targets.items[i]))
            aim(call, targets.items[i], box_center(subject));
    return true;
}

static void set_environment(Call *call, const Environment *environment)
{
    Entity settings = scene_settings(call->scene);
    edit_set(call->history, settings, COMPONENT_ENVIRONMENT,
             fields_differing(&environment_fields, environment,
                              world_get(&call->scene->world, settings, COMPONENT_ENVIRONMENT)),
             environment);
}

static Environment present_environment(const Scene *scene)
{
    return *(const Environment *)world_get(&scene->world, scene_settings(scene),
                                           COMPONENT_ENVIRONMENT);
}

static bool run_expose(Call *call)
{
    Environment environment = present_environment(call->scene);
    environment.exposure_stops = meter_exposure(&call->scene->frame);
    set_environment(call, &environment);
    json_write_float(call->result, environment.exposure_stops);
    return true;
}

/* Lengths are in radii of the subject, and angles from its front, which is +Z. */
typedef struct {
    const char *name;
    float yaw_degrees, pitch_degrees, width, height;
    float lux, kelvin; /* at the subject */
} Softbox;

static const char *const studio_options[] = {"soft", "dramatic", "window", NULL};

static const struct {
    float sky_strength;
    Softbox boxes[3];
} studios[] = {
    {0.45F,
     {{"Key", -35, 45, 3, 3, 2.4F, 6500},
      {"Fill", 55, 20, 3, 3, 0.7F, 6500},
      {"Top", 180, 70, 3, 2, 1.0F, 6500}}},
    {0.1F,
     {{"Key", -55, 40, 1.2F, 1.2F, 3.2F, 5600},
      {"Left Rim", -140, 20, 0.5F, 2.5F, 2.5F, 7500},
      {"Right Rim", 135, 20, 0.5F, 2.5F, 2.5F, 7500}}},
    {0.35F, {{"Window", -70, 30, 2.5F, 3, 3.6F, 5500}}},
};

static void add_softbox(Call *call, const Softbox *box, Entity group, Vec3 center, float radius)
{
    float distance = 3.2F * radius, yaw = glm_rad(box->yaw_degrees),
          pitch = glm_rad(box->pitch_degrees);
    Entity entity = primitive_add(call->history, PRIMITIVE_AREA_LIGHT, box->name, group);
    Pose pose = POSE_IDENTITY;
    pose.position = vec3_along(
        center, VEC3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)), distance);
    objects_set_pose(call->history, entity, pose);
    Light light = light_defaults;
    light.kind = LIGHT_AREA;
    light.width = box->width * radius;
    light.height = box->height * radius;
    light.kelvin = box->kelvin;
    light.intensity = box->lux * (distance * distance + light.width * light.height / GLM_PIf);
    fields_clamp(&light_fields, &light);
    edit_set(call->history, entity, COMPONENT_LIGHT, fields_all(&light_fields), &light);
    scene_update(call->scene);
    aim(call, entity, center);
}

/* One that an earlier set-up made, and that still holds nothing but lights. */
static Entity find_studio(const Scene *scene)
{
    for (Entity top = scene_node(scene, scene_stage_root(scene))->first_child; top;
         top = scene_node(scene, top)->next) {
        bool is_studio =
            strcmp(scene_name(scene, top), "Studio") == 0 && !is_inheriting(&scene->world, top);
        for (Entity e = is_studio ? top : NO_ENTITY; e; e = scene_next(scene, e, top))
            is_studio &=
                (e == top ? !scene_mesh(scene, e) : world_has(&scene->world, e, COMPONENT_LIGHT)) &&
                !(scene_node(scene, e)->flags & (NODE_LOCKED | NODE_HIDDEN));
        if (is_studio)
            return top;
    }
    return NO_ENTITY;
}

static bool find_subject(Call *call, Box *bounds)
{
    *bounds = measure_subject(call->scene, &call->scene->frame);
    float size = glms_vec3_norm(box_size(*bounds));
    return (!box_is_empty(*bounds) && isnormal(size) && size < 1e6F &&
            !vec3_is_far(box_center(*bounds))) ||
           error_set(call->error,
                     "it is built around the objects, and there are none near the origin");
}

/* Wide enough to fill a picture, and with its wall beyond a studio's lights. It lies a hair below
 * the objects, so that it does not fight a floor. */
static bool run_backdrop(Call *call)
{
    Box bounds;
    if (!find_subject(call, &bounds))
        return false;
    float size = glms_vec3_norm(box_size(bounds));
    Entity entity =
        primitive_add(call->history, SHAPE_BACKDROP, NULL, scene_stage_root(call->scene));
    Pose pose = POSE_IDENTITY;
    pose.position = VEC3(box_center(bounds).x, bounds.min.y - 1e-4F * size, box_center(bounds).z);
    pose.scale = glms_vec3_scale(VEC3(14, 4.5F, 4.5F), size);
    objects_set_pose(call->history, entity, pose);

    Material paper = material_defaults;
    paper.base_color = VEC4(0.75F, 0.75F, 0.75F, 1);
    paper.roughness = 1;
    Id material = materials_create(call->history, "Backdrop", 0);
    edit_set(call->history, world_find(&call->scene->world, material), COMPONENT_MATERIAL,
             fields_all(&material_fields), &paper);
    scene_update(call->scene);
    materials_choose(call->history, entity, ALL_PARTS, materials_choose_given, &material);
    json_write_id(call->result, world_id(&call->scene->world, entity));
    return true;
}

static bool run_studio(Call *call)
{
    Scene *scene = call->scene;
    Box bounds;
    if (!find_subject(call, &bounds))
        return false;
    float radius = glms_vec3_norm(box_size(bounds)) / 2;
    Entity old = find_studio(scene);
    if (old && !objects_delete(call->history, &(EntityArray){&old, 1}, call->error))
        return false;
    scene_update(scene);

    systems_light_frame(scene);
    float others = 0;
    for (size_t i = 0; i < scene->frame.lights.count; i++)
        others += meter_light(&scene->frame.lights.items[i], box_center(bounds));
    if (others > 0.5F)
        call_warn(
            call,
            "The scene's other lights still shine. Switch them off for the studio's own look.");

    int32_t style = argument_option(call, "style", 0);
    Entity group = primitive_add(call->history, PRIMITIVE_EMPTY, "Studio", scene_stage_root(scene));
    scene_update(scene);
    for (size_t i = 0; i < COUNT_OF(studios[style].boxes) && studios[style].boxes[i].name; i++)
        add_softbox(call, &studios[style].boxes[i], group, box_center(bounds), radius);
    Environment environment = present_environment(scene);
    environment.sky = SKY_STUDIO;
    environment.strength = studios[style].sky_strength;
    environment.exposure_stops = 0;
    environment.ground = GROUND_SHADOW;
    environment.quality = MAX(environment.quality, QUALITY_REFINED);
    if (glms_vec3_eqv(environment.background_color, environment_defaults.background_color))
        environment.background_color = VEC3(0.8F, 0.8F, 0.8F); /* on which a shadow shows */
    if (scene_stage(scene) == SCENE_DOCUMENT)
        set_environment(call, &environment);
    json_write_id(call->result, world_id(&scene->world, group));
    return true;
}

static const Command commands[] = {
    {"aim", COMMAND_EDIT, run_aim, COMMAND_PUBLIC, .label = "Aim",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"at", ARG_OBJECT}),
     .help =
         "Turns the targets to face the middle of `at`. Without it, the lights and cameras among "
         "the targets face the others."},
    {"expose", COMMAND_EDIT, run_expose, COMMAND_PUBLIC, .label = "Set Exposure",
     .help = "Meters the light on the objects, sets `environment.exposure` so that white looks "
             "white, and gives it."},
    {"backdrop", COMMAND_EDIT, run_backdrop, COMMAND_PUBLIC, .label = "Add Backdrop",
     .help = "Puts a curved sheet of paper under and behind all that is shown, and gives its id."},
    {"studio", COMMAND_EDIT, run_studio, COMMAND_PUBLIC, .label = "Set Up Studio",
     .arguments = ARGUMENTS({"style", ARG_OPTION, .options = studio_options}),
     .help = "Puts area lights around all that is shown, in a group that replaces an earlier one. "
             "It dims the sky, and has the ground catch shadows."},
};

const CommandGroup lighting_commands = COMMAND_GROUP("Light", commands);
