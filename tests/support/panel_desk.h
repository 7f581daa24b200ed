/* panel_desk.h: a desk with the panels' commands and a few objects, new for each test:
 *
 *     Table, Chair { Seat, Leg { Foot } }, Lamp. The lamp is selected. */
#pragma once

#include "panels/panels.h"
#include "support/desk.h"

typedef struct {
    Desk *desk;
    Panels *panels;
} PanelDesk;

#define PANEL_TEST(name)                                                                           \
    static void name##_body(Desk *desk);                                                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(((PanelDesk *)*state)->desk);                                                  \
    }                                                                                              \
    static void name##_body(Desk *desk)

#define panel_test(name) cmocka_unit_test_setup_teardown(name, panel_set_up, panel_tear_down)

int panel_set_up(void **state);
int panel_tear_down(void **state);

/* A row's member, or "?" and false where it has none. */
const char *text_of(const Json *object, const char *key);
bool flag_of(const Json *object, const char *key);

/* One key of each item, joined by spaces, after a dot for each level of its depth. */
const char *joined(Desk *desk, const Json *items, const char *key);
