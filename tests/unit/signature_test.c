/* Every command of the whole App, against its own table of arguments. */
#include "support/easel.h"
#include "support/unsaved_work.h"

static const char *sample_of(const Argument *argument, Arena *arena)
{
    static const char *const samples[] = {
        [ARG_BOOL] = "true",   [ARG_VEC3] = "[1,2,3]",   [ARG_TEXT] = "'name'",
        [ARG_NAME] = "'New'",  [ARG_OBJECT] = "'Saved'", [ARG_OBJECTS] = "'Saved'",
        [ARG_PREFAB] = "null", [ARG_MATERIAL] = "null",  [ARG_IMAGE] = "null",
        [ARG_IMAGES] = "[]",   [ARG_VALUE] = "'Text'",   [ARG_JSON] = "1"};
    if (argument->type == ARG_OPTION)
        return arena_format(arena, "'%s'", argument->options[0]);
    if (argument->type == ARG_NUMBER || argument->type == ARG_INTEGER)
        return arena_format(arena, "%g", (double)MAX(argument->min, 1));
    return samples[argument->type];
}

/* With those that it requires, and `value` for the `chosen` one. */
static const Json *try_with(FakeHost *host, const Command *command, const Argument *chosen,
                            const char *value)
{
    const char *text = arena_format(&host->arena, "{'op':'%s'", command->op);
    for (const Argument *argument = command->arguments; argument->key; argument++)
        if (argument == chosen || argument->is_required)
            text = arena_format(&host->arena, "%s,'%s':%s", text, argument->key,
                                argument == chosen ? value : sample_of(argument, &host->arena));
    return fake_host_try(host, "%s}", with_double_quotes(&host->arena, text));
}

/* A handler that reads an argument as another type than it has declared stops the program. */
static size_t try_each_argument(const Command *command)
{
    size_t count = 0;
    for (const Argument *argument = command->arguments; argument && argument->key;
         argument++, count++) {
        FakeHost host = {0};
        start_with_saved_cube(&host);
        easel_equip(host.app->editor);
        if (argument->type <= ARG_NAME) {
            if (try_with(&host, command, argument, "{}"))
                fail_msg("%s takes an object for %s", command->op, argument->key);
            assert_contains(host.error.message, argument->key);
        }
        try_with(&host, command, argument, sample_of(argument, &host.arena));
        fake_host_free(&host);
    }
    return count;
}

TEST(each_argument_is_read_as_it_is_declared_and_a_wrong_one_is_refused_by_name)
{
    App *app = app_create(&(AppDesc){APP_EDITOR});
    size_t count = 0;
    for (size_t g = 0; g < app->commands.groups.count; g++) {
        const CommandGroup *group = app->commands.groups.items[g].group;
        for (size_t i = 0; i < group->count; i++)
            count += try_each_argument(&group->commands[i]);
    }
    assert_true(count > 200);
    app_destroy(app);
}

TEST(an_option_is_taken_and_null_leaves_an_optional_argument_out)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    for (int i = 0; i < 2; i++)
        fake_host_run(&host, "{'op':'view.projection','projection':'orthographic'}");
    assert_contains(json_text(&host.arena, fake_host_run(&host, "{'op':'view.get'}")),
                    "'orthographic'");
    assert_host_gives(&host, "1", "{'op':'undo','steps':null}");
    assert_host_refuses(&host, "by", "{'op':'move','by':null}");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_argument_is_read_as_it_is_declared_and_a_wrong_one_is_refused_by_name),
        cmocka_unit_test(an_option_is_taken_and_null_leaves_an_optional_argument_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
