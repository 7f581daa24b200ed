/* The ECS on its own. */
#include "ecs/world.h"
#include "support/test.h"

enum { NUMBER, TAG };

static World make_world(void)
{
    World world;
    world_init(&world);
    world_define(&world, NUMBER, sizeof(int));
    world_define(&world, TAG, 0);
    return world;
}

static size_t settle(World *world)
{
    Changes changes = {0};
    world_take_changes(world, &changes);
    world_recycle(world);
    size_t count = changes.count;
    array_free(&changes);
    return count;
}

TEST(a_stale_entity_does_not_reach_its_successor)
{
    World world = make_world();
    Entity old = world_create(&world, 10);
    world_put(&world, old, NUMBER, &(int){1});
    world_destroy(&world, old);
    assert_int_not_equal(entity_index(world_create(&world, 11)), entity_index(old));

    settle(&world);
    Entity young = world_create(&world, 12);
    world_put(&world, young, NUMBER, &(int){2});
    assert_int_equal(entity_index(young), entity_index(old));
    assert_false(world_is_alive(&world, old));
    assert_null(world_get(&world, old, NUMBER));
    assert_null(world_get(&world, (Entity)-1, NUMBER));
    assert_int_equal(world_find(&world, 10), NO_ENTITY);
    assert_int_equal(world_find(&world, 12), young);
    world_free(&world);
}

TEST(entities_stay_positive_in_31_bits)
{
    World world = make_world();
    for (Id id = 1; id < 300; id++) {
        Entity entity = world_create(&world, id);
        assert_true((int32_t)entity > 0);
        world_destroy(&world, entity);
        settle(&world);
    }
    assert_int_equal(world.slots.count, 2);
    world_free(&world);
}

TEST(each_changed_entity_is_listed_once)
{
    World world = make_world();
    Entity entity = world_create(&world, 1);
    world_put(&world, entity, NUMBER, &(int){1});
    world_put(&world, entity, NUMBER, &(int){2});
    world_set_tag(&world, entity, TAG, true);
    Changes changes = {0};
    world_take_changes(&world, &changes);
    assert_int_equal(changes.count, 1);
    assert_int_equal(changes.items[0].components, COMPONENT_BIT(NUMBER) | COMPONENT_BIT(TAG));

    world_set_tag(&world, entity, TAG, true);
    assert_int_equal(settle(&world), 0);
    world_destroy(&world, entity);
    assert_int_equal(settle(&world), 1);
    array_free(&changes);
    world_free(&world);
}

TEST(a_clone_has_the_chosen_components_and_is_listed)
{
    World world;
    world_init(&world);
    world_define(&world, NUMBER, sizeof(int));
    world_define(&world, TAG, 0);
    Entity last = world_create(&world, 1);
    world_put(&world, last, NUMBER, &(int){42});
    world_set_tag(&world, last, TAG, true);
    for (Id id = 2; id <= 100; id++) /* the sets grow and move meanwhile */
        last = world_clone(&world, id, last, ~COMPONENT_BIT(TAG));

    assert_int_equal(*(const int *)world_get(&world, last, NUMBER), 42);
    Changes changes = {0};
    world_take_changes(&world, &changes);
    assert_int_equal(changes.count, 100);
    assert_int_equal(array_last(&changes).components, COMPONENT_BIT(NUMBER));
    array_free(&changes);
    world_free(&world);
}

TEST(a_query_visits_each_once_while_removing)
{
    World world = make_world();
    for (int i = 1; i <= 100; i++)
        world_put(&world, world_create(&world, (Id)i), NUMBER, &i);
    int sum = 0;
    for (Query q = world_query(&world, NUMBER); query_next(&q);) {
        sum += *(const int *)q.value;
        if (*(const int *)q.value % 3)
            world_destroy(&world, q.entity);
    }
    assert_int_equal(sum, 5050);
    assert_int_equal(world_count(&world), 33);
    for (int i = 3; i <= 100; i += 3)
        assert_int_equal(*(const int *)world_get(&world, world_find(&world, (Id)i), NUMBER), i);
    world_free(&world);
}

TEST(the_value_that_fills_a_hole_is_still_its_entitys)
{
    World world = make_world();
    Entity entities[4];
    for (int i = 0; i < 4; i++) {
        entities[i] = world_create(&world, 1 + (Id)i);
        if (i == 3) /* so that the new value takes the place that the third had */
            world_remove(&world, entities[0], NUMBER);
        world_put(&world, entities[i], NUMBER, &i);
    }
    for (int i = 1; i < 4; i++)
        assert_int_equal(*(const int *)world_get(&world, entities[i], NUMBER), i);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_entity_does_not_reach_its_successor),
        cmocka_unit_test(entities_stay_positive_in_31_bits),
        cmocka_unit_test(each_changed_entity_is_listed_once),
        cmocka_unit_test(a_clone_has_the_chosen_components_and_is_listed),
        cmocka_unit_test(a_query_visits_each_once_while_removing),
        cmocka_unit_test(the_value_that_fills_a_hole_is_still_its_entitys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
