#include "viewer/viewer.h"

#include "frame/light_file.h"
#include "frame/meter.h"

#define SKY_IMAGE_ID UINT64_MAX

static const float hand_glide_seconds = 0.05F, view_glide_seconds = 0.15F;

/* An empty scene still needs somewhere to look. */
static void measure(Viewer *viewer)
{
    Steering *steering = &viewer->steering;
    const Frame *frame = &viewer->stage.frame;
    Box bounds = frame_bounds(frame), given = viewer->presentation.subject;
    bool is_sound = box_longest_side(bounds) > 0 && isfinite(box_longest_side(bounds));
    steering->bounds = is_sound ? bounds : (Box){VEC3(-1, -1, -1), VEC3(1, 1, 1)};
    steering->subject = box_longest_side(given) > 0 && viewer->presentation.has_environment ? given
                        : is_sound ? frame_subject_bounds(frame)
                                   : steering->bounds;
}

static void settle_limits(Viewer *viewer)
{
    bool has_ground = viewer->presentation.environment.ground || viewer->presentation.rooms.count;
    viewer->steering.limits = (OrbitLimits){0.05F, 3, has_ground ? 2 : -89, 89};
    const float *asked = (const float *)&viewer->asked_limits;
    for (int i = 0; i < 4; i++)
        if (isfinite(asked[i]))
            ((float *)&viewer->steering.limits)[i] = asked[i];
}

void viewer_set_limit(Viewer *viewer, uint32_t index, float value)
{
    ((float *)&viewer->asked_limits)[index % 4] = value;
    settle_limits(viewer);
}

Viewer *viewer_create(ImportedModel *imported)
{
    Viewer *viewer = NEW(Viewer, 1);
    *viewer = (Viewer){*imported, .pixel_ratio = 1, .asked_limits = {NAN, NAN, NAN, NAN},
                       .shows_dimensions = true};
    *imported = (ImportedModel){0};
    Stage *stage = &viewer->stage;
    Presentation *presentation = &viewer->presentation;
    stage_init(stage, &viewer->imported.model);
    stage_update(stage);
    presentation_read(presentation, stage);
    if (!presentation->has_environment)
        presentation->environment.exposure_stops = meter_loose_exposure(&stage->frame);
    stage->frame.sky_image = library_image_handle(&stage->library, SKY_IMAGE_ID);
    measure(viewer);

    viewer->steering.size = VEC2(POSTER_WIDTH, POSTER_HEIGHT);
    settle_limits(viewer);
    viewer_choose_view(viewer, VIEW_AT_START);
    viewer->steering.shown = viewer->steering.goal;
    return viewer;
}

void viewer_destroy(Viewer *viewer)
{
    if (!viewer)
        return;
    player_choose(&viewer->player, &viewer->stage, NULL);
    surroundings_free(&viewer->obstacles);
    surroundings_free(&viewer->surfaces);
    triangle_trees_free(&viewer->trees);
    memory_free((Bake *)viewer->stage.frame.bake);
    presentation_free(&viewer->presentation);
    stage_free(&viewer->stage);
    arena_free(&viewer->cut.arena);
    imported_model_free(&viewer->imported);
    memory_free(viewer);
}

bool viewer_read_light(Viewer *viewer, Bytes file, Error *error)
{
    Library *library = &viewer->stage.library;
    Pixels sky;
    Bake *bake;
    if (!light_file_read(file, &sky, &bake, error))
        return error_prefix(error, "%s", viewer->presentation.light_file);
    if (sky.data)
        library_set_pixels(library,
                           library_set_image(library, SKY_IMAGE_ID, "sky", (EncodedImage){0}), sky);
    memory_free((Bake *)viewer->stage.frame.bake);
    viewer->stage.frame.bake = bake;
    return true;
}

/* Of what is shown, in its default pose. */
static float lowest_point(const Frame *frame)
{
    float lowest = INFINITY;
    for (size_t i = 0; i < frame->renderables.count; i++) {
        const Renderable *shown = &frame->renderables.items[i];
        if (shown->geometry.index)
            lowest = fminf(lowest,
                           geometry_bounds_under(library_geometry(frame->library, shown->geometry),
                                                 shown->world_from_local)
                               .min.y);
    }
    return lowest;
}

void viewer_set_shadow(Viewer *viewer, bool has_shadow)
{
    Stage *stage = &viewer->stage;
    Steering *steering = &viewer->steering;
    if (viewer->presentation.has_environment)
        return;
    float lift = has_shadow ? stage->world_from_model.m31 - lowest_point(&stage->frame) : 0;
    lift = isfinite(lift) ? lift : 0;
    steering->goal.focus.y += lift - stage->world_from_model.m31;
    steering->shown.focus.y += lift - stage->world_from_model.m31;
    stage->world_from_model.m31 = lift;
    viewer->presentation.environment.ground = has_shadow ? GROUND_SHADOW : GROUND_NONE;
    settle_limits(viewer);
    stage_update(stage);
    measure(viewer);
    viewer->is_stale = true;
}

void viewer_resize(Viewer *viewer, Vec2 size, float pixel_ratio)
{
    viewer->steering.size = VEC2(MAX(size.x, 1), MAX(size.y, 1));
    viewer->pixel_ratio = pixel_ratio;
}

static bool is_passable(const void *stage, uint32_t object)
{
    return ((const Stage *)stage)->nodes[object - 1].flags & NODE_IS_PASSABLE;
}

static bool is_never(const void *stage, uint32_t object)
{
    (void)stage, (void)object;
    return false;
}

/* Gathered when first needed. What a clip moves is met where it was then. */
static const Surroundings *gathered(Viewer *viewer, Surroundings *surroundings)
{
    if (!surroundings->frame)
        *surroundings = surroundings_of_frame(
            &viewer->stage.frame, &viewer->trees,
            surroundings == &viewer->obstacles ? is_passable : is_never, &viewer->stage);
    return surroundings;
}

static const SceneCamera *chosen_camera(const Viewer *viewer)
{
    return viewer->view >= 0 ? &viewer->presentation.cameras.items[viewer->view] : NULL;
}

static ViewSection section_of(const Viewer *viewer)
{
    return chosen_camera(viewer)          ? chosen_camera(viewer)->section
           : viewer->view == VIEW_WALKING ? (ViewSection){0}
                                          : viewer->presentation.section;
}

static void look_through_camera(Viewer *viewer)
{
    const Model *model = viewer->stage.model;
    uint32_t node = chosen_camera(viewer)->node;
    Camera camera = camera_at(viewer->stage.matrices[node], model->lenses[model->nodes[node].lens]);
    steering_look_through(&viewer->steering, &camera);
}

/* NULL if the point is in none. */
static const Box *room_around(const Presentation *presentation, Vec3 point)
{
    for (size_t i = 0; i < presentation->rooms.count; i++)
        if (boxes_overlap(presentation->rooms.items[i], (Box){point, point}))
            return &presentation->rooms.items[i];
    return NULL;
}

/* On the side from which the view has been looking: inside a room, or else before the subject. */
static void begin_walking(Viewer *viewer)
{
    Steering *steering = &viewer->steering;
    const Presentation *presentation = &viewer->presentation;
    const Box *room = room_around(presentation, steering->goal.focus);
    room = room || !presentation->rooms.count ? room : presentation->rooms.items;
    Box place = room ? *room : steering->subject;
    float distance = room ? 0.38F * MIN(box_size(place).x, box_size(place).z)
                          : 0.75F * box_longest_side(place) + 1;
    steering->goal.roll_radians = steering->goal.lens.aspect = steering->goal.lens.aperture_radius =
        0;
    walker_begin(&steering->goal, gathered(viewer, &viewer->obstacles),
                 vec3_along(box_point(place, VEC3(0.5F, 0, 0.5F)), walker_behind(&steering->goal),
                            distance));
    steering->is_walking = true;
    steering->has_destination = false;
}

void viewer_choose_view(Viewer *viewer, int32_t view)
{
    const Presentation *presentation = &viewer->presentation;
    Steering *steering = &viewer->steering;
    bool is_start = view == VIEW_AT_START;
    if (is_start)
        view =
            presentation->start_camera != MODEL_NONE ? presentation->start_camera : VIEW_OVERVIEW;
    viewer->view = CLAMP(view, VIEW_WALKING, (int32_t)presentation->cameras.count - 1);
    viewer->is_through_camera = viewer->view >= 0;
    stage_cut(&viewer->stage, &viewer->cut, section_of(viewer));
    stage_update(&viewer->stage);
    surroundings_free(&viewer->obstacles);
    surroundings_free(&viewer->surfaces);
    viewer->is_stale = true;
    steering->glide_seconds = viewer->is_abrupt ? 0 : view_glide_seconds;

    if (viewer->is_through_camera)
        look_through_camera(viewer);
    else if (is_start && presentation->has_start_view)
        steering_look_through(steering, &presentation->start_view);
    else if (view == VIEW_WALKING)
        begin_walking(viewer);
    else
        steering_frame(steering);

    /* From a view inside a room, an orbit would go through the walls. */
    bool is_inside = room_around(presentation, orbit_eye(&steering->goal)) &&
                     steering->goal.lens.projection == PROJECTION_PERSPECTIVE;
    steering->is_walking = view == VIEW_WALKING || (is_inside && presentation->may_walk);
    if (is_start && presentation->starts_walking && !steering->is_walking)
        viewer_choose_view(viewer, VIEW_WALKING);
}

void viewer_choose_variant(Viewer *viewer, int32_t variant)
{
    viewer->stage.variant =
        CLAMP(variant, MODEL_NONE, (int32_t)viewer->stage.model->variant_count - 1);
    viewer->is_stale = true;
}

void viewer_choose_clip(Viewer *viewer, int32_t clip)
{
    const Model *model = viewer->stage.model;
    player_choose(&viewer->player, &viewer->stage,
                  (uint32_t)clip < model->clip_count ? &model->clips[clip] : NULL);
    viewer->is_stale = true;
}

void viewer_seek(Viewer *viewer, double seconds)
{
    player_seek(&viewer->player, &viewer->stage, seconds);
    viewer->is_stale = true;
}

Steering *viewer_take_control(Viewer *viewer)
{
    viewer->is_through_camera = false;
    viewer->steering.goal.lens.aperture_radius = 0;
    viewer->steering.glide_seconds = viewer->is_abrupt ? 0 : hand_glide_seconds;
    return &viewer->steering;
}

void viewer_tap(Viewer *viewer, Vec2 pixel)
{
    if (!viewer->steering.is_walking)
        return;
    Steering *steering = viewer_take_control(viewer);
    Ray ray = camera_ray(&viewer->stage.frame.camera, pixel, steering->size);
    SurfacePoint hit = surroundings_cast(gathered(viewer, &viewer->surfaces), SURFACES_SEEN, ray);
    steering->destination =
        hit.object ? vec3_along(hit.position, hit.normal, 0.8F) : ray_at(ray, 3);
    steering->has_destination = true;
}

/* A faded wall lets the light in, as in the editor. A camera's own picture has all its walls. */
static void fade_walls(Viewer *viewer, Vec3 eye)
{
    bool may_fade = !viewer->is_through_camera && !viewer->steering.is_walking &&
                    floats_are_zero(viewer->stage.cut_plane.raw, 3);
    for (size_t i = 0; i < viewer->presentation.faders.count; i++) {
        const Fader *fader = &viewer->presentation.faders.items[i];
        Vec3 way = vec3_normalize_or(glms_vec3_sub(eye, fader->point), fader->inwards);
        bool fades = may_fade && !boxes_overlap(fader->room, (Box){eye, eye}) &&
                     glms_vec3_dot(way, fader->inwards) < (fader->inwards.y < -0.5F ? 0 : -0.08F);
        uint32_t flags = fader->flags | (fades ? RENDERABLE_OFF_CAMERA | RENDERABLE_SHADOWLESS : 0);
        viewer->is_stale |= viewer->stage.nodes[fader->node].own_flags != flags;
        viewer->stage.nodes[fader->node].own_flags = flags;
    }
}

static void draw_dimensions(Viewer *viewer)
{
    Frame *frame = &viewer->stage.frame;
    const SceneCamera *camera = chosen_camera(viewer);
    Sheet sheet = {&frame->overlay,           &frame->camera, viewer->steering.size,
                   viewer->presentation.unit, 0x101114FF,     0xFFFFFFFF};
    frame->overlay.count = 0;
    for (size_t i = 0; viewer->shows_dimensions && i < viewer->presentation.dimensions.count; i++) {
        const KeptDimension *dimension = &viewer->presentation.dimensions.items[i];
        Measurement measurement = kept_dimension_measure(dimension, &viewer->stage);
        if (dimension->camera == MODEL_NONE ||
            (camera && (int32_t)camera->node == dimension->camera))
            measurement_draw(&measurement, &sheet);
    }
    for (size_t n = 0; n < frame->overlay.count; n++) {
        OverlayShape *shape = &frame->overlay.items[n];
        shape->width *= viewer->pixel_ratio;
        for (int i = 0; i < 3; i++)
            shape->points[i] = glms_vec2_scale(shape->points[i], viewer->pixel_ratio);
    }
}

static void set_look(Viewer *viewer)
{
    Frame *frame = &viewer->stage.frame;
    frame->is_on_paper = section_of(viewer).is_on_paper;
    frame->environment = viewer->presentation.environment;
    frame->environment.exposure_stops += viewer->exposure_stops;
    frame->has_transparent_background = viewer->presentation.is_transparent && !frame->is_on_paper;
    if (frame->is_on_paper)
        environment_set_on_paper(&frame->environment);
    frame->is_indoors = room_around(&viewer->presentation, orbit_eye(&viewer->steering.goal));
}

bool viewer_update(Viewer *viewer, double clock)
{
    Steering *steering = &viewer->steering;
    float seconds = viewer->clock > 0 ? (float)MAX(clock - viewer->clock, 0) : 1.0F / 60;
    bool is_playing = viewer->is_playing && viewer->player.clip;
    set_look(viewer);
    if (is_playing)
        viewer_seek(viewer, viewer->player.seconds + seconds);
    if (viewer->is_stale)
        stage_update(&viewer->stage);
    if (viewer->is_stale && viewer->is_through_camera)
        look_through_camera(viewer);
    viewer->is_stale = false;

    bool is_moving = steering_advance(
        steering, steering->is_walking ? gathered(viewer, &viewer->obstacles) : NULL, seconds);
    viewer->stage.frame.camera = steering_camera(steering);
    fade_walls(viewer, camera_position(&viewer->stage.frame.camera));
    if (viewer->is_stale)
        stage_update(&viewer->stage);
    viewer->is_stale = false;
    draw_dimensions(viewer);
    viewer->clock = is_moving || is_playing ? clock : 0;
    return is_moving || is_playing;
}

NoteState viewer_place_note(Viewer *viewer, size_t index, bool looks_behind, Vec2 *pixel)
{
    const Stage *stage = &viewer->stage;
    uint32_t node = viewer->presentation.notes.items[index].node;
    Vec3 point = mat4_translation(stage->matrices[node]);
    Vec2 size = viewer->steering.size;
    if (stage->nodes[node].flags & RENDERABLE_OFF_CAMERA ||
        glms_vec4_dot(stage->cut_plane, glms_vec4(point, 1)) > 0 ||
        !camera_project(&stage->frame.camera, point, size, pixel) ||
        !(pixel->x >= 0 && pixel->y >= 0 && pixel->x <= size.x && pixel->y <= size.y))
        return NOTE_OFF_SCREEN;
    if (!looks_behind)
        return NOTE_IN_SIGHT;
    Ray ray = camera_ray(&stage->frame.camera, *pixel, size);
    SurfacePoint hit = surroundings_cast(gathered(viewer, &viewer->surfaces), SURFACES_SEEN, ray);
    return hit.object && glms_vec3_distance(hit.position, ray.origin) <
                             0.98F * glms_vec3_distance(point, ray.origin)
               ? NOTE_BEHIND
               : NOTE_IN_SIGHT;
}
