/* A model's clips on its instances, and how they meet the other features. */
#include "support/models.h"
#include "support/puppet.h"

#define PLAY(clip) SET("puppet", "animation.clip", "'" clip "'")

static float hop_height(FakeHost *host, double seconds)
{
    fake_host_run(host, "{'op':'time','seconds':%g}", seconds);
    return shown_bounds(host, "puppet").min.y;
}

/* The hop is a parabola. */
static double hop(double seconds)
{
    return seconds * (2 - seconds);
}

TEST(a_model_stands_still_until_a_clip_is_chosen_and_playing_is_no_edit)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    assert_near(hop_height(&host, 1), 0, 0);
    fake_host_run(&host, PLAY("Hop"));
    fake_host_run(&host, "{'op':'save'}");
    const char *documents = fake_host_documents(&host);
    uint64_t saved = history_state(&host.app->history);

    fake_host_run(&host, TIME(0));
    fake_host_run(&host, "{'op':'play'}");
    for (int frame = 0; frame <= 5; frame++)
        app_update(host.app, 100 + frame / 10.0);
    assert_near(shown_bounds(&host, "puppet").min.y, hop(0.5), 1e-5);
    assert_int_equal(history_state(&host.app->history), saved);
    assert_string_equal(fake_host_documents(&host), documents);
    assert_null(fake_host_read(&host, JOURNAL));
    assert_host_refuses(&host, "it has \"Bend\", \"Hop\"", PLAY("Fly"));
    fake_host_free(&host);
}

TEST(speed_start_and_looping_retime_a_clip)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, PLAY("Hop"));
    assert_near(hop_height(&host, 2.5), hop(0.5), 1e-5);
    fake_host_run(&host, SET("puppet", "animation.speed", "0.5"));
    assert_near(hop_height(&host, 0.5), hop(0.25), 1e-5);
    fake_host_run(&host, SET("puppet", "animation.start", "1"));
    assert_near(hop_height(&host, 2), hop(0.5), 1e-5);
    fake_host_run(&host, SET("puppet", "animation.loop", "false"));
    assert_near(hop_height(&host, 0.5), 0, 1e-5);
    assert_near(hop_height(&host, 6), 0, 1e-5);
    fake_host_free(&host);
}

TEST(keys_of_the_clip_fade_from_one_to_the_next)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, SET("puppet", "animation.fade", "1"));
    fake_host_run(&host, KEY("puppet", "animation.clip", 0, "'Hop'"));
    fake_host_run(&host, KEY("puppet", "animation.clip", 0.5, "'Puff'"));
    assert_near(hop_height(&host, 0.5), hop(0.5), 1e-5);
    assert_near(hop_height(&host, 1), hop(1) / 2, 1e-5);
    assert_near(shown_bounds(&host, "puppet").max.x, 0.25 + 0.75 * 0.25 / 2, 1e-5);
    assert_near(hop_height(&host, 1.5), 0, 1e-5);
    assert_host_gives(&host, "'Puff'", GET("puppet", "animation.clip"));
    fake_host_free(&host);
}

TEST(joints_and_weights_are_posed_by_hand_and_come_back_after_a_reload)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, SET("Body", "mesh.weights.Tall", "1"));
    fake_host_run(&host, SET("Knee", "transform.angles", "[0,0,-90]"));
    for (Way way = BY_RELOADING; way <= BY_A_DRAFT; way++) {
        catch_up(&host, way);
        assert_vec3_near(shown_bounds(&host, "Body").max, VEC3(2, 1.25F, 0.25F), 1e-5);
    }
    fake_host_run(&host, "{'op':'undo','steps':2}");
    assert_vec3_near(shown_bounds(&host, "Body").max, VEC3(0.25F, 2, 0.25F), 1e-5);
    assert_host_refuses(&host, "Thin", SET("Body", "mesh.weights.Thin", "1"));
    fake_host_free(&host);
}

TEST(a_clip_drives_a_material_without_changing_its_file)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, PLAY("Blush"));
    fake_host_run(&host, TIME(0.5));
    assert_host_gives(&host, "[0.5,0,0.5,1]", GET("Skin", "material.base_color"));
    fake_host_run(&host, "{'op':'undo'}");
    assert_host_gives(&host, "[0,0,1,1]", GET("Skin", "material.base_color"));
    fake_host_free(&host);
}

TEST(it_goes_on_playing_through_copies_prefabs_unpacking_and_a_new_version)
{
    static const char *const commands[] = {
        "{'op':'group','target':'puppet','name':'Troupe'}",
        "{'op':'prefab.create','target':'Troupe'}",
        "{'op':'duplicate','target':'Troupe'}",
        "{'op':'delete','target':'Troupe'}",
        "{'op':'import.dropped','source':1,'files':['puppet.gltf'],'replace':'puppet'}",
        "{'op':'prefab.unpack','target':'Troupe 2','completely':true}",
        "{'op':'duplicate','target':'Troupe 2'}",
        "{'op':'delete','target':'Troupe 2'}",
    };
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, PLAY("Bend"));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        add_fixture(&host.dropped, "puppet.gltf", FEATURES "puppet.gltf");
        fake_host_run(&host, "%s", commands[i]);
        save_and_reopen(&host);
        fake_host_run(&host, TIME(0.9999));
        const Json *bounds = json_get(fake_host_run(&host, "{'op':'info'}"), "bounds");
        if (fabs(json_at(json_get(bounds, "max"), 1)->number - 1.25) > 1e-3)
            fail_msg("it does not bend after %s", commands[i]);
    }
    fake_host_free(&host);
}

TEST(a_deleted_joint_leaves_its_vertices_at_rest)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, PLAY("Bend"));
    fake_host_run(&host, "{'op':'prefab.unpack','target':'puppet'}");
    fake_host_run(&host, "{'op':'delete','target':'Knee'}");
    fake_host_run(&host, TIME(0.5));
    assert_vec3_near(shown_bounds(&host, "Body").max, VEC3(0.25F, 2, 0.25F), 1e-5);
    fake_host_free(&host);
}

static void assert_stays_shown(FakeHost *host, const char *target, const char *command)
{
    Box before = shown_bounds(host, target);
    fake_host_run(host, "%s", command);
    assert_vec3_near(shown_bounds(host, target).min, before.min, 1e-4);
    assert_vec3_near(shown_bounds(host, target).max, before.max, 1e-4);
}

TEST(what_keys_or_clips_move_stays_in_place_under_a_new_parent)
{
    FakeHost host = {0};
    start_with_puppet(&host);
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Slab','scale':[2,0.1,1]}");
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Cone','position':[1,1,0]}");
    fake_host_run(&host, KEY("Cone", "transform.angles", 0, "[0,0,0]"));
    fake_host_run(&host, KEY("Cone", "transform.angles", 1, "[0,0,90]"));
    fake_host_run(&host, PLAY("Bend"));
    fake_host_run(&host, "{'op':'prefab.unpack','target':'puppet'}");
    fake_host_run(&host, TIME(0.5));
    assert_stays_shown(&host, "Cone", "{'op':'parent','target':'Cone','parent':'Slab'}");
    assert_stays_shown(&host, "Hat", "{'op':'parent','target':'Knee','parent':'Slab'}");
    fake_host_run(&host, "{'op':'undo'}");
    assert_stays_shown(&host, "Hat", "{'op':'ungroup','target':'puppet'}");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_stands_still_until_a_clip_is_chosen_and_playing_is_no_edit),
        cmocka_unit_test(speed_start_and_looping_retime_a_clip),
        cmocka_unit_test(keys_of_the_clip_fade_from_one_to_the_next),
        cmocka_unit_test(joints_and_weights_are_posed_by_hand_and_come_back_after_a_reload),
        cmocka_unit_test(a_clip_drives_a_material_without_changing_its_file),
        cmocka_unit_test(it_goes_on_playing_through_copies_prefabs_unpacking_and_a_new_version),
        cmocka_unit_test(a_deleted_joint_leaves_its_vertices_at_rest),
        cmocka_unit_test(what_keys_or_clips_move_stays_in_place_under_a_new_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
