#include "support/two_writers.h"

void save_elsewhere(FakeHost *host, const char *const *commands)
{
    FakeHost other = fake_host_second_tab(host);
    fake_host_start(&other, "other", RESUME);
    for (; *commands; commands++)
        fake_host_run(&other, "%s", with_double_quotes(&other.arena, *commands));
    fake_host_run(&other, "{'op':'save'}");
    fake_host_free(&other);
}

void catch_up(FakeHost *host, Way way)
{
    if (way == BY_REFRESHING)
        fake_host_run(host, "{'op':'refresh'}");
    if (way == BY_RELOADING)
        fake_host_start(host, "a", RESUME);
    if (way == BY_A_DRAFT) {
        fake_host_run(host, "{'op':'new'}");
        fake_host_run(host, "{'op':'open.draft','file':'" DRAFT "'}");
    }
}

void save_and_reopen(FakeHost *host)
{
    fake_host_run(host, "{'op':'save'}");
    assert_null(fake_host_read(host, JOURNAL));
    fake_host_start(host, "a", RESUME);
}

void start_with_oak(FakeHost *host)
{
    start_with_saved_cube(host);
    fake_host_run(host, "{'op':'material.create','name':'Oak','target':'Saved'}");
    fake_host_run(host, "{'op':'save'}");
}

const char *conflicts(FakeHost *host)
{
    const Json *list = fake_host_run(host, "{'op':'conflicts'}");
    const char *text = "";
    for (size_t i = 0; i < json_length(list); i++)
        text =
            arena_format(&host->arena, "%s%s%s", text, json_get(json_at(list, i), "name")->string,
                         json_text(&host->arena, json_get(json_at(list, i), "fields")));
    return text;
}
