/* trace_scene.h: small scenes for the path tracer's tests. */
#pragma once

#include "assets/shapes/shapes.h"
#include "support/test.h"
#include "trace/film/postprocess.h"
#include "trace/tracer.h"

typedef struct {
    Arena arena;
    Library library;
    Frame frame;
    RenderSettings settings;
    Id last_id;
} TraceScene;

/* Empty and dark, without bias, and seen from straight above through a view 2 m high. */
TraceScene *trace_scene_create(int size, int samples);
void trace_scene_destroy(TraceScene *scene);

Pose pose_at(Vec3 position, float scale);

/* Returns the renderable's slot. */
uint32_t trace_scene_add(TraceScene *scene, ShapeKind shape, Pose pose, Material material);

/* It shines straight down. */
void trace_scene_add_light(TraceScene *scene, Vec3 position, Light light);

/* Both copy the pixels. */
Id trace_scene_add_image(TraceScene *scene, Pixels pixels);
void trace_scene_set_sky(TraceScene *scene, Pixels pixels);

/* Radiance 1 from all around. */
void trace_scene_set_white_sky(TraceScene *scene);

/* Reflects albedo / pi when seen head-on, with no sheen to speak of. */
Material matte(float albedo);

Film trace_scene_expose(const TraceScene *scene);

/* The caller frees the pixels. */
Pixels develop(const Film *film, PostprocessSettings look, PixelFormat format);

/* The mean linear light of the whole picture. */
Vec3 trace_scene_mean(const TraceScene *scene);
