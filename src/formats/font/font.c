#include "formats/font/font.h"

#include "base/text/utf8.h"
#include "math/region.h"

#include <stb/stb_truetype.h>

enum { CURVE_STEPS = 5 };

/* TrueType's curves are quadratic. */
static void add_glyph(const stbtt_fontinfo *font, int glyph, float x, Segments *segments)
{
    stbtt_vertex *vertices = NULL;
    int count = stbtt_GetGlyphShape(font, glyph, &vertices);
    Vec2 pen = {0};
    for (int i = 0; i < count; i++) {
        const stbtt_vertex *v = &vertices[i];
        Vec2 start = pen, end = VEC2(x + v->x, v->y), control = VEC2(x + v->cx, v->cy);
        for (int step = 1; v->type == STBTT_vcurve && step < CURVE_STEPS; step++) {
            float t = (float)step / CURVE_STEPS;
            Vec2 next = glms_vec2_lerp(glms_vec2_lerp(start, control, t),
                                       glms_vec2_lerp(control, end, t), t);
            array_push(segments, (Segment){pen, next});
            pen = next;
        }
        if (v->type != STBTT_vmove)
            array_push(segments, (Segment){pen, end});
        pen = end;
    }
    stbtt_FreeShape(font, vertices);
}

void font_outline(Bytes file, Bytes text, Buffer *out)
{
    stbtt_fontinfo font;
    int cap_height = 0;
    if (!stbtt_InitFont(&font, file.data, 0) ||
        !stbtt_GetCodepointBox(&font, 'H', NULL, NULL, NULL, &cap_height))
        return;
    Segments segments = {0};
    int x = 0;
    for (int previous = 0, advance; text.size; x += advance) {
        uint32_t letter = utf8_take(&text);
        int glyph = stbtt_FindGlyphIndex(&font, (int)MAX(letter, ' '));
        x += previous ? stbtt_GetGlyphKernAdvance(&font, previous, glyph) : 0;
        add_glyph(&font, glyph, (float)x, &segments);
        stbtt_GetGlyphHMetrics(&font, glyph, &advance, NULL);
        previous = glyph;
    }
    Vec2 middle = VEC2((float)x / 2, 0);
    for (size_t i = 0; i < segments.count; i++) {
        Segment s = {
            glms_vec2_divs(glms_vec2_sub(segments.items[i].from, middle), (float)cap_height),
            glms_vec2_divs(glms_vec2_sub(segments.items[i].to, middle), (float)cap_height)};
        buffer_append(out, &s, sizeof s);
    }
    array_free(&segments);
}
