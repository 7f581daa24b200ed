#include "support/unsaved_work.h"

void start_with_saved_cube(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    fake_host_run(host, "{'op':'add','shape':'cube','name':'Saved'}");
    fake_host_run(host, "{'op':'save'}");
}

void start_with_unsaved_work(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    const char *old = fake_host_run(host, "{'op':'material.create','name':'Old'}")->string;
    const char *paint = fake_host_run(host, "{'op':'material.create','name':'Paint'}")->string;
    fake_host_run(host, "{'op':'add','shape':'cube','material':'Paint'}");
    fake_host_run(host, "{'op':'prefab.create','name':'Box'}");
    fake_host_run(host, "{'op':'save'}");
    fake_host_run(host, "{'op':'asset.delete','asset':'%s'}", old);
    fake_host_run(host, "{'op':'asset.rename','asset':'%s','name':'Lacquer'}", paint);
    fake_host_run(host, "{'op':'add','shape':'cone','parent':'Cube'}");
    fake_host_run(host, "{'op':'prefab.apply','target':'Cube'}");
    fake_host_run(host, "{'op':'add','shape':'torus'}");
    fake_host_run(host, "{'op':'prefab.create','name':'Ring'}");
}
