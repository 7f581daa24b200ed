/* What people type into fields: sums, colours and the name of a command. */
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

PANEL_TEST(numbers_are_shown_without_noise)
{
    static const char *const shown[][2] = {
        {"0.30000001", "0.3"}, {"-8.7e-8", "0"},     {"100", "100"},       {"-1.23456", "-1.235"},
        {"0.9999999", "1"},    {"1e-6", "0.000001"}, {"0.0125", "0.0125"}, {"1e12", "1e+12"}};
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        panel_test(typed_numbers_are_worked_out),
        panel_test(numbers_are_shown_without_noise),
        panel_test(colors_survive_each_conversion),
        panel_test(the_palette_puts_the_best_match_first),
        panel_test(a_dragged_number_stays_whole_and_in_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
