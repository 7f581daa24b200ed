/* What is loaded, how much of it, and for how long. */
#include "support/textured_lamp.h"
#include "workspace/texture_budget.h"

static Asset *find_model(FakeHost *host)
{
    const Catalog *catalog = &host->app->workspace.catalog;
    for (size_t i = 0; i < catalog->assets.count; i++)
        if (catalog->assets.items[i]->kind == ASSET_MODEL)
            return catalog->assets.items[i];
    fail();
    return NULL;
}

static double triangles(FakeHost *host)
{
    return json_get(fake_host_run(host, "{'op':'info'}"), "triangles")->number;
}

TEST(a_model_that_only_lends_its_meshes_has_no_prefab_until_one_is_placed)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'prefab.unpack'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_start(&host, "b", "Room.ffscene");
    assert_true(find_model(&host)->is_loaded);
    assert_false(world_find(&host.app->scene.world, find_model(&host)->id));
    assert_near(triangles(&host), 1, 0);

    fake_host_run(&host, "{'op':'prefab.place','prefab':'lamp'}");
    assert_near(triangles(&host), 2, 0);
    fake_host_start(&host, "b", "Room.ffscene");
    assert_near(triangles(&host), 2, 0);
    fake_host_free(&host);
}

TEST(a_model_stays_loaded_for_the_next_scene_only_if_that_uses_it)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    host.stalled_kinds = 1 << REQUEST_IMPORT;
    fake_host_run(&host, "{'op':'open','file':'Room.ffscene'}");
    assert_true(lamp_is_textured(&host));
    assert_near(triangles(&host), 1, 0);

    host.stalled_kinds = 0;
    fake_host_run(&host, "{'op':'set','target':'Silk','field':'material.roughness','value':0.125}");
    fake_host_run(&host, "{'op':'open','file':'Room.ffscene','discard':true}");
    assert_true(
        fake_host_run(&host, "{'op':'get','target':'Silk','field':'material.roughness'}")->number !=
        0.125);

    fake_host_run(&host, "{'op':'new'}");
    assert_false(find_model(&host)->is_loaded);
    fake_host_free(&host);
}

TEST(the_largest_pictures_are_halved_until_all_fit_the_budget)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    Workspace *workspace = &host.app->workspace;
    Library *library = &host.app->scene.library;
    workspace->texture_budget = 4 << 20;
    const uint32_t sides[] = {64, 512, 512, 1024}, halved[] = {64, 512, 512, 512};
    for (uint32_t i = 0; i < COUNT_OF(sides); i++) {
        EncodedImage encoded = {.format = IMAGE_PNG, .width = sides[i], .height = sides[i]};
        library_set_image(library, 1000 + i, "picture", encoded);
        Pixels pixels = pixels_create(encoded);
        ((uint8_t *)pixels.data)[0] = 200;
        texture_budget_admit(workspace, 1000 + i, pixels);
    }
    for (uint32_t i = 0; i < COUNT_OF(sides); i++) {
        const ImageAsset *image = library_image(library, library_image_handle(library, 1000 + i));
        assert_int_equal(image->pixels.width, halved[i]);
        assert_int_equal(*(uint8_t *)image->pixels.data, halved[i] == sides[i] ? 200 : 50);
    }
    fake_host_run(&host, "{'op':'refresh'}");
    assert_noticed(&host, "at up to 512 pixels a side");
    fake_host_free(&host);
}

TEST(halving_drops_the_first_level_of_blocks)
{
    uint8_t data[4 * 8 * 8 + 64 + 3 * 16] = {[320] = 7, [367] = 9};
    Pixels half = pixels_halve((Pixels){data, PIXELS_RGBA8, 8, 8, BLOCKS_BC7});
    assert_int_equal(half.blocks, BLOCKS_BC7);
    assert_memory_equal((uint8_t *)half.data + 64, data + sizeof data - 48, 48);
    Pixels quarter = pixels_halve(half);
    assert_int_equal(quarter.blocks, BLOCKS_NONE);
    memory_free(half.data);
    memory_free(quarter.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_that_only_lends_its_meshes_has_no_prefab_until_one_is_placed),
        cmocka_unit_test(a_model_stays_loaded_for_the_next_scene_only_if_that_uses_it),
        cmocka_unit_test(the_largest_pictures_are_halved_until_all_fit_the_budget),
        cmocka_unit_test(halving_drops_the_first_level_of_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
