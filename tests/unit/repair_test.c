/* Import settings, origins, applied transforms and normals, and what an export then holds. */
#include "assets/mesh_edits/repair.h"
#include "scene/measure.h"
#include "support/fake_host.h"
#include "support/solids.h"

/* A tetrahedron in centimetres, with Z up, away from the origin. */
static const char *tetrahedron(FakeHost *host, int height)
{
    return arena_format(&host->arena,
                        "o Part\nv 500 0 0\nv 600 0 0\nv 500 200 0\nv 500 0 %d\nf 1 3 2\nf 1 2 "
                        "4\nf 2 3 4\nf 3 1 4\n",
                        height);
}

static void import(FakeHost *host, int height, const char *more)
{
    fake_files_put(&host->dropped, "tent.obj", tetrahedron(host, height));
    fake_host_run(host, "{'op':'import.dropped','source':1,'files':['tent.obj']%s}", more);
}

static void assert_bounds(FakeHost *host, Vec3 min, Vec3 max)
{
    const Json *bounds = json_get(fake_host_run(host, "{'op':'info'}"), "bounds");
    Box box = {0};
    assert_true(json_floats(json_get(bounds, "min"), box.min.raw, 3) &&
                json_floats(json_get(bounds, "max"), box.max.raw, 3));
    assert_vec3_near(box.min, min, 1e-4);
    assert_vec3_near(box.max, max, 1e-4);
}

TEST(import_settings_outlast_a_reload_and_a_reimport)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    import(&host, 300, "");
    fake_host_run(&host,
                  "{'op':'set','target':'tent','field':'transform.position','value':[0,0,0]}");
    fake_host_run(&host, "{'op':'model.settings','target':'tent','units':'cm','up':'z'}");
    fake_host_run(&host, "{'op':'model.settings','target':'tent','origin':'base'}");
    assert_bounds(&host, VEC3(-0.5F, 0, -1), VEC3(0.5F, 3, 1));
    assert_host_gives(&host, "[1,1,1]", "{'op':'get','target':'tent','field':'transform.scale'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_start(&host, "a", "");
    assert_bounds(&host, VEC3(-0.5F, 0, -1), VEC3(0.5F, 3, 1));
    import(&host, 150, ",'replace':'tent'");
    assert_bounds(&host, VEC3(-0.5F, 0, -1), VEC3(0.5F, 1.5F, 1));
    fake_host_start(&host, "a", "");
    const Json *details = fake_host_run(&host, "{'op':'model.details','target':'tent'}");
    assert_string_equal(json_text(&host.arena, json_get(details, "settings")),
                        "{'units':'cm','scale':1,'up':'z','origin':'base'}");
    assert_near(json_get(details, "triangles")->number, 4, 0);

    assert_host_refuses(&host, "units",
                        "{'op':'model.settings','target':'tent','units':'furlongs'}");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    assert_host_refuses(&host, "not an imported model", "{'op':'model.details'}");
    fake_host_free(&host);
}

TEST(text_is_a_closed_solid_as_high_as_it_is_asked_to_be)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'add','shape':'text','name':'Sign'}");
    fake_host_run(&host, "{'op':'set','target':'Sign','field':'shape.text','value':'HI'}");
    Vec3 size = {0};
    json_floats(fake_host_run(&host, "{'op':'size','target':'Sign'}"), size.raw, 3);
    assert_near(size.y, 0.5, 1e-3);
    assert_near(size.z, 0.1, 1e-6);

    fake_host_run(&host, "{'op':'set','target':'Sign','field':'shape.text','value':'B8 & Åß@ Жя'}");
    const Scene *scene = &host.app->scene;
    Query q = world_query(&scene->world, COMPONENT_SHAPE);
    assert_true(query_next(&q));
    Solid solid = solid_of_geometry(
        library_geometry(&scene->library, scene_mesh(scene, q.entity)->parts[0].geometry));
    assert_int_equal(solid.open_edges + solid.wrong_normals, 0);
    assert_near(solid.volume, 0.1, 0.03); /* eight bold letters, each about half filled */
    fake_host_free(&host);
}

static Desk *with_crooked_pair(int degrees)
{
    Desk *desk = desk_create(1);
    desk_run(desk,
             "{'op':'add','shape':'cone','name':'A','position':[1,2,3],'angles':[%d,30,0],'scale':["
             "2,%d,1]}",
             degrees, degrees % 2 ? -3 : 3);
    desk_run(
        desk,
        "{'op':'add','shape':'wedge','name':'B','parent':'A','position':[1,0,0],'angles':[0,0,%d]}",
        degrees);
    return desk;
}

TEST(applying_a_transform_takes_the_turn_that_all_of_a_groups_children_share)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'empty','name':'Model','angles':[0,20,0]}");
    for (int i = 0; i < 2; i++)
        desk_run(desk,
                 "{'op':'add','shape':'cone','name':'%c','parent':'Model','position':[%d,0,0],"
                 "'angles':[-90,0,0]}",
                 'A' + i, i);
    Box before = measure_exact_bounds(&desk->scene, desk_object(desk, "B"));
    desk_run(desk, "{'op':'transform.apply','target':'Model'}");
    for (int i = 0; i < 3; i++) {
        Entity entity = desk_object(desk, (const char *[]){"Model", "A", "B"}[i]);
        assert_float_equal(fabsf(transform_get(&desk->scene.world, entity)->pose.rotation.w), 1,
                           1e-6);
    }
    Box after = measure_exact_bounds(&desk->scene, desk_object(desk, "B"));
    assert_vec3_near(after.min, before.min, 1e-4);
    assert_vec3_near(after.max, before.max, 1e-4);
    desk_free(desk);
}

TEST(setting_an_origin_or_applying_a_transform_moves_nothing_that_is_seen)
{
    for (int degrees = 0; degrees < 180; degrees += 15) {
        Desk *desk = with_crooked_pair(degrees);
        Box before[2];
        for (int i = 0; i < 2; i++)
            before[i] = measure_exact_bounds(&desk->scene, desk_object(desk, i ? "B" : "A"));
        desk_run(desk, "{'op':'origin','target':'A'}");
        desk_run(desk, "{'op':'transform.apply','target':'A'}");
        Desk *reopened = desk_reopen(desk);
        for (int i = 0; i < 2; i++) {
            Box after =
                measure_exact_bounds(&reopened->scene, desk_object(reopened, i ? "B" : "A"));
            assert_vec3_near(after.min, before[i].min, 1e-4);
            assert_vec3_near(after.max, before[i].max, 1e-4);
            assert_string_equal(desk_field(reopened, i ? "B" : "A", "transform.scale"), "[1,1,1]");
            assert_true(solid_of(reopened, i ? "B" : "A").volume > 0);
            assert_int_equal(solid_of(reopened, i ? "B" : "A").wrong_normals, 0);
        }
        assert_string_equal(desk_field(reopened, "A", "transform.angles"), "[0,0,0]");
        assert_vec3_near(desk_world_position(reopened, "A"),
                         box_point(before[0], VEC3(0.5F, 0, 0.5F)), 1e-4);
        desk_free(reopened);
        desk_free(desk);
    }
}

TEST(normals_are_flipped_recomputed_and_restored)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'A'}");
    desk_run(desk, "{'op':'normals','way':'flip'}");
    assert_solid(solid_of(desk, "A"), 6, -1, 1e-6);
    desk_run(desk, "{'op':'normals','way':'own'}");
    desk_run(desk, "{'op':'normals','way':'smooth'}");
    assert_solid(solid_of(desk, "A"), 6, 1, 1e-6);
    const Geometry *cube = library_geometry(
        &desk->scene.library, scene_mesh(&desk->scene, desk_object(desk, "A"))->parts[0].geometry);
    for (uint32_t i = 0; i < cube->vertex_count; i++)
        assert_vec3_near(cube->normals[i], glms_vec3_normalize(cube->positions[i]), 1e-3);
    desk_free(desk);
}

/* The lengths of each triangle's sides in the texture, against those in the world. */
static void assert_tiles(const Desk *desk, const char *target, float size)
{
    Entity entity = desk_object(desk, target);
    const Geometry *g =
        library_geometry(&desk->scene.library, scene_mesh(&desk->scene, entity)->parts[0].geometry);
    for (uint32_t i = 0; i < g->index_count; i++) {
        uint32_t a = g->indices[i], b = g->indices[i - i % 3 + (i + 1) % 3];
        Vec3 side = mat4_direction(world_matrix(&desk->scene, entity),
                                   glms_vec3_sub(g->positions[a], g->positions[b]));
        assert_near(size * glms_vec2_distance(g->uvs[0][a], g->uvs[0][b]), glms_vec3_norm(side),
                    1e-4);
    }
}

TEST(tiles_have_one_size_on_every_surface_whatever_its_scale)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'room'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Slab','scale':[3,0.2,5],'angles':[0,30,0]}");
    const char *material =
        desk_run(desk, "{'op':'material.create','target':['Floor','Wall','Slab']}")->string;
    desk_run(desk, "{'op':'set','target':'%s','field':'material.tile_size','value':0.6}", material);
    desk_run(desk, "{'op':'set','target':'Slab','field':'transform.scale.x','value':7}");
    assert_tiles(desk, "Floor", 0.6F);
    assert_tiles(desk, "Wall", 0.6F);
    assert_tiles(desk, "Slab", 0.6F);
    desk_free(desk);
}

TEST(a_flipped_mesh_stays_flipped_as_it_morphs)
{
    Arena arena = {0};
    const Vec3 origin[] = {VEC3(0, 0, 0)}, up[] = {VEC3(0, 1, 0)};
    const Vec4 tangent[] = {VEC4(0, 0, 1, 1)};
    const MorphDelta delta = {.normal = VEC3(1, -1, 0)};
    Geometry point = {TOPOLOGY_POINTS,
                      1,
                      1,
                      (uint32_t[]){0},
                      origin,
                      up,
                      tangent,
                      .deformable = {origin, up, tangent, (uint32_t[]){0, 0}, (uint32_t[]){0, 1},
                                     .deltas = &delta, .target_count = 1}};
    deformable_finish(&point.deformable, 1, &arena);
    Geometry flipped = geometry_flip(&point, &arena);
    Geometry morphed = geometry_deform(&flipped, (Deformation){.weights = (float[]){1}}, &arena);
    assert_vec3_near(morphed.normals[0], VEC3(-1, 0, 0), 1e-6);
    assert_near(morphed.tangents[0].w, -1, 0);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(import_settings_outlast_a_reload_and_a_reimport),
        cmocka_unit_test(text_is_a_closed_solid_as_high_as_it_is_asked_to_be),
        cmocka_unit_test(applying_a_transform_takes_the_turn_that_all_of_a_groups_children_share),
        cmocka_unit_test(setting_an_origin_or_applying_a_transform_moves_nothing_that_is_seen),
        cmocka_unit_test(normals_are_flipped_recomputed_and_restored),
        cmocka_unit_test(tiles_have_one_size_on_every_surface_whatever_its_scale),
        cmocka_unit_test(a_flipped_mesh_stays_flipped_as_it_morphs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
