#include "trace/bake/baker.h"

#include "frame/stamp.h"
#include "trace/bake/probe.h"
#include "trace/bake/reflection_probe.h"

enum { PROBES_PER_JOB = 32 };

/* The subject, and as much of the floor around it as it is likely to shade. */
static Box region_to_cover(const Frame *frame, Box subject)
{
    Box all = frame_bounds(frame);
    Vec3 margin = glms_vec3_scale(box_size(subject), 0.3F);
    margin = glms_vec3_maxv(margin, VEC3(margin.y, 0, margin.y));
    return (Box){glms_vec3_maxv(all.min, glms_vec3_sub(subject.min, margin)),
                 glms_vec3_minv(all.max, glms_vec3_add(subject.max, margin))};
}

/* The region is cut into cells of about that side. There is a probe in the middle of each, which
 * keeps them off the outer walls, and a further layer all around, for those walls' outsides. The
 * nudge keeps them off a wall that halves the region. */
static ProbeGrid grid_with_cells_of(Box region, float side)
{
    const float nudge = 0.04F;
    ProbeGrid grid;
    for (int axis = 0; axis < 3; axis++) {
        float length = box_size(region).raw[axis], cells = roundf(length / side);
        float spacing = cells > 0 ? length / cells : 1.5F * side;
        grid.counts[axis] = (int32_t)cells + 2;
        grid.spacing.raw[axis] = spacing;
        grid.corner.raw[axis] = box_center(region).raw[axis] - spacing * ((cells + 1) / 2 - nudge);
    }
    return grid;
}

/* The finest that there are probes enough for. */
static ProbeGrid plan_grid(Box region)
{
    ProbeGrid grid = {0};
    float side = box_is_empty(region) ? 0 : glms_vec3_max(box_size(region));
    while (isnormal(side * side)) {
        ProbeGrid finer = grid_with_cells_of(region, side);
        if (probe_grid_count(&finer) > MAX_PROBES)
            break;
        grid = finer;
        side *= 0.98F;
    }
    return grid;
}

Baker baker_create(const Frame *frame)
{
    /* A clamp would tie the result to the exposure, and a probe averages many paths anyway. */
    RenderSettings settings = render_settings_defaults;
    settings.firefly_clamp = 0;
    settings.transparent_background = true;

    /* Nothing may depend on the camera, not even the tracer's origin. */
    Frame unseen = *frame;
    Box subject = frame_subject_bounds(frame);
    unseen.camera = camera_framing(subject, 1);
    unseen.environment.background = BACKGROUND_SKY;
    unseen.environment.ground = GROUND_NONE;

    Baker baker = {tracer_create(&unseen, &settings), NEW(Bake, 1),
                   region_to_cover(frame, subject)};
    baker.bake->stamp = bake_stamp(frame);
    baker.bake->grid = plan_grid(baker.region);
    baker.job_count =
        1 + (probe_grid_count(&baker.bake->grid) + PROBES_PER_JOB - 1) / PROBES_PER_JOB;
    return baker;
}

static Vec3 probe_position(const ProbeGrid *grid, int32_t index)
{
    int32_t row = index / grid->counts[0], layer = row / grid->counts[1];
    Vec3 cell = VEC3(index % grid->counts[0], row % grid->counts[1], layer);
    return glms_vec3_add(grid->corner, glms_vec3_mul(cell, grid->spacing));
}

Bytes baker_run(const Baker *baker, uint32_t job)
{
    Bake *bake = baker->bake;
    uint32_t count = probe_grid_count(&bake->grid);
    if (job == 0) {
        if (count)
            reflection_probe_trace(&bake->reflection, baker->tracer, baker->region);
        return (Bytes){(const uint8_t *)bake, offsetof(Bake, probes)};
    }
    uint32_t first = (job - 1) * PROBES_PER_JOB, end = MIN(first + PROBES_PER_JOB, count);
    for (uint32_t i = first; i < end; i++)
        probe_trace(&bake->probes[i], baker->tracer, probe_position(&bake->grid, (int32_t)i),
                    &bake->grid);
    return (Bytes){(const uint8_t *)&bake->probes[first], (end - first) * sizeof(Probe)};
}

Bake *baker_finish(Baker *baker)
{
    tracer_destroy(baker->tracer);
    bake_smooth(baker->bake);
    return baker->bake;
}
