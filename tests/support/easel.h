/* easel.h: an Editor on a desk, with a hand to work it. Its picker casts rays in place of a GPU. */
#pragma once

#include "editor/editor_state.h"
#include "support/desk.h"

typedef struct {
    Desk *desk;
    Editor *editor;
    const char *keys; /* added to each pointer event, such as ",'shift':true" */
} Easel;

/* 800 by 600 CSS pixels, at two device pixels each. */
Easel easel_create(void);
void easel_free(Easel *easel);

/* Gives any editor that size and that picker. */
void easel_equip(Editor *editor);

/* Where a point of the world is on screen. It must be in front of the eye. */
Vec2 easel_pixel(const Easel *easel, Vec3 point);

/* `event` is "down", "move", "up" or "double". */
void easel_pointer(const Easel *easel, const char *event, Vec2 pixel);
void easel_click(const Easel *easel, Vec3 point);
void easel_drag(const Easel *easel, Vec2 from, Vec2 to);

/* The selected objects' names in the tree's order, with commas between. */
const char *easel_selection(const Easel *easel);
