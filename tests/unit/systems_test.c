/* The systems, judged by the renderables and lights that they build. */
#include "assets/shapes/shapes.h"
#include "edit/objects.h"
#include "scene/measure.h"
#include "scene/systems.h"
#include "scene/totals.h"
#include "support/desk.h"

static const Renderable *renderable_of(const Desk *desk, const char *target)
{
    const Frame *frame = &desk->scene.frame;
    for (size_t i = 0; i < frame->renderables.count; i++)
        if (frame->renderables.items[i].geometry.index &&
            frame->renderables.items[i].id == (int32_t)desk_object(desk, target))
            return &frame->renderables.items[i];
    return NULL;
}

TEST(renderables_and_lights_follow_their_parents)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'empty','name':'Arm','position':[1,0,0],'angles':[0,90,0],'"
                   "scale':[2,2,2]}");
    desk_run(desk, "{'op':'add','shape':'cube','parent':'Arm','position':[1,0,0]}");
    desk_run(desk, "{'op':'add','shape':'spot_light','parent':'Cube','position':[0,1,0]}");

    const Frame *frame = &desk->scene.frame;
    assert_int_equal(frame->renderables.count, 1);
    assert_vec3_near(mat4_translation(renderable_of(desk, "Cube")->world_from_local),
                     VEC3(1, 0, -2), 1e-5);
    assert_int_equal(frame->lights.count, 1);
    assert_vec3_near(frame->lights.items[0].position, VEC3(1, 2, -2), 1e-5);
    assert_vec3_near(frame->lights.items[0].direction, VEC3(-1, 0, 0), 1e-5);

    desk_run(desk, "{'op':'delete','target':'Arm'}");
    assert_int_equal(frame->lights.count, 0);
    assert_int_equal(frame->free_slots.count, 1);
    desk_free(desk);
}

TEST(an_edit_changes_only_its_own_slots)
{
    Desk *desk = desk_create(2);
    for (int i = 0; i < 50; i++)
        desk_run(desk, "{'op':'add','shape':'cube'}");
    frame_forget_changes(&desk->scene.frame);
    desk_run(desk, "{'op':'set','target':'Cube 7','field':'transform.position.x','value':3}");
    assert_int_equal(desk->scene.frame.changed_slots.count, 1);
    desk_run(desk, "{'op':'set','target':'Cube 8','field':'name','value':'Box'}");
    assert_int_equal(desk->scene.frame.changed_slots.count, 1);
    desk_free(desk);
}

TEST(tags_hold_for_descendants_and_only_in_the_editor)
{
    Desk *desk = desk_create(3);
    Scene *scene = &desk->scene;
    desk_run(desk, "{'op':'add','shape':'empty'}");
    desk_run(desk, "{'op':'add','shape':'cube','parent':'Empty'}");
    desk_run(desk, "{'op':'select','target':'Empty'}");
    world_set_tag(&scene->world, desk_object(desk, "Empty"), COMPONENT_LOCKED, true);
    scene_update(scene);
    assert_int_equal(renderable_of(desk, "Cube")->flags,
                     RENDERABLE_SELECTED | RENDERABLE_UNPICKABLE);

    world_set_tag(&scene->world, desk_object(desk, "Empty"), COMPONENT_HIDDEN, true);
    scene_update(scene);
    assert_null(renderable_of(desk, "Cube"));
    Frame picture;
    scene_describe(scene, NO_ENTITY, &(Cutaway){0}, &picture);
    assert_int_equal(picture.renderables.count, 1);
    assert_int_equal(picture.renderables.items[0].flags, 0);
    frame_free(&picture);
    desk_free(desk);
}

TEST(a_shared_material_changes_every_user)
{
    Desk *desk = desk_create(4);
    desk_run(desk, "{'op':'material.create','name':'Paint'}");
    desk_run(desk, "{'op':'add','shape':'cube','material':'Paint'}");
    desk_run(desk, "{'op':'add','shape':'cone','material':'Paint'}");
    desk_run(desk, "{'op':'set','target':'Paint','field':'material.base_color','value':[1,0,0]}");
    MaterialHandle paint = renderable_of(desk, "Cube")->material;
    assert_int_equal(renderable_of(desk, "Cone")->material.index, paint.index);
    assert_near(library_material(&desk->scene.library, paint)->values.base_color.y, 0, 0);

    desk_run(desk, "{'op':'material.make_unique','target':'Cone'}");
    desk_run(desk, "{'op':'set','target':'Cone','field':'material.base_color.g','value':1}");
    assert_string_equal(desk_field(desk, "Paint", "material.base_color"), "[1,0,0,1]");
    assert_string_equal(desk_field(desk, "Paint 2", "material.base_color"), "[1,1,0,1]");
    desk_free(desk);
}

TEST(a_missing_mesh_draws_a_placeholder_and_counts_nothing)
{
    Desk *desk = desk_create(5);
    desk_run(desk, "{'op':'add','shape':'sphere'}");
    desk_run(desk, "{'op':'set','field':'mesh.asset','value':'00000000deadbeef'}");
    assert_int_equal(
        library_material(&desk->scene.library, renderable_of(desk, "Sphere")->material)->id,
        PLACEHOLDER_MATERIAL_ID);
    assert_int_equal(totals_of_objects(&desk->scene, NO_ENTITY).triangle_count, 0);
    desk_free(desk);
}

TEST(totals_are_exact_under_rotation_and_uneven_scale)
{
    Desk *desk = desk_create(6);
    desk_run(desk, "{'op':'add','shape':'cube','scale':[1,2,3]}");
    desk_run(desk,
             "{'op':'add','shape':'cube','position':[5,0,0],'angles':[0,45,0],'scale':[-2,-2,-2]}");
    Totals totals = totals_of_objects(&desk->scene, NO_ENTITY);
    assert_int_equal(totals.triangle_count, 24);
    assert_near(totals.surface_area, 22 + 24, 1e-4);
    assert_vec3_near(totals.bounds.max, VEC3(5 + GLM_SQRT2f, 1, 1.5F), 1e-5);
    desk_free(desk);
}

/* By the divergence theorem, a closed mesh that winds outwards has a positive volume. */
TEST(shapes_are_a_metre_wide_and_face_outwards)
{
    const double pi = GLM_PI;
    const double volumes[BUILT_IN_SHAPE_COUNT] = {
        1, pi / 6, 0, pi / 4, pi / 12, 2 * pi * pi * 0.375 / 64, pi / 6 + pi / 4, 0};
    Arena arena = {0};
    for (ShapeKind shape = 0; shape < BUILT_IN_SHAPE_COUNT; shape++) {
        Geometry g = shape_built_in(shape, &arena);
        double volume = 0;
        for (const uint32_t *i = g.indices; i < g.indices + g.index_count; i += 3) {
            Vec3 a = g.positions[i[0]];
            Vec3 normal = glms_vec3_cross(glms_vec3_sub(g.positions[i[1]], a),
                                          glms_vec3_sub(g.positions[i[2]], a));
            assert_true(glms_vec3_dot(normal, g.normals[i[0]]) > 0);
            volume += glms_vec3_dot(a, normal) / 6;
        }
        assert_near(box_size(g.bounds).x, 1, 1e-6);
        if (shape != SHAPE_BACKDROP) /* which is open */
            assert_near(volume, volumes[shape], 0.02 * volumes[shape]);
    }
    arena_free(&arena);
}

TEST(a_chain_10000_deep_moves_copies_and_goes)
{
    Desk *desk = desk_create(7);
    history_begin(&desk->history, "Chain");
    Placement placement = placement_last(&desk->scene, NO_ENTITY);
    for (int i = 0; i < 10000; i++) {
        Entity link = objects_create(
            &desk->history,
            pool_add_string(&desk->scene.pool, i ? (i < 9999 ? "Link" : "End") : "Top"),
            &placement);
        objects_set_pose(&desk->history, link, (Pose){VEC3(0, 1, 0), QUAT_IDENTITY, VEC3(1, 1, 1)});
        placement.next.id = world_id(&desk->scene.world, link);
    }
    assert_true(history_commit(&desk->history, &desk->error));
    desk_run(desk, "{'op':'set','target':'Top','field':'transform.position.x','value':3}");
    assert_vec3_near(desk_world_position(desk, "End"), VEC3(3, 10000, 0), 0);

    desk_run(desk, "{'op':'duplicate','target':'Top'}");
    desk_run(desk, "{'op':'delete','target':'Top'}");
    Desk *reopened = desk_reopen(desk);
    assert_vec3_near(desk_world_position(reopened, "End"), VEC3(3, 10000, 0), 0);
    desk_free(reopened);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renderables_and_lights_follow_their_parents),
        cmocka_unit_test(an_edit_changes_only_its_own_slots),
        cmocka_unit_test(tags_hold_for_descendants_and_only_in_the_editor),
        cmocka_unit_test(a_shared_material_changes_every_user),
        cmocka_unit_test(a_missing_mesh_draws_a_placeholder_and_counts_nothing),
        cmocka_unit_test(totals_are_exact_under_rotation_and_uneven_scale),
        cmocka_unit_test(shapes_are_a_metre_wide_and_face_outwards),
        cmocka_unit_test(a_chain_10000_deep_moves_copies_and_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
