/* The user's own keys and clips. */
#include "support/puppet.h"

#define POSITION "transform.position"

/* "Saved" goes from x = 0 to x = 4 in two seconds. */
static void start_with_mover(FakeHost *host)
{
    start_with_saved_cube(host);
    fake_host_run(host, KEY("Saved", POSITION, 0, "[0,0,0]"));
    fake_host_run(host, KEY("Saved", POSITION, 2, "[4,0,0]"));
}

static Vec3 center_at(FakeHost *host, const char *target, double seconds)
{
    fake_host_run(host, "{'op':'time','seconds':%g}", seconds);
    return box_center(shown_bounds(host, target));
}

static size_t key_count(FakeHost *host)
{
    return json_length(fake_host_run(host, "{'op':'keys'}"));
}

static const char *key_id(FakeHost *host, size_t index)
{
    return json_get(json_at(fake_host_run(host, "{'op':'keys'}"), index), "id")->string;
}

TEST(each_easing_has_its_own_way_to_the_next_key)
{
    static const struct {
        const char *easing;
        double low, high;
    } quarter_way[] = {{"linear", 1, 1},
                       {"step", 0, 0},
                       {"ease_in", 0.1, 0.5},
                       {"ease_out", 1.1, 2},
                       {"ease", 0.625, 0.625}};
    FakeHost host = {0};
    start_with_mover(&host);
    for (size_t i = 0; i < COUNT_OF(quarter_way); i++) {
        fake_host_run(&host, "{'op':'key.ease','keys':['%s'],'easing':'%s'}", key_id(&host, 0),
                      quarter_way[i].easing);
        float x = center_at(&host, "Saved", 0.5).x;
        assert_near(x, CLAMP(x, quarter_way[i].low, quarter_way[i].high), 1e-5);
        assert_near(center_at(&host, "Saved", 2).x, 4, 1e-6);
    }
    fake_host_free(&host);
}

TEST(an_edit_of_a_keyed_field_is_a_key_and_with_auto_key_any_is)
{
    FakeHost host = {0};
    start_with_mover(&host);
    fake_host_run(&host, TIME(1));
    fake_host_run(&host, "{'op':'move','target':'Saved','by':[0,1,0]}");
    assert_int_equal(key_count(&host), 3);
    assert_vec3_near(center_at(&host, "Saved", 0.5), VEC3(1, 0.5F, 0), 1e-6);
    fake_host_run(&host, SET("Saved", "transform.scale", "[2,2,2]"));
    assert_int_equal(key_count(&host), 3);

    fake_host_run(&host, "{'op':'auto_key','on':true}");
    fake_host_run(&host, TIME(2));
    fake_host_run(&host, SET("Saved", "transform.scale", "[4,4,4]"));
    fake_host_run(&host, TIME(1));
    assert_host_gives(&host, "[3,3,3]", GET("Saved", "transform.scale"));
    fake_host_run(&host, "{'op':'undo'}");
    assert_int_equal(key_count(&host), 3);
    fake_host_free(&host);
}

TEST(keys_are_moved_copied_and_deleted_in_one_step_each)
{
    FakeHost host = {0};
    start_with_mover(&host);
    const char *before = fake_host_documents(&host);
    fake_host_run(&host, "{'op':'key.move','keys':['%s','%s'],'by':2}", key_id(&host, 0),
                  key_id(&host, 1));
    assert_near(center_at(&host, "Saved", 3).x, 2, 1e-6);
    fake_host_run(&host, "{'op':'key.move','keys':['%s'],'to':6,'copy':true}", key_id(&host, 0));
    assert_near(center_at(&host, "Saved", 5.5).x, 1, 1e-6);
    assert_host_refuses(&host, "time must be from 0", "{'op':'key.move','keys':['%s'],'by':-3}",
                        key_id(&host, 0));
    fake_host_run(&host, "{'op':'key.delete','keys':['%s']}", key_id(&host, 1));
    assert_int_equal(key_count(&host), 2);
    fake_host_run(&host, "{'op':'undo','steps':3}");
    assert_string_equal(fake_host_documents(&host), before);
    fake_host_free(&host);
}

TEST(a_field_that_cannot_have_keys_or_a_wrong_value_is_refused)
{
    FakeHost host = {0};
    start_with_mover(&host);
    assert_host_refuses(&host, "name", KEY("Saved", "name", 1, "'Other'"));
    assert_host_refuses(&host, "has no light", KEY("Saved", "light.intensity", 1, "1"));
    assert_host_refuses(&host, "value", KEY("Saved", POSITION, 1, "[1,2]"));
    assert_host_refuses(&host, "time", KEY("Saved", POSITION, -1, "[1,2,3]"));
    assert_int_equal(key_count(&host), 2);
    fake_host_free(&host);
}

TEST(keys_go_with_their_object_when_it_is_copied_deleted_or_given_a_parent)
{
    FakeHost host = {0};
    start_with_mover(&host);
    fake_host_run(
        &host, "{'op':'add','shape':'empty','name':'Cart','position':[1,2,3],'angles':[0,90,0]}");
    fake_host_run(&host, "{'op':'parent','target':'Saved','parent':'Cart'}");
    fake_host_run(&host, "{'op':'duplicate','target':'Saved'}");
    fake_host_run(&host, "{'op':'delete','target':'Saved'}");
    assert_int_equal(key_count(&host), 2);
    assert_vec3_near(center_at(&host, "Saved 2", 1), VEC3(2, 0, 0), 1e-5);
    fake_host_free(&host);
}

TEST(a_copy_of_a_material_has_its_keys_and_a_removed_component_loses_its_own)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_host_run(&host, KEY("Oak", "material.roughness", 0, "0"));
    fake_host_run(&host, KEY("Oak", "material.roughness", 2, "1"));
    fake_host_run(&host, "{'op':'material.duplicate','material':'Oak','name':'Ash'}");
    fake_host_run(&host, TIME(0.5));
    assert_host_gives(&host, "0.25", GET("Ash", "material.roughness"));

    fake_host_run(&host, "{'op':'component.add','target':'Saved','component':'light'}");
    fake_host_run(&host, KEY("Saved", "light.intensity", 1, "5"));
    fake_host_run(&host, "{'op':'component.remove','target':'Saved','component':'light'}");
    assert_int_equal(key_count(&host), 4);
    fake_host_free(&host);
}

TEST(an_object_whose_keys_are_cleared_stays_where_it_is_shown)
{
    FakeHost host = {0};
    start_with_mover(&host);
    fake_host_run(&host, TIME(1));
    fake_host_run(&host, "{'op':'key.clear','target':'Saved'}");
    assert_int_equal(key_count(&host), 0);
    assert_vec3_near(center_at(&host, "Saved", 0), VEC3(2, 0, 0), 0);
    fake_host_free(&host);
}

TEST(clips_are_separate_and_can_be_renamed_and_deleted)
{
    FakeHost host = {0};
    start_with_mover(&host);
    fake_host_run(&host, "{'op':'clip.choose','name':'Up'}");
    fake_host_run(&host, KEY("Saved", POSITION, 1, "[0,5,0]"));
    assert_vec3_near(center_at(&host, "Saved", 1), VEC3(0, 5, 0), 0);
    assert_host_refuses(&host, "already", "{'op':'clip.rename','name':'Main'}");
    fake_host_run(&host, "{'op':'clip.rename','name':'Rise'}");
    save_and_reopen(&host);
    assert_string_equal(
        json_text(&host.arena, json_get(fake_host_run(&host, "{'op':'info'}"), "clips")),
        "[{'name':'Main','duration':2},{'name':'Rise','duration':1}]");
    fake_host_run(&host, "{'op':'clip.delete'}");
    assert_vec3_near(center_at(&host, "Saved", 1), VEC3(2, 0, 0), 0);
    fake_host_free(&host);
}

TEST(a_prefab_takes_its_parts_keys_and_each_instance_plays_them)
{
    FakeHost host = {0};
    start_with_mover(&host);
    fake_host_run(&host, "{'op':'group','target':'Saved','name':'Lift'}");
    fake_host_run(&host, "{'op':'prefab.create','target':'Lift'}");
    assert_vec3_near(center_at(&host, "Lift", 1), VEC3(2, 0, 0), 1e-6);
    fake_host_run(&host, "{'op':'prefab.place','prefab':'Lift','position':[0,-0.5,7]}");
    fake_host_run(&host, SET("Lift 2", "animation.speed", "0.5"));
    save_and_reopen(&host);
    assert_vec3_near(center_at(&host, "Lift 2", 1), VEC3(1, 0, 7), 1e-6);
    fake_host_free(&host);
}

TEST(two_writers_keys_merge_and_only_the_same_key_is_a_conflict)
{
    for (Way way = BY_REFRESHING; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_mover(&host);
        fake_host_run(&host, "{'op':'save'}");
        fake_host_run(&host, KEY("Saved", POSITION, 3, "[4,3,0]"));
        ELSEWHERE(&host, KEY("Saved", POSITION, 1, "[0,1,0]"));
        catch_up(&host, way);
        assert_int_equal(key_count(&host), 4);
        assert_string_equal(conflicts(&host), "");

        fake_host_run(&host, KEY("Saved", POSITION, 5, "[5,5,5]"));
        ELSEWHERE(&host, KEY("Saved", POSITION, 5, "[6,6,6]"));
        fake_host_run(&host, "{'op':'refresh'}");
        assert_contains(conflicts(&host), "Saved");
        fake_host_free(&host);
    }
}

TEST(cleared_morph_weights_stay_as_they_are_shown)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, KEY("Body", "mesh.weights.Tall", 0, "1"));
    fake_host_run(&host, "{'op':'key.clear','target':'Body'}");
    assert_int_equal(key_count(&host), 0);
    assert_near(shown_bounds(&host, "Body").max.y, 3, 1e-5);
    fake_host_free(&host);
}

TEST(what_has_keys_for_its_pose_is_not_given_another_origin_or_scale)
{
    FakeHost host = {0};
    start_with_mover(&host);
    fake_host_run(&host, TIME(1));
    assert_host_refuses(&host, "has keys", "{'op':'transform.apply','target':'Saved'}");
    assert_host_refuses(&host, "has keys", "{'op':'origin','target':'Saved'}");
    assert_vec3_near(center_at(&host, "Saved", 1), VEC3(2, 0, 0), 0);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_easing_has_its_own_way_to_the_next_key),
        cmocka_unit_test(an_edit_of_a_keyed_field_is_a_key_and_with_auto_key_any_is),
        cmocka_unit_test(keys_are_moved_copied_and_deleted_in_one_step_each),
        cmocka_unit_test(a_field_that_cannot_have_keys_or_a_wrong_value_is_refused),
        cmocka_unit_test(keys_go_with_their_object_when_it_is_copied_deleted_or_given_a_parent),
        cmocka_unit_test(a_copy_of_a_material_has_its_keys_and_a_removed_component_loses_its_own),
        cmocka_unit_test(an_object_whose_keys_are_cleared_stays_where_it_is_shown),
        cmocka_unit_test(clips_are_separate_and_can_be_renamed_and_deleted),
        cmocka_unit_test(a_prefab_takes_its_parts_keys_and_each_instance_plays_them),
        cmocka_unit_test(two_writers_keys_merge_and_only_the_same_key_is_a_conflict),
        cmocka_unit_test(cleared_morph_weights_stay_as_they_are_shown),
        cmocka_unit_test(what_has_keys_for_its_pose_is_not_given_another_origin_or_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
