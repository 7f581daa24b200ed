#include "support/two_chairs.h"

Desk *two_chairs(void)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Seat','position':[5,0,0]}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Leg','parent':'Seat','position':[0,-1,0]}");
    desk_run(desk, "{'op':'prefab.create','target':'Seat','name':'Chair'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Chair','name':'Guest'}");
    return desk;
}

void desk_set(Desk *desk, const char *target, const char *field, const char *value)
{
    desk_run(desk, "{'op':'set','target':'%s','field':'%s','value':%s}", target, field, value);
}

Id desk_id(const Desk *desk, const char *target)
{
    return world_id(&desk->scene.world, desk_object(desk, target));
}

const char *differences_of(Desk *desk, const char *target)
{
    const Json *list = json_get(desk_run(desk, "{'op':'prefab.differences','target':'%s'}", target),
                                "differences");
    return json_join(&desk->arena, list, "kind", ",");
}
