/* What people type into fields: sums, colours and the name of a command. */
#include "editor/actions/actions.h"
#include "panels/keywords.h"
#include "support/panel_desk.h"

PANEL_TEST(typed_numbers_are_worked_out)
{
    static const struct {
        const char *text;
        double value;
    } sums[] = {{" 1,5 ", 1.5},      {",5", 0.5},      {"1+2*3", 7}, {"(1+2)*3", 9},
                {"8/2/2", 2},        {"1-2-3", -4},    {"-2^2", -4}, {"2^3^2", 512},
                {"2*-3", -6},        {"−1e2", -100},   {"PI/pi", 1}, {"30 cm", 0.3},
                {"1m + 5mm", 1.005}, {"12in", 0.3048}, {"+=1", 11},  {"-= 1+1", 8},
                {"/=4", 2.5},        {"+3", 3}};
    const char *command = "{'op':'number.type','value':10,'unit':'m','text':'%s'}";
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        assert_near(desk_run(desk, command, sums[i].text)->number, sums[i].value, 1e-6);

    static const char *const mistakes[] = {"",    "abc", "1 2",     "1+",  "(1", "1)",
                                           "1^(", "0/0", "1,000.5", "nan", "+=", "3 deg"};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_refused(desk, "type a number", command, mistakes[i]);
    char brackets[1000] = {0};
    memset(brackets, '(', sizeof brackets - 1);
    assert_refused(desk, "type a number", command, brackets);
    assert_refused(desk, "no finite value", command, "1/0");
    assert_refused(desk, "too large", command, "1e39");
    assert_refused(desk, "whole", "{'op':'number.type','value':0,'integer':true,'text':'7/2'}");
    assert_refused(desk, "least it can be is 1",
                   "{'op':'number.type','value':1,'min':1,'text':'0'}");
}

PANEL_TEST(a_comma_that_could_set_off_thousands_is_asked_about)
{
    const char *command = "{'op':'number.type','value':10,'unit':'m','text':'%s'}";
    static const char *const ambiguous[] = {"1,500", "-1,500", "1,500 mm", "2*(1,500)", "+=1,500"};
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++)
        assert_refused(desk, "type 1500 or 1.500", command, ambiguous[i]);
    assert_refused(desk, "type 250000 or 250.000", command, "250,000");

    static const char *const plain[][2] = {
        {"1,5", "1.5"},  {"1,50", "1.5"},  {"1,5000", "1.5"},      {"0,500", "0.5"},
        {",500", "0.5"}, {"1.500", "1.5"}, {"1000,500", "1000.5"}, {"1,5e2", "150"}};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_gives(desk, plain[i][1], command, plain[i][0]);
}

PANEL_TEST(an_arrow_key_steps_from_what_was_typed)
{
    assert_gives(desk, "7.1", "{'op':'number.scrub','value':2,'text':'7','steps':10}");

    desk_run(desk, "{'op':'select','target':['Table','Seat']}");
    size_t steps = desk->history.steps.count;
    const char *command =
        "{'op':'inspector.scrub','field':'transform.position.x','text':'%s','steps':10}";
    desk_run(desk, command, "*=2");
    assert_string_equal(desk_field(desk, "Table", "transform.position.x"), "2.1");
    assert_string_equal(desk_field(desk, "Seat", "transform.position.x"), "8.1");
    assert_refused(desk, "type a number", command, "far");
    assert_int_equal(desk->history.steps.count, steps + 1);
}

PANEL_TEST(numbers_are_shown_without_noise)
{
    static const char *const shown[][2] = {{"0.30000001", "0.3"}, {"-8.7e-8", "0"},
                                           {"100", "100"},        {"-1.23456", "-1.235"},
                                           {"0.9999999", "1"},    {"1e-6", "0.000001"},
                                           {"0.0125", "0.0125"},  {"-123456.789", "-123456.8"},
                                           {"2e7", "20000000"},   {"1e12", "1e+12"}};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        assert_string_equal(
            desk_run(desk, "{'op':'number.format','value':%s}", shown[i][0])->string, shown[i][1]);
}

PANEL_TEST(colors_survive_each_conversion)
{
    Random random = {5};
    for (int i = 0; i < 200; i++) {
        const char *hex = arena_format(&desk->arena, "#%06x", random_below(&random, 1 << 24));
        float hsv[3];
        const Json *color = desk_run(desk, "{'op':'color.convert','hex':'%s'}", hex);
        assert_true(json_floats(json_get(color, "hsv"), hsv, 3));
        color = desk_run(desk, "{'op':'color.convert','hsv':[%.9g,%.9g,%.9g]}", (double)hsv[0],
                         (double)hsv[1], (double)hsv[2]);
        assert_string_equal(text_of(color, "hex"), hex);
    }
    const Json *orange = desk_run(desk, "{'op':'color.convert','hex':' F80 '}");
    assert_string_equal(text_of(orange, "hex"), "#ff8800");
    assert_near(json_at(json_get(orange, "linear"), 1)->number, 0.2462, 1e-4);
    assert_near(json_at(json_get(orange, "hsv"), 0)->number, 32 / 360.0, 1e-4);
    assert_refused(desk, "such as #ff8000", "{'op':'color.convert','hex':'#12345g'}");
}

PANEL_TEST(the_palette_puts_the_best_match_first)
{
    static const char *const cases[][2] = {{"", "0 1 2 3 4"}, {"cube", "1 0"}, {"add cu", "1 0"},
                                           {"group", "3 2"},  {"mp", "4"},     {"obj pre", "4"},
                                           {"cubes", ""},     {"PRÉFAB", "4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Json *found = desk_run(
            desk,
            "{'op':'palette.match','text':'%s','labels':[['Add Cube Tool','Tools'],"
            "['Cube','Add'],['Ungroup','Object'],['Group','Object'],['Make Prefab','Object']]}",
            cases[i][0]);
        const char *text = "";
        for (size_t k = 0; k < json_length(found); k++)
            text =
                arena_format(&desk->arena, "%s%s%g", text, k ? " " : "", json_at(found, k)->number);
        assert_string_equal(text, cases[i][1]);
    }
}

/* Among all the editor's actions, as the page asks. */
static const char *best_action(Desk *desk, const char *text)
{
    Buffer command = {0};
    buffer_format(&command,
                  "{\"op\":\"palette.match\",\"keywords\":true,\"text\":\"%s\",\"labels\":[", text);
    for (size_t i = 0; i < action_count; i++)
        buffer_format(&command, "[\"%s\",\"%s\"]%s", actions[i].label, actions[i].menu,
                      i + 1 < action_count ? "," : "]}");
    Buffer result = {0};
    assert_true(commands_run_text(&desk->commands, buffer_bytes(&command), &result, &desk->error));
    const Json *found = json_parse(buffer_bytes(&result), &desk->arena, &desk->error);
    buffer_free(&command);
    buffer_free(&result);
    return json_length(found) ? actions[(size_t)json_at(found, 0)->number].label : "";
}

PANEL_TEST(the_palette_knows_other_words_for_a_command)
{
    static const char *const cases[][2] = {
        {"floor", "Plane"},      {"add Ground", "Plane"}, {"flo", "Plane"}, {"box", "Cube"},
        {"lamp", "Point Light"}, {"ball", "Sphere"},      {"grid", "Grid"}, {"copy", "Copy"},
        {"clone", "Duplicate"},  {"remove", "Delete"},    {"xyzzy", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(best_action(desk, cases[i][0]), cases[i][1]);

    /* A material that is called Plane is no floor. */
    assert_gives(desk, "[]", "{'op':'palette.match','text':'floor','labels':[['Plane','']]}");
}

PANEL_TEST(keywords_belong_to_commands_that_exist)
{
    for (size_t i = 0; i < keywords_count; i++) {
        const char *label = keywords[i].label;
        bool is_the_pages = strncmp(label, "Show ", 5) == 0 || strcmp(label, "Reset Layout") == 0;
        if (!is_the_pages)
            assert_string_equal(best_action(desk, label), label);
    }
}

PANEL_TEST(a_dragged_number_stays_whole_and_in_its_range)
{
    const char *command =
        "{'op':'number.scrub','value':5,'min':1,'max':9,'integer':true,'steps':%d}";
    assert_gives(desk, "5", command, 0);
    assert_gives(desk, "9", command, 9999);
    assert_gives(desk, "1", command, -9999);
    for (int steps = 1; steps < 20; steps++)
        assert_near(fmod(desk_run(desk, command, steps)->number, 1), 0, 0);
}

PANEL_TEST(an_amount_is_a_share_or_a_number_and_may_have_a_decimal_comma)
{
    static const char *const amounts[][2] = {{"0,5", "{'simplify':0.5,'triangles':0}"},
                                             {" 2,5 %", "{'simplify':0.025,'triangles':0}"},
                                             {"1,5k", "{'simplify':1,'triangles':1500}"},
                                             {"5,000", "{'simplify':1,'triangles':5000}"}};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        assert_gives(desk, amounts[i][1], "{'op':'number.amount','text':'%s'}", amounts[i][0]);
    assert_refused(desk, "1500", "{'op':'number.amount','text':'1,500k'}");
    assert_refused(desk, "a share", "{'op':'number.amount','text':'120%%'}");
    assert_refused(desk, "a share", "{'op':'number.amount','text':''}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        panel_test(typed_numbers_are_worked_out),
        panel_test(a_comma_that_could_set_off_thousands_is_asked_about),
        panel_test(an_arrow_key_steps_from_what_was_typed),
        panel_test(numbers_are_shown_without_noise),
        panel_test(colors_survive_each_conversion),
        panel_test(the_palette_puts_the_best_match_first),
        panel_test(the_palette_knows_other_words_for_a_command),
        panel_test(keywords_belong_to_commands_that_exist),
        panel_test(a_dragged_number_stays_whole_and_in_its_range),
        panel_test(an_amount_is_a_share_or_a_number_and_may_have_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
