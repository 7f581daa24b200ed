#include "scene/meshes/lettering.h"

const Segments *lettering_outline(Lettering *lettering, Pooled text)
{
    if (!id_map_get(&lettering->number_by_text, text.index)) {
        array_push(&lettering->outlines, (Segments){0});
        id_map_put(&lettering->number_by_text, text.index, (uint32_t)lettering->outlines.count);
        lettering->awaited_count += text.index != 0;
        if (text.index)
            array_push(&lettering->wanted, text);
    }
    return &lettering->outlines.items[id_map_get(&lettering->number_by_text, text.index) - 1];
}

void lettering_supply(Lettering *lettering, Pooled text, Bytes segments)
{
    Segments *outline = (Segments *)lettering_outline(lettering, text);
    array_extend(outline, segments.size / sizeof(Segment));
    if (outline->count)
        memcpy(outline->items, segments.data, segments.size / sizeof(Segment) * sizeof(Segment));
    lettering->awaited_count--;
}

void lettering_free(Lettering *lettering)
{
    for (size_t i = 0; i < lettering->outlines.count; i++)
        array_free(&lettering->outlines.items[i]);
    array_free(&lettering->outlines);
    id_map_free(&lettering->number_by_text);
    array_free(&lettering->wanted);
}
