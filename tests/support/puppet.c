#include "support/puppet.h"

#include "support/models.h"

void start_with_puppet(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    add_fixture(&host->dropped, "puppet.gltf", FEATURES "puppet.gltf");
    fake_host_run(host, "{'op':'import.dropped','source':1,'files':['puppet.gltf']}");
    fake_host_run(host, "{'op':'save'}");
}

Box shown_bounds(FakeHost *host, const char *target)
{
    const Json *bounds =
        json_get(fake_host_run(host, "{'op':'info','target':'%s'}", target), "bounds");
    Box box;
    for (size_t i = 0; i < 3; i++) {
        box.min.raw[i] = (float)json_at(json_get(bounds, "min"), i)->number;
        box.max.raw[i] = (float)json_at(json_get(bounds, "max"), i)->number;
    }
    return box;
}
