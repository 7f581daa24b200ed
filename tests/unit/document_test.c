/* Scene files as people and their tools really leave them. */
#include "scene/file/document_write.h"
#include "support/desk.h"

#define HEADER "{'format':'firefly.scene','version':1,'objects':[\n"
#define SETTINGS "{'id':'0000000000000001'},\n"

static bool load(Desk *desk, const char *text, Document *document)
{
    bool ok = document_read(bytes_of(with_double_quotes(&desk->arena, text)), DOCUMENT_SCENE,
                            &desk->scene.pool, document, &desk->error) &&
              document_install(&desk->scene, document, &desk->error);
    buffer_free(&document->records);
    scene_update(&desk->scene);
    return ok;
}

static void assert_saved_as(Desk *desk, const Document *document, const char *expected)
{
    Buffer text = {0};
    document_write(&desk->scene, SCENE_DOCUMENT, document->unknown_keys, &text);
    assert_string_equal(buffer_string(&text), with_double_quotes(&desk->arena, expected));
    buffer_free(&text);
}

TEST(any_formatting_saves_in_the_one_form)
{
    Desk *desk = desk_create(1);
    Document document;
    assert_true(load(desk,
                     "\xEF\xBB\xBF{\r\n  'objects': [\r\n"
                     "    {'transform': {'scale': [1, 1, 1], 'position': [1.50, 0, -0.0]}, 'id': "
                     "'00000000000000B2'},\r\n"
                     "    {'light': {}, 'name': 'L\\u00e4mp', 'id': '00000000000000a1'}\r\n"
                     "  ],\r\n  'version': 1.0, 'format': 'firefly.scene'\r\n}\r\n",
                     &document));
    assert_saved_as(desk, &document,
                    HEADER SETTINGS
                    "{'id':'00000000000000a1','name':'Lämp','light':{}},\n"
                    "{'id':'00000000000000b2','transform':{'position':[1.5,0,0]}}\n]}\n");
    desk_free(desk);
}

TEST(unknown_keys_survive_at_every_depth_and_through_edits)
{
    Desk *desk = desk_create(2);
    Document document;
    assert_true(
        load(desk,
             "{'format':'firefly.scene','version':1,'author':{'a':[1]},'objects':["
             "{'id':'0000000000000001','fog':2,'environment':{'haze':true}},"
             "{'id':'00000000000000a1','name':'A','physics':{'mass':3},'transform':{'wobble':'x'}},"
             "{'id':'00000000000000a2','prefab':'00000000000000ff','added':['light','sound']}]}",
             &document));
    desk_run(desk, "{'op':'set','target':'A','field':'transform.position.x','value':2}");
    assert_saved_as(
        desk, &document,
        "{'format':'firefly.scene','version':1,'author':{'a':[1]},'objects':[\n"
        "{'id':'0000000000000001','environment':{'haze':true},'fog':2},\n"
        "{'id':'00000000000000a1','name':'A','transform':{'position':[2,0,0],'wobble':'x'},'"
        "physics':{'mass':3}},\n"
        "{'id':'00000000000000a2','prefab':'00000000000000ff','added':['light','sound']}\n]}\n");
    desk_free(desk);
}

TEST(a_refused_file_gives_cause_and_place_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"", "the JSON ends"},
        {"{'metadata':{'type':'App'}}", "not a Firefly scene"},
        {"[]", "not a Firefly scene"},
        {"{'format':'firefly.prefab','version':1}", "a Firefly prefab, not a scene"},
        {"{'format':'firefly.scene','version':2,'objects':[]}", "newer"},
        {"{'format':'firefly.scene','version':'1','objects':[]}", "version"},
        {"{'format':'firefly.scene','version':1}", "\"objects\": expected a list"},
        {"version https://git-lfs.github.com/spec/v1\n", "LFS"},
        {HEADER SETTINGS "<<<<<<< HEAD\n", "line 3, column 1: a merge-conflict marker"},
        {HEADER SETTINGS "{'id':'00000000000000a1','na", "line 3"},
        {HEADER SETTINGS "{'id':'a1'}]}", "line 3: id: \"a1\" is not an id"},
        {HEADER SETTINGS "{'id':'0000000000000001'}]}",
         "line 3: the id 0000000000000001 is used twice"},
        {HEADER "{'id':'00000000000000a1','light':{'intensity':-1}}]}",
         "line 2: light: intensity: -1 is outside"},
        {HEADER "{'id':'00000000000000a1','transform':[]}]}", "transform: expected an object"},
        {HEADER "{'id':'00000000000000a1','material':{}}]}", "does not belong in a scene"},
        {HEADER "{'id':'00000000000000a1','member_of':7}]}", "member_of: expected an id"},
    };
    Desk *desk = desk_create(3);
    desk_run(desk, "{'op':'add','shape':'cube'}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(load(desk, cases[i][0], &(Document){0}));
        assert_contains(desk->error.message, cases[i][1]);
        assert_string_equal(desk_field(desk, "Cube", "name"), "'Cube'");
    }
    desk_free(desk);
}

TEST(dangling_parents_and_cycles_are_reported_and_repaired)
{
    Desk *desk = desk_create(4);
    assert_true(load(
        desk,
        HEADER "{'id':'00000000000000a1','name':'Lost','hierarchy':{'parent':'00000000000000ff'}},"
               "{'id':'00000000000000a2','name':'Self','hierarchy':{'parent':'00000000000000a2'}},"
               "{'id':'00000000000000a3','name':'Hen','hierarchy':{'parent':'00000000000000a4'}},"
               "{'id':'00000000000000a4','name':'Egg','hierarchy':{'parent':'00000000000000a3'}}]}",
        &(Document){0}));
    Warnings warnings = {0};
    document_repair(&desk->scene, &warnings);
    assert_int_equal(warnings.count, 3);
    assert_contains(warnings.items[0], "the parent 00000000000000ff of \"Lost\" is missing");
    assert_contains(warnings.items[1], "cycle");
    assert_int_equal(desk_object_count(desk), 4);

    Desk *reopened = desk_reopen(desk);
    assert_int_equal(reopened->scene.hierarchy.displaced.count, 0);
    warnings_free(&warnings);
    desk_free(reopened);
    desk_free(desk);
}

static size_t count_changed_lines(Bytes before, Bytes after)
{
    size_t count = 0;
    while (before.size || after.size)
        count += !bytes_equal(bytes_take_until(&before, '\n'), bytes_take_until(&after, '\n'));
    return count;
}

/* The prefab has "Leg" at the offset 1, so a0 + 1 is the leg of the instance a0. */
TEST(an_instance_under_its_own_member_is_set_free)
{
    Desk *desk = desk_create(6);
    Document prefab;
    assert_true(document_read(
        bytes_of(with_double_quotes(
            &desk->arena,
            "{'format':'firefly.prefab','version':1,'id':'0000000000001000','objects':[{'id':'"
            "0000000000001000'},"
            "{'id':'0000000000001001','name':'Leg','hierarchy':{'parent':'0000000000001000'}}]}")),
        DOCUMENT_PREFAB, &desk->scene.pool, &prefab, &desk->error));
    assert_true(document_install(&desk->scene, &prefab, &desk->error));
    assert_true(load(desk,
                     HEADER "{'id':'00000000000000a0','name':'Seat','prefab':'0000000000001000','"
                            "hierarchy':{'parent':'00000000000000a1'}}]}",
                     &(Document){0}));
    Warnings warnings = {0};
    document_repair(&desk->scene, &warnings);
    assert_int_equal(warnings.count, 1);
    assert_string_equal(desk_field(desk, "Seat", "hierarchy.parent"), "null");
    assert_string_equal(desk_field(desk, "Seat/Leg", "member_of"), "'00000000000000a0'");
    warnings_free(&warnings);
    buffer_free(&prefab.records);
    desk_free(desk);
}

TEST(moving_one_object_changes_one_line)
{
    Desk *desk = desk_create(5);
    for (int i = 0; i < 20; i++)
        desk_run(desk, "{'op':'add','shape':'cube'}");
    const char *edits[] = {
        "{'op':'set','target':'Cube 5','field':'transform.position.x','value':2}",
        "{'op':'parent','target':'Cube 9','parent':null,'before':'Cube 2'}"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Buffer before = scene_files(&desk->scene);
        desk_run(desk, "%s", edits[i]);
        Buffer after = scene_files(&desk->scene);
        assert_int_equal(count_changed_lines(buffer_bytes(&before), buffer_bytes(&after)), 1);
        buffer_free(&before);
        buffer_free(&after);
    }
    desk_free(desk);
}

TEST(a_prefab_or_material_file_must_hold_itself_and_nothing_foreign)
{
    static const struct {
        DocumentKind kind;
        const char *entries, *cause;
    } cases[] = {
        {DOCUMENT_PREFAB, "{'id':'00000000000000a2'}", "no entry has the prefab's own id"},
        {DOCUMENT_PREFAB, SETTINGS "{'id':'00000000000000a1'}", "does not belong in a prefab"},
        {DOCUMENT_MATERIAL, "{'id':'00000000000000a1'}", "does not belong in a material"},
        {DOCUMENT_MATERIAL, "{'id':'00000000000000a2','material':{}}",
         "does not belong in a material"},
    };
    Desk *desk = desk_create(7);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(
            &desk->arena,
            "{'format':'firefly.%s','version':1,'id':'00000000000000a1','objects':[%s]}",
            document_kind_name(cases[i].kind), cases[i].entries);
        assert_false(document_read(bytes_of(with_double_quotes(&desk->arena, text)), cases[i].kind,
                                   &desk->scene.pool, &(Document){0}, &desk->error));
        assert_contains(desk->error.message, cases[i].cause);
    }
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_formatting_saves_in_the_one_form),
        cmocka_unit_test(unknown_keys_survive_at_every_depth_and_through_edits),
        cmocka_unit_test(a_refused_file_gives_cause_and_place_and_changes_nothing),
        cmocka_unit_test(dangling_parents_and_cycles_are_reported_and_repaired),
        cmocka_unit_test(an_instance_under_its_own_member_is_set_free),
        cmocka_unit_test(moving_one_object_changes_one_line),
        cmocka_unit_test(a_prefab_or_material_file_must_hold_itself_and_nothing_foreign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
