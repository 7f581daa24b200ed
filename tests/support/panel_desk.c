#include "support/panel_desk.h"

int panel_set_up(void **state)
{
    PanelDesk *fixture = *state = NEW(PanelDesk, 1);
    Desk *desk = fixture->desk = desk_create(1);
    fixture->panels = panels_create(&desk->commands);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Table','position':[1,2,3]}");
    desk_run(desk, "{'op':'add','shape':'empty','name':'Chair'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Seat','parent':'Chair','position':[4,2,0]}");
    desk_run(desk, "{'op':'add','shape':'cylinder','name':'Leg','parent':'Chair'}");
    desk_run(desk, "{'op':'add','shape':'sphere','name':'Foot','parent':'Leg'}");
    desk_run(desk, "{'op':'add','shape':'point_light','name':'Lamp'}");
    return 0;
}

int panel_tear_down(void **state)
{
    PanelDesk *fixture = *state;
    panels_destroy(fixture->panels);
    desk_free(fixture->desk);
    memory_free(fixture);
    return 0;
}

const char *text_of(const Json *object, const char *key)
{
    return json_string_or(json_get(object, key), "?");
}

bool flag_of(const Json *object, const char *key)
{
    return json_bool_or(json_get(object, key), false);
}

const char *joined(Desk *desk, const Json *items, const char *key)
{
    const char *text = "";
    for (size_t i = 0; i < json_length(items); i++) {
        const Json *item = json_at(items, i);
        text = arena_format(&desk->arena, "%s%s%.*s%s", text, i ? " " : "",
                            (int)json_number_or(json_get(item, "depth"), 0), ".....",
                            text_of(item, key));
    }
    return text;
}
