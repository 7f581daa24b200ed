/* What a click or a box finds: the overlay's shapes, then the id texture. */
#include "render/renderer_state.h"

static int32_t id_from_stored(int32_t stored)
{
    return stored < PICK_NOTHING ? id_toggle_selected(stored) : stored;
}

/* From the canvas's pixels to the targets', which may be fewer. */
static int scaled(int pixel, int canvas_side, int target_side)
{
    return (int)((int64_t)pixel * target_side / canvas_side);
}

int32_t renderer_pick(Renderer *renderer, int x, int y)
{
    RenderSize size = renderer->shown.size;
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        return PICK_NOTHING;

    int32_t overlay_id = overlay_hit(&renderer->overlay.shapes, VEC2(x + 0.5F, y + 0.5F), 0);
    if (overlay_id)
        return overlay_id;

    int32_t stored;
    const Targets *targets = &renderer->view_renderer.targets;
    targets_read_ids(targets, scaled(x, size.width, targets->width),
                     scaled(size.height - 1 - y, size.height, targets->height), 1, 1, &stored);
    return id_from_stored(stored);
}

static void add_distinct(U32Array *ids, IdMap *seen, int32_t id)
{
    if (id >= 0 && !id_map_get(seen, id)) {
        id_map_put(seen, id, 1);
        array_push(ids, (uint32_t)id);
    }
}

/* A shape counts if the rectangle holds the point where it starts. */
static void pick_overlay(const Overlay *shapes, int left, int top, int right, int bottom,
                         U32Array *ids, IdMap *seen)
{
    for (size_t i = 0; i < shapes->count; i++) {
        Vec2 p = shapes->items[i].points[0];
        if (shapes->items[i].id && p.x >= left && p.x < right && p.y >= top && p.y < bottom)
            add_distinct(ids, seen, shapes->items[i].id);
    }
}

void renderer_pick_rectangle(Renderer *renderer, int x, int y, int width, int height, U32Array *ids)
{
    enum { ROWS_AT_ONCE = 256 };
    RenderSize size = renderer->shown.size;
    int left = MAX(x, 0);
    int top = MAX(y, 0);
    int right = (int)CLAMP((int64_t)x + width, 0, size.width);
    int bottom = (int)CLAMP((int64_t)y + height, 0, size.height);
    if (left >= right || top >= bottom)
        return;

    IdMap seen = {0};
    const Targets *targets = &renderer->view_renderer.targets;
    int column = scaled(left, size.width, targets->width);
    int column_count = scaled(right - 1, size.width, targets->width) + 1 - column;
    int end_row = scaled(size.height - 1 - top, size.height, targets->height) + 1;
    int32_t *stored = NEW(int32_t, (size_t)column_count * ROWS_AT_ONCE);
    for (int row = scaled(size.height - bottom, size.height, targets->height); row < end_row;
         row += ROWS_AT_ONCE) {
        int row_count = MIN(ROWS_AT_ONCE, end_row - row);
        targets_read_ids(targets, column, row, column_count, row_count, stored);
        for (size_t i = 0; i < (size_t)column_count * row_count; i++)
            if (i == 0 || stored[i] != stored[i - 1])
                add_distinct(ids, &seen, id_from_stored(stored[i]));
    }
    pick_overlay(&renderer->overlay.shapes, left, top, right, bottom, ids, &seen);
    memory_free(stored);
    id_map_free(&seen);
}
