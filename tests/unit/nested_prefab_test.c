/* Prefabs inside prefabs, and variants, whose root is an instance. */
#include "scene/file/document_write.h"
#include "support/two_chairs.h"

TEST(a_nested_override_applies_at_either_level)
{
    Desk *desk = two_chairs();
    Id leg = desk_id(desk, "Seat/Leg");
    desk_run(desk, "{'op':'group','target':'Seat','name':'Desk'}");
    desk_run(desk, "{'op':'prefab.create','target':'Desk','name':'Office'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Office','name':'Other'}");
    assert_int_equal(desk_id(desk, "Desk/Seat/Leg"), leg);

    desk_set(desk, "Desk/Seat/Leg", "transform.scale.y", "2");
    desk_run(desk, "{'op':'prefab.apply','target':'Desk'}");
    assert_string_equal(desk_field(desk, "Other/Seat/Leg", "transform.scale.y"), "2");
    assert_string_equal(desk_field(desk, "Guest/Leg", "transform.scale.y"), "1");

    desk_set(desk, "Desk/Seat/Leg", "transform.scale.y", "3");
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Desk/Seat/Leg'}");
    Id cone = desk_id(desk, "Cone");
    desk_run(desk, "{'op':'prefab.apply','target':'Desk/Seat','prefab':'Chair'}");
    assert_string_equal(desk_field(desk, "Other/Seat/Leg", "transform.scale.y"), "3");
    assert_string_equal(desk_field(desk, "Guest/Leg", "transform.scale.y"), "3");
    assert_int_equal(desk_id(desk, "Desk/Seat/Leg/Cone"), cone);
    assert_int_not_equal(desk_id(desk, "Guest/Leg/Cone"), cone);

    desk_run(desk, "{'op':'prefab.unpack','target':'Desk'}");
    assert_true(is_instance_root(&desk->scene.world, desk_object(desk, "Desk/Seat")));
    desk_run(desk, "{'op':'prefab.unpack','target':'Other','completely':true}");
    assert_false(is_inheriting(&desk->scene.world, desk_object(desk, "Other/Seat/Leg")));
    assert_int_equal(desk_id(desk, "Desk/Seat/Leg"), leg);
    desk_free(desk);
}

TEST(a_variant_follows_its_base)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest/Leg", "transform.scale.y", "2");
    desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Stool'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Stool'}");
    desk_set(desk, "Seat/Leg", "transform.position.y", "-7");
    desk_run(desk, "{'op':'prefab.apply','target':'Seat'}");
    assert_string_equal(desk_field(desk, "Stool/Leg", "transform.scale.y"), "2");
    assert_string_equal(desk_field(desk, "Stool/Leg", "transform.position.y"), "-7");
    desk_free(desk);
}

TEST(applying_to_the_base_takes_away_the_variants_own_value)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'component.add','target':'Guest/Leg','component':'light'}");
    desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Lit'}");
    desk_set(desk, "Guest/Leg", "light.intensity", "3");
    desk_run(desk, "{'op':'prefab.apply','target':'Guest','prefab':'Chair'}");
    assert_string_equal(desk_field(desk, "Seat/Leg", "light.intensity"), "3");
    assert_string_equal(desk_field(desk, "Guest/Leg", "light.intensity"), "3");
    desk_free(desk);
}

TEST(a_component_that_a_variant_adds_and_its_instance_removes_stays_removed)
{
    static const char *const ops[] = {"prefab.unpack", "prefab.apply"};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        Desk *desk = two_chairs();
        desk_run(desk, "{'op':'component.add','target':'Guest/Leg','component':'light'}");
        desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Lit'}");
        desk_run(desk, "{'op':'component.remove','target':'Guest/Leg','component':'light'}");
        desk_run(desk, "{'op':'%s','target':'Guest'}", ops[i]);
        assert_refused(desk, "has no light", "{'op':'get','target':'Guest/Leg','field':'light'}");
        desk_free(desk);
    }
}

TEST(an_unpacked_object_and_its_applied_original_never_both_appear)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Guest'}");
    desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Throne'}");
    desk_run(desk, "{'op':'prefab.unpack','target':'Guest'}");
    desk_run(desk, "{'op':'prefab.edit','prefab':'Throne'}");
    for (int attempt = 0; attempt < 2; attempt++)
        assert_refused(desk, "its own copy", "{'op':'prefab.apply','target':'Throne'}");

    /* The same with the scene closed. */
    Buffer text = {0};
    Document scene;
    document_write(&desk->scene, SCENE_DOCUMENT, (Pooled){0}, &text);
    scene_clear_document(&desk->scene, SCENE_DOCUMENT);
    desk_run(desk, "{'op':'prefab.apply','target':'Throne'}");
    desk_run(desk, "{'op':'prefab.close'}");
    assert_true(document_read(buffer_bytes(&text), DOCUMENT_SCENE, &desk->scene.pool, &scene,
                              &desk->error));
    assert_true(document_install(&desk->scene, &scene, &desk->error));
    scene_update(&desk->scene);
    buffer_free(&text);
    buffer_free(&scene.records);
    assert_true(is_member(&desk->scene.world, desk_object(desk, "Seat/Cone")));
    assert_false(is_member(&desk->scene.world, desk_object(desk, "Guest/Cone")));
    desk_run(desk, "{'op':'prefab.revert','target':'Guest'}");
    assert_true(is_member(&desk->scene.world, desk_object(desk, "Guest/Cone")));
    desk_free(desk);
}

TEST(a_cycle_is_refused_with_its_chain)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'group','target':'Seat','name':'Desk'}");
    desk_run(desk, "{'op':'prefab.create','target':'Desk','name':'Office'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Office','parent':'Guest'}");
    size_t count = world_count(&desk->scene.world);
    assert_refused(desk, "\"Office\" contains \"Chair\"", "{'op':'prefab.apply','target':'Guest'}");
    assert_contains(desk->error.message, "\"Chair\" contains \"Office\"");
    desk_run(desk, "{'op':'prefab.edit','prefab':'Chair'}");
    assert_refused(desk, "\"Chair\" contains \"Chair\"", "{'op':'prefab.place','prefab':'Chair'}");
    assert_int_equal(world_count(&desk->scene.world), count);
    desk_free(desk);
}

/* Thirty small files, each with two of the next, describe two billion objects. */
TEST(files_that_would_expand_past_the_limit_are_not_expanded)
{
    Desk *desk = desk_create(2);
    for (Id level = 0x1000; level < 0x1000 + 30; level++) {
        for (Id part = 0; part < 3; part++) {
            Record record;
            record_init_object(&record, level + (part << 32));
            record_set_home(&record, level);
            record.values.parent.id = part ? level : 0;
            if (part && level > 0x1000)
                record_add(&record, COMPONENT_INSTANCE, &(PrefabInstance){level - 1});
            record_write(&desk->scene.world, &record);
        }
    }
    scene_update(&desk->scene);
    assert_contains(desk->scene.instances.reason.message, "the limit is 4000000");
    assert_true(world_count(&desk->scene.world) < 100);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nested_override_applies_at_either_level),
        cmocka_unit_test(a_variant_follows_its_base),
        cmocka_unit_test(applying_to_the_base_takes_away_the_variants_own_value),
        cmocka_unit_test(a_component_that_a_variant_adds_and_its_instance_removes_stays_removed),
        cmocka_unit_test(an_unpacked_object_and_its_applied_original_never_both_appear),
        cmocka_unit_test(a_cycle_is_refused_with_its_chain),
        cmocka_unit_test(files_that_would_expand_past_the_limit_are_not_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
