#include "render/gpu/programs.h"

#include "base/buffer.h"
#include "render/edition.h"

#include <shader_sources.h>

enum { MAX_PARTS = 9, COMPLETION_STATUS = 0x91B1 };

#define IN_EDITOR(source) (IS_FULL_EDITION ? (source) : "")

/* GLSL has no #include, so a shader is a list of files, which follow common.glsl. */
typedef struct {
    const char *vertex[MAX_PARTS], *fragment[MAX_PARTS];
} Recipe;

static const Recipe recipes[] = {
    [PROGRAM_SURFACE] = {{varyings_glsl, deform_glsl, mesh_vert_glsl},
                         {varyings_glsl, material_glsl, brdf_glsl, thin_film_glsl, sky_glsl,
                          lights_glsl, area_lights_glsl, probes_glsl, surface_frag_glsl}},
    [PROGRAM_SHADOW] = {{varyings_glsl, deform_glsl, mesh_vert_glsl},
                        {varyings_glsl, material_glsl, shadow_frag_glsl}},
    [PROGRAM_HULL] = {{varyings_glsl, deform_glsl, mesh_vert_glsl},
                      {varyings_glsl, IN_EDITOR(hull_frag_glsl)}},
    [PROGRAM_PREFILTER] = {{fullscreen_vert_glsl}, {brdf_glsl, sky_glsl, prefilter_frag_glsl}},
    [PROGRAM_GROUND] = {{fullscreen_vert_glsl}, {sky_glsl, ground_frag_glsl}},
    [PROGRAM_OCCLUSION] = {{fullscreen_vert_glsl}, {depth_glsl, occlusion_frag_glsl}},
    [PROGRAM_DARKEN] = {{fullscreen_vert_glsl}, {depth_glsl, darken_frag_glsl}},
    [PROGRAM_BLOOM] = {{fullscreen_vert_glsl}, {bloom_frag_glsl}},
    [PROGRAM_RESOLVE] = {{fullscreen_vert_glsl},
                         {depth_glsl, sky_glsl, IN_EDITOR(grid_glsl), resolve_frag_glsl}},
    [PROGRAM_SILHOUETTE] = {{fullscreen_vert_glsl}, {IN_EDITOR(silhouette_frag_glsl)}},
    [PROGRAM_ACCUMULATE] = {{fullscreen_vert_glsl}, {accumulate_frag_glsl}},
    [PROGRAM_PRESENT] = {{fullscreen_vert_glsl}, {present_frag_glsl}},
    [PROGRAM_OVERLAY] = {{overlay_vert_glsl}, {overlay_frag_glsl}},
};

/* clang-format off */
/* By feature bit. */
static const char *const feature_macros[] = {
    "BASE_COLOR_MAP", "METALLIC_ROUGHNESS_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP",
    "TRANSMISSION_MAP", "COAT_MAP", "COAT_ROUGHNESS_MAP", "COAT_NORMAL_MAP",
    "SPECULAR_COLOR_MAP", "SHEEN_COLOR_MAP", "ANISOTROPY_MAP", "IRIDESCENCE_MAP", "FILM_MAP",
    "THICKNESS_MAP", "TRANSLUCENCY_MAP", "TRANSLUCENT_COLOR_MAP", "SPECULAR_MAP",
    "SHEEN_ROUGHNESS_MAP", "METALLIC_MAP", "OPACITY_MAP",
    "NORMALS", "TANGENTS", "UV_0", "UV_1", "UV_2", "UV_3", "COLORS",
    "LIT", "CUTOUT", "BLEND", "CLEARCOAT", "TRANSMISSION", "LIGHTS", "SHADOWS", "HULL",
    "SHOW_NORMALS", "SHOW_UVS", "SHOW_DEPTH", "SHOW_IDS", "SKY_BEHIND", "GRID", "SMOOTH_EDGES",
    "LINEAR_LIGHT", "DEFORMED", "POINTS",
    "SPECULAR", "SHEEN", "ANISOTROPY", "IRIDESCENCE", "TRANSLUCENCY", "DISPERSION",
    "AREA_LIGHTS", "GROUND", "AGX", "OCCLUDED", "PROBES", "REFLECTION_PROBE", "BLOOM", "TRACED", "SECOND_PASS",
    "STRETCHED",
};

/* By texture unit, after the maps'. */
static const char *const sampler_names[] = {
    "u_slots", "u_instances", "u_poses", "u_deformable",
    "u_panorama", "u_sky", "u_reflectance", "u_lights", "u_light_masks",
    "u_shadow_depths", "u_shadow_tests", "u_backdrop", "u_image", "u_depth", "u_ids", "u_history",
    "u_ground", "u_probes", "u_reflection", "u_bloom",
};
/* clang-format on */

_Static_assert(COUNT_OF(feature_macros) == FEATURE_COUNT &&
                   COUNT_OF(sampler_names) == UNIT_UPLOAD - UNIT_SLOTS,
               "each feature and each unit has a name");

static GLuint compile_shader(GLenum stage, const char *const *parts, const Gpu *gpu,
                             Features features)
{
    Buffer source = {0};
    buffer_append_string(&source, "#version 300 es\n");
    if (stage == GL_FRAGMENT_SHADER)
        buffer_append_string(&source, "#define VARYING in\n");
    else if (gpu->has_multi_draw && parts[0] == varyings_glsl)
        buffer_append_string(&source, "#extension GL_ANGLE_multi_draw : require\n"
                                      "#define VARYING out\n#define DRAW_ID gl_DrawID\n");
    else
        buffer_append_string(&source, "#define VARYING out\n#define DRAW_ID 0\n");

    /* A macro's value is how many came before it, which for a map is its texture unit. */
    int count = 0, map_count = 0;
    for (size_t bit = 0; bit < COUNT_OF(feature_macros); bit++) {
        if (features >> bit & 1)
            buffer_format(&source, "#define %s %d\n", feature_macros[bit], count++);
        map_count = bit < MAP_COUNT ? count : map_count;
    }
    buffer_format(&source, "#define MAP_COUNT %d\n", MAX(map_count, 1));
    buffer_append_string(&source, common_glsl);
    for (int i = 0; i < MAX_PARTS && parts[i]; i++)
        buffer_append_string(&source, parts[i]);

    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *[]){buffer_string(&source)}, NULL);
    glCompileShader(shader);
    buffer_free(&source);
    return shader;
}

static void note_failure(Programs *programs, GLuint program, const GLuint shaders[2])
{
    char log[512] = "";
    for (int i = 0; i < 2 && !log[0]; i++)
        glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
    if (!log[0])
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!programs->has_failed)
        error_write(&programs->failure, "the graphics driver refused a shader: %s", log);
    programs->has_failed = true;
}

static Program find_uniforms(GLuint name)
{
    glUseProgram(name);
    GLint maps = glGetUniformLocation(name, "u_maps");
    if (maps >= 0)
        glUniform1iv(maps, MAX_BOUND_MAPS,
                     (const GLint[MAX_BOUND_MAPS]){0, 1, 2, 3, 4, 5, 6, 7, 8});
    for (int unit = UNIT_SLOTS; unit < UNIT_UPLOAD; unit++) {
        GLint location = glGetUniformLocation(name, sampler_names[unit - UNIT_SLOTS]);
        if (location >= 0)
            glUniform1i(location, unit);
    }
    return (Program){
        name, glGetUniformLocation(name, "u_stretch"), glGetUniformLocation(name, "u_bundle"),
        glGetUniformLocation(name, "u_factors"), glGetUniformLocation(name, "u_map_rows")};
}

static ProgramVariant *find(const Programs *programs, ProgramKind kind, Features features)
{
    uint32_t number = id_map_get(&programs->number_by_variant, id_derive(features, kind));
    return number ? &programs->all.items[number - 1] : NULL;
}

static ProgramVariant *find_or_start(Programs *programs, const Gpu *gpu, ProgramKind kind,
                                     Features features)
{
    Id key = id_derive(features, kind);
    if (id_map_get(&programs->number_by_variant, key))
        return find(programs, kind, features);
    ProgramVariant variant = {
        kind,
        features,
        {glCreateProgram()},
        {compile_shader(GL_VERTEX_SHADER, recipes[kind].vertex, gpu, features),
         compile_shader(GL_FRAGMENT_SHADER, recipes[kind].fragment, gpu, features)}};
    glAttachShader(variant.program.name, variant.shaders[0]);
    glAttachShader(variant.program.name, variant.shaders[1]);
    glLinkProgram(variant.program.name);
    array_push(&programs->all, variant);
    id_map_put(&programs->number_by_variant, key, (uint32_t)programs->all.count);
    return &array_last(&programs->all);
}

static void delete_shaders(ProgramVariant *variant)
{
    glDeleteShader(variant->shaders[0]);
    glDeleteShader(variant->shaders[1]);
    variant->shaders[0] = variant->shaders[1] = 0;
}

static void check_link(Programs *programs, ProgramVariant *variant)
{
    GLuint name = variant->program.name;
    GLint is_linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        note_failure(programs, name, variant->shaders);
        glDeleteProgram(name);
    }
    delete_shaders(variant);
    variant->program = is_linked ? find_uniforms(name) : (Program){0, -1, -1, -1, -1};
}

Program programs_use(Programs *programs, const Gpu *gpu, ProgramKind kind, Features features)
{
    ProgramVariant *variant = find_or_start(programs, gpu, kind, features);
    if (variant->shaders[0])
        check_link(programs, variant);
    glUseProgram(variant->program.name);
    return variant->program;
}

static bool is_ready(const ProgramVariant *variant)
{
    GLint is_complete = GL_TRUE;
    if (variant->shaders[0])
        glGetProgramiv(variant->program.name, COMPLETION_STATUS, &is_complete);
    return is_complete;
}

bool programs_try(Programs *programs, const Gpu *gpu, ProgramKind kind, Features features)
{
    if (!programs->may_stand_in || !gpu->links_in_parallel)
        return true;
    ProgramVariant *variant = find_or_start(programs, gpu, kind, features);
    bool is_usable = is_ready(variant);
    variant->is_awaited |= !is_usable;
    return is_usable;
}

bool programs_has(const Programs *programs, ProgramKind kind, Features features)
{
    const ProgramVariant *variant = find(programs, kind, features);
    return variant && is_ready(variant);
}

bool programs_are_awaited(const Programs *programs)
{
    for (size_t i = 0; i < programs->all.count; i++)
        if (programs->all.items[i].is_awaited)
            return true;
    return false;
}

bool programs_take_arrivals(Programs *programs, bool is_impatient)
{
    bool has_any = false;
    for (size_t i = 0; i < programs->all.count; i++)
        has_any |= programs->all.items[i].is_awaited &&
                   (is_impatient || is_ready(&programs->all.items[i]));
    for (size_t i = 0; has_any && i < programs->all.count; i++)
        programs->all.items[i].is_awaited = false;
    return has_any;
}

bool programs_link_ahead(Programs *programs, const Gpu *gpu)
{
    while (gpu->links_in_parallel && programs->ahead_count < programs->all.count) {
        ProgramVariant variant = programs->all.items[programs->ahead_count++];
        Features features = variant.features;
        bool has_room =
            __builtin_popcountll(features & (FEATURE(NORMALS) - 1)) <= MAX_BOUND_MAPS - 2;
        if (variant.kind == PROGRAM_SURFACE && features & FEATURE(LIT) && has_room &&
            !(features & (FEATURE(LIGHTS) | FEATURE(SHOW_NORMALS)))) {
            find_or_start(programs, gpu, variant.kind,
                          features | FEATURE(LIGHTS) | FEATURE(SHADOWS));
            return true;
        }
    }
    return false;
}

void programs_free(Programs *programs, const Gpu *gpu)
{
    for (size_t i = 0; i < programs->all.count && !gpu->is_lost; i++) {
        delete_shaders(&programs->all.items[i]);
        glDeleteProgram(programs->all.items[i].program.name);
    }
    array_free(&programs->all);
    id_map_free(&programs->number_by_variant);
}
