/* two_writers.h: a tab with unsaved edits, and another that saves in the same workspace. */
#pragma once

#include "support/unsaved_work.h"

#define RESUME "file:" SCENE
#define DRAFT DRAFT_FOLDER "Untitled.ffjournal"

/* Another tab runs these commands, which end with NULL, and saves. */
void save_elsewhere(FakeHost *host, const char *const *commands);

#define ELSEWHERE(host, ...) save_elsewhere(host, (const char *const[]){__VA_ARGS__, NULL})
#define SET(target, field, value)                                                                  \
    "{'op':'set','target':'" target "','field':'" field "','value':" value "}"
#define GET(target, field) "{'op':'get','target':'" target "','field':'" field "'}"

/* The ways in which a tab with unsaved edits comes to see what another has saved. */
typedef enum { BY_SAVING, BY_REFRESHING, BY_RELOADING, BY_A_DRAFT, WAY_COUNT } Way;

void catch_up(FakeHost *host, Way way);
void save_and_reopen(FakeHost *host);
void start_with_oak(FakeHost *host);

/* The name and the fields of each open conflict. */
const char *conflicts(FakeHost *host);
