/* Files that are chosen together: each arrives, supplies a model, or is refused by name. */
#include "support/textured_lamp.h"

#define LAMP "mtllib lamp.mtl\no Shade\nusemtl Silk\n" TRIANGLE

typedef struct {
    const char *name, *text;
} Chosen;

static const Json *choose_files(FakeHost *host, const char *more, const Chosen *files)
{
    const char *names = "";
    file_list_free(&host->dropped);
    host->notices.size = 0;
    for (; files->name; files++) {
        fake_files_put(&host->dropped, files->name, files->text);
        names = arena_format(&host->arena, "%s%s'%s'", names, *names ? "," : "", files->name);
    }
    return fake_host_try(host, "{'op':'import.dropped','source':1,'files':[%s]%s}", names, more);
}

#define CHOOSE(host, more, ...) choose_files(host, more, (const Chosen[]){__VA_ARGS__, {0}})

TEST(each_file_of_a_mixed_choice_arrives_or_is_refused_by_name)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_non_null(CHOOSE(&host, "", {"tile.obj", TRIANGLE}, {"sky.hdr", PICTURE},
                           {"notes.txt", "Hello"}, {"broken.gltf", "{"}, {"scan.psd", "8BPS"},
                           {"stray.mtl", "newmtl A\n"}, {"cut.hdr", "#?RADIANCE\n"}));
    assert_string_equal(stored_names(&host), "models/tile/tile.obj models/tile/tile.obj.ffasset "
                                             "textures/sky.hdr textures/sky.hdr.ffasset");
    assert_noticed(&host, "notes.txt: Firefly imports");
    assert_noticed(&host, "broken.gltf");
    assert_noticed(&host, "scan.psd: Firefly does not read the");
    assert_noticed(&host, "stray.mtl: no model that is imported uses it");
    assert_noticed(&host, "cut.hdr");
    fake_host_free(&host);
}

TEST(the_licence_in_a_models_folder_is_named_and_is_no_error)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_non_null(CHOOSE(&host, "", {"kit/tile.obj", TRIANGLE}, {"kit/LICENSE.html", "Free"}));
    assert_noticed(&host, "Not imported: LICENSE.html");
    assert_null(strstr(buffer_string(&host.notices), "Firefly imports"));
    fake_host_free(&host);
}

TEST(a_chair_in_centimetres_is_measured_without_its_stray_nodes)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    CHOOSE(&host, "", {"chair.obj", "v 0 0 0\nv 60 0 0\nv 0 86 0\nf 1 2 3\n"});
    assert_noticed(&host, "chair is 86 m across");
    CHOOSE(
        &host, "",
        {"far.gltf",
         "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],\"nodes\":[{\"mesh\":0,"
         "\"scale\":[180,180,180]},{\"translation\":[7000,0,0]}],\"meshes\":[{\"primitives\":[{"
         "\"attributes\":{\"POSITION\":0}}]}],\"accessors\":[{\"bufferView\":0,\"count\":3,"
         "\"componentType\":5126,\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,"
         "\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":\"data:;base64,"
         "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}"});
    assert_noticed(&host, "far is 180 m across");
    fake_host_free(&host);
}

TEST(a_texture_slot_takes_no_model)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_null(CHOOSE(&host, ",'place':false,'pictures':true", {"tile.obj", TRIANGLE}));
    assert_contains(host.error.message, "tile.obj: only a picture can go here");
    assert_string_equal(stored_names(&host), "");
    fake_host_free(&host);
}

TEST(a_picture_that_is_cut_short_is_refused_and_not_kept)
{
    static const char *const names[] = {"disc.png", "disc.jpg", "disc.webp",
                                        "disc.hdr", "disc.tga", "disc.bmp"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        FakeHost host = {0};
        fake_host_start(&host, "a", "new");
        Buffer file =
            test_read_file(arena_format(&host.arena, "tests/fixtures/images/%s", names[i]));
        file_list_add(&host.dropped, names[i], (Bytes){file.data, file.size * 3 / 4});
        assert_host_refuses(&host, names[i], "{'op':'import.dropped','source':1,'files':['%s']}",
                            names[i]);
        assert_string_equal(stored_names(&host), "");
        buffer_free(&file);
        fake_host_free(&host);
    }
}

TEST(a_model_never_takes_the_texture_of_another)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    CHOOSE(&host, "", {"rug.obj", "mtllib rug.mtl\nusemtl Wool\n" TRIANGLE},
           {"rug.mtl", "newmtl Wool\nmap_Kd weave.hdr\n"}, {"weave.hdr", PICTURE});
    CHOOSE(&host, "", {"lamp.obj", LAMP}, {"lamp.mtl", "newmtl Silk\nmap_Kd weave.hdr\n"});
    fake_host_start(&host, "a", "");
    assert_false(lamp_is_textured(&host));
    assert_noticed(&host, "weave.hdr");
    fake_host_free(&host);
}

TEST(a_model_that_is_chosen_again_with_its_textures_only_gets_those)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    CHOOSE(&host, "", {"lamp.obj", LAMP});
    CHOOSE(&host, "", {"lamp.obj", LAMP}, {"lamp.mtl", "newmtl Silk\nmap_Kd weave.hdr\n"},
           {"weave.hdr", PICTURE});
    assert_true(lamp_is_textured(&host));
    assert_string_equal(fake_host_names(&host), "lamp,Shade");
    assert_null(strstr(stored_names(&host), "lamp 2"));
    fake_host_free(&host);
}

TEST(a_supplied_file_that_is_not_read_gives_the_real_cause_and_another_format_will_do)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    CHOOSE(&host, "", {"lamp.obj", LAMP}, {"lamp.mtl", "newmtl Silk\nmap_Kd weave.psd\n"});
    CHOOSE(&host, "", {"weave.psd", "8BPS"});
    assert_noticed(&host, "does not read");
    assert_null(strstr(json_text(&host.arena, fake_host_run(&host, "{'op':'assets'}")), "weave"));
    Buffer png = test_read_file("tests/fixtures/images/disc.png");
    file_list_take(&host.dropped, "weave.png", &png);
    fake_host_run(&host, "{'op':'import.dropped','source':1,'files':['weave.png']}");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_of_a_mixed_choice_arrives_or_is_refused_by_name),
        cmocka_unit_test(the_licence_in_a_models_folder_is_named_and_is_no_error),
        cmocka_unit_test(a_chair_in_centimetres_is_measured_without_its_stray_nodes),
        cmocka_unit_test(a_texture_slot_takes_no_model),
        cmocka_unit_test(a_picture_that_is_cut_short_is_refused_and_not_kept),
        cmocka_unit_test(a_model_never_takes_the_texture_of_another),
        cmocka_unit_test(a_model_that_is_chosen_again_with_its_textures_only_gets_those),
        cmocka_unit_test(
            a_supplied_file_that_is_not_read_gives_the_real_cause_and_another_format_will_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
