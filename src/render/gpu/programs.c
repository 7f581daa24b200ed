#include "render/gpu/programs.h"

#include "base/buffer.h"
#include "render/edition.h"

#include <shader_sources.h>

enum { MAX_PARTS = 9 };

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
    "AREA_LIGHTS", "GROUND", "AGX", "OCCLUDED", "PROBES", "ROOM", "BLOOM", "TRACED", "SECOND_PASS",
};

/* By texture unit, after the maps'. */
static const char *const sampler_names[] = {
    "u_slots", "u_instances", "u_poses", "u_deformable",
    "u_panorama", "u_sky", "u_reflectance", "u_lights", "u_light_masks",
    "u_shadow_depths", "u_shadow_tests", "u_backdrop", "u_image", "u_depth", "u_ids", "u_history",
    "u_ground", "u_probes", "u_room", "u_glow",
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

static Program build_program(Programs *programs, const Gpu *gpu, const Recipe *recipe,
                             Features features)
{
    const GLuint shaders[] = {compile_shader(GL_VERTEX_SHADER, recipe->vertex, gpu, features),
                              compile_shader(GL_FRAGMENT_SHADER, recipe->fragment, gpu, features)};
    GLuint name = glCreateProgram();
    glAttachShader(name, shaders[0]);
    glAttachShader(name, shaders[1]);
    glLinkProgram(name);

    GLint is_linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        note_failure(programs, name, shaders);
        glDeleteProgram(name);
    }
    glDeleteShader(shaders[0]);
    glDeleteShader(shaders[1]);
    return is_linked ? find_uniforms(name) : (Program){0, -1, -1, -1, -1};
}

Program programs_use(Programs *programs, const Gpu *gpu, ProgramKind kind, Features features)
{
    uint64_t variant = id_derive(features, kind);
    uint32_t number = id_map_get(&programs->number_by_variant, variant);
    if (!number) {
        Program program = build_program(programs, gpu, &recipes[kind], features);
        array_push(&programs->all, program);
        number = (uint32_t)programs->all.count;
        id_map_put(&programs->number_by_variant, variant, number);
    }
    glUseProgram(programs->all.items[number - 1].name);
    return programs->all.items[number - 1];
}

void programs_free(Programs *programs, const Gpu *gpu)
{
    for (size_t i = 0; i < programs->all.count && !gpu->is_lost; i++)
        glDeleteProgram(programs->all.items[i].name);
    array_free(&programs->all);
    id_map_free(&programs->number_by_variant);
}
