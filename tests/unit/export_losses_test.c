/* What an export of a scene cannot hold either comes back on import, or is named in a warning. */
#include "support/desk.h"
#include "support/models.h"

#include "edit/edit.h"
#include "native/codecs/codecs.h"
#include "scene/model/model_extract.h"

static Model extract(Desk *desk, const char *target, Warnings *warnings)
{
    Entity root = desk_object(desk, target);
    return model_extract(&desk->scene, &(EntityArray){&root, 1}, true, &desk->arena, warnings);
}

TEST(a_lamp_inside_its_globe_and_a_lens_come_back_whole)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'point_light','name':'Glow'}");
    desk_run(desk, "{'op':'set','field':'light','value':{'radius':0.17,'casts_shadows':false,"
                   "'angular_radius':3}}");
    desk_run(desk, "{'op':'component.add','component':'camera'}");
    desk_run(desk, "{'op':'set','field':'camera','value':{'aperture':0.025,'focus_distance':4}}");
    Model model = extract(desk, "Glow", &(Warnings){0});
    ExportedFiles exported;
    assert_true(export_model(&model, "a.glb", &native_codecs, &exported, &desk->error));
    assert_warns(&exported.warnings, "shadow switch, so only Firefly will read them");

    ImportedModel again = import_listed(&exported.files, "a.glb");
    assert_int_equal(fields_differing(&light_fields, again.model.lights, model.lights), 0);
    assert_near(again.model.lenses->aperture_radius, 0.025F, 0);
    assert_near(again.model.lenses->focus_distance, 4, 0);
    imported_model_free(&again);
    exported_files_free(&exported);
    desk_free(desk);
}

TEST(bad_extras_are_passed_over)
{
    ImportedModel imported = import_text(
        "a.gltf", "{\"asset\":{\"version\":\"2.0\"},\"extensions\":{\"KHR_lights_punctual\":{"
                  "\"lights\":[{\"type\":\"point\",\"extras\":7},{\"type\":\"point\",\"extras\":{"
                  "\"firefly\":{\"radius\":-1,\"kind\":\"spot\",\"casts_shadows\":false}}}]}}}");
    const Light *light = &imported.model.lights[1];
    assert_warns(&imported.warnings, "radius");
    assert_true(light->radius == light_defaults.radius && light->kind == LIGHT_POINT);
    assert_false(light->casts_shadows);
    imported_model_free(&imported);
}

static void set_directly(Desk *desk, Entity entity, Component component, const void *value)
{
    history_begin(&desk->history, "Set");
    edit_set(&desk->history, entity, component, fields_all(component_types[component].fields),
             value);
    assert_true(history_commit(&desk->history, &desk->error));
    scene_update(&desk->scene);
}

TEST(the_sky_and_missing_images_are_named_by_their_files)
{
    enum { SKY_ID = 0x1234, OAK_ID };
    Desk *desk = desk_create(1);
    Scene *scene = &desk->scene;
    desk_run(desk, "{'op':'add','shape':'cube','name':'Box'}");
    Id material;
    assert_true(id_parse(bytes_of(desk_run(desk, "{'op':'material.create','assign':true}")->string),
                         &material));
    Warnings warnings = {0};
    extract(desk, "Box", &warnings);
    assert_int_equal(warnings.count, 0);

    Material oak = material_defaults;
    oak.maps[MAP_BASE_COLOR].image = OAK_ID;
    set_directly(desk, world_find(&scene->world, material), COMPONENT_MATERIAL, &oak);
    set_directly(desk, scene_settings(scene), COMPONENT_ENVIRONMENT,
                 &(Environment){SKY_IMAGE, SKY_ID});
    desk_run(desk, "{'op':'set','field':'render.samples','value':7}");
    library_set_missing_name(&scene->library, OAK_ID, "oak.png");
    library_set_missing_name(&scene->library, SKY_ID, "dusk.hdr");
    extract(desk, "Box", &warnings);
    assert_warns(&warnings, "the missing image oak.png");
    assert_warns(&warnings, "the sky (dusk.hdr)");
    assert_warns(&warnings, "render settings");
    warnings_free(&warnings);

    /* Nobody expects the sky to come with one object of several. */
    desk_run(desk, "{'op':'add','shape':'cone','name':'Cone'}");
    extract(desk, "Cone", &warnings);
    assert_int_equal(warnings.count, 0);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamp_inside_its_globe_and_a_lens_come_back_whole),
        cmocka_unit_test(bad_extras_are_passed_over),
        cmocka_unit_test(the_sky_and_missing_images_are_named_by_their_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
