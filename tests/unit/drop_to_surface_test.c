/* Where `drop` sets things down: on what they would really touch, and on each other. */
#include "support/desk.h"

#include "math/box_tree.h"

static void add(Desk *desk, const char *shape, const char *name, const char *more)
{
    desk_run(desk, "{'op':'add','shape':'%s','name':'%s',%s}", shape, name, more);
}

/* A second drop must change nothing. */
static void assert_drops_to(Desk *desk, const char *name, float height)
{
    for (int i = 0; i < 2; i++) {
        desk_run(desk, "{'op':'drop','target':'%s'}", name);
        assert_near(desk_world_position(desk, name).y, height, 1e-4);
    }
}

TEST(all_of_the_example_furniture_stays_on_the_floor_or_the_rug)
{
    Desk *desk = desk_create(1);
    Buffer script = test_read_file("examples/welcome.jsonl");
    for (Bytes rest = buffer_bytes(&script); rest.size;) {
        Bytes line = bytes_take_until(&rest, '\n');
        const Json *command = json_parse(line, &desk->arena, &desk->error);
        if (commands_find(&desk->commands, json_get(command, "op")->string, NULL))
            desk_run(desk, "%.*s", BYTES_ARGUMENTS(line));
    }
    assert_drops_to(desk, "Table", 0.022F);
    assert_drops_to(desk, "Sideboard", 0.01F);
    assert_drops_to(desk, "Potted Tree", 0.01F);
    desk_run(desk, "{'op':'drop','target':'Dining Chair 2'}");
    assert_near(desk_world_position(desk, "Dining Chair 2").y, 0.02, 0.015);
    buffer_free(&script);
    desk_free(desk);
}

TEST(objects_dropped_together_stack_in_the_order_they_were_in)
{
    for (int start = 0; start < 4; start += 3) {
        Desk *desk = desk_create(1);
        add(desk, "sphere", "Ball", "'position':[0,1.1,0]");
        add(desk, "cube", "Box", "'position':[0,0,0]");
        add(desk, "cube", "Lid", "'position':[0,7,0]");
        desk_run(desk, "{'op':'select','target':['Lid','Ball','Box']}");
        desk_run(desk, "{'op':'move','by':[0,%d,0]}", start);
        for (int i = 0; i < 2; i++) {
            desk_run(desk, "{'op':'drop'}");
            assert_near(desk_world_position(desk, "Box").y, 0.5, 1e-4);
            assert_near(desk_world_position(desk, "Ball").y, 1.5, 1e-4);
            assert_near(desk_world_position(desk, "Lid").y, 2.5, 1e-4);
        }
        desk_free(desk);
    }
}

TEST(one_mesh_falls_around_what_fits_inside_it_and_stops_at_the_ground)
{
    Desk *desk = desk_create(1);
    add(desk, "cylinder", "Peg", "'position':[0,0.2,0],'scale':[0.1,0.4,0.1]");
    add(desk, "torus", "Ring", "'position':[0,3,0]");
    desk_run(desk, "{'op':'drop'}");
    assert_true(desk_world_position(desk, "Ring").y < 0.3F);
    assert_drops_to(desk, "Ring", desk_world_position(desk, "Ring").y);

    add(desk, "empty", "Table", "'position':[0,2,0]");
    add(desk, "cube", "Top", "'parent':'Table','position':[0,1,0],'scale':[3,0.1,3]");
    add(desk, "cube", "Leg", "'parent':'Table','position':[1.4,0.5,0],'scale':[0.1,1,0.1]");
    assert_drops_to(desk, "Table", 0);
    add(desk, "cube", "Crate", "'position':[-1,0.6,1],'scale':[0.5,1.2,0.5]");
    desk_run(desk, "{'op':'move','target':'Table','by':[0,0.5,0]}");
    assert_drops_to(desk, "Table", 0.25F);
    desk_free(desk);
}

TEST(a_sofa_is_not_lifted_by_what_lies_on_it)
{
    Desk *desk = desk_create(1);
    add(desk, "empty", "Sofa", "'position':[0,0,0]");
    add(desk, "cube", "Seat", "'parent':'Sofa','position':[0,0.15,0],'scale':[2,0.3,1]");
    add(desk, "cube", "Back", "'parent':'Sofa','position':[0,0.7,-0.4],'scale':[2,1.4,0.2]");
    add(desk, "sphere", "Cushion", "'position':[0,0.35,0.1],'scale':[0.4,0.2,0.4]");
    add(desk, "cube", "Tray", "'position':[1,0.35,0.2],'scale':[0.6,0.1,0.4]");
    assert_drops_to(desk, "Sofa", 0);
    desk_free(desk);
}

TEST(a_ball_touches_slopes_and_edges_and_rises_out_of_a_step)
{
    Desk *desk = desk_create(1);
    add(desk, "plane", "Slope", "'position':[10,5,0],'angles':[0,0,45],'scale':[6,1,6]");
    add(desk, "sphere", "Ball", "'position':[10,9,0]");
    desk_run(desk, "{'op':'drop'}");
    assert_near(desk_world_position(desk, "Ball").y, 5 + 0.5 * sqrt(2), 0.01);

    add(desk, "cube", "Step", "'position':[0.8,0.5,0]");
    for (int height = 1; height < 4; height += 2) {
        desk_run(desk, "{'op':'set','target':'Ball','field':'transform.position','value':[0,%d,0]}",
                 height);
        desk_run(desk, "{'op':'drop','target':'Ball'}");
        assert_near(desk_world_position(desk, "Ball").y, 1.4, 0.01); /* 0.3, 0.4, 0.5 */
    }
    desk_free(desk);
}

TEST(a_light_lands_on_a_shared_edge_and_a_cellar_is_below_the_ground)
{
    Desk *desk = desk_create(1);
    add(desk, "cube", "Desk", "'position':[0,0.5,0],'angles':[0,30,0]");
    add(desk, "point_light", "Lamp", "'position':[0,4,0]");
    assert_drops_to(desk, "Lamp", 1);
    add(desk, "plane", "Cellar", "'position':[5,-3,0],'scale':[0.2,1,0.2]");
    add(desk, "cube", "Crate", "'position':[5,2,0]");
    assert_drops_to(desk, "Crate", -2.5F);
    desk_free(desk);
}

static void mark_found(void *is_found, uint32_t item, Box *region)
{
    (void)region;
    ((bool *)is_found)[item] = true;
}

TEST(a_box_tree_finds_just_the_boxes_that_overlap)
{
    Random random = {1};
    Box boxes[70];
    for (size_t count = 0; count <= COUNT_OF(boxes); count++) {
        for (size_t i = 0; i < count; i++) {
            Vec3 corner = random_vec3(&random, -5, 5);
            boxes[i] = (Box){corner, glms_vec3_add(corner, random_vec3(&random, 0, 3))};
        }
        BoxTree tree = box_tree_make(boxes, count);
        for (uint32_t i = 0; i < count; i += 3) {
            boxes[i] = i % 2 ? BOX_EMPTY : boxes[random_below(&random, count)];
            box_tree_set(&tree, i, boxes[i]);
        }
        Box region = {random_vec3(&random, -5, 0), random_vec3(&random, 0, 5)};
        bool is_found[COUNT_OF(boxes)] = {0};
        box_tree_search(&tree, (BoxSearch){region, count % 2, mark_found, is_found});
        for (size_t i = 0; i < count; i++)
            assert_int_equal(is_found[i], boxes_overlap(boxes[i], region));
        box_tree_free(&tree);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_of_the_example_furniture_stays_on_the_floor_or_the_rug),
        cmocka_unit_test(objects_dropped_together_stack_in_the_order_they_were_in),
        cmocka_unit_test(one_mesh_falls_around_what_fits_inside_it_and_stops_at_the_ground),
        cmocka_unit_test(a_sofa_is_not_lifted_by_what_lies_on_it),
        cmocka_unit_test(a_ball_touches_slopes_and_edges_and_rises_out_of_a_step),
        cmocka_unit_test(a_light_lands_on_a_shared_edge_and_a_cellar_is_below_the_ground),
        cmocka_unit_test(a_box_tree_finds_just_the_boxes_that_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
