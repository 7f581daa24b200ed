#include "frame/stroke_font.h"

enum { CAP_HEIGHT = 8, SPACING = 2 };

/* The points of each stroke lie on a grid: a digit for x, and a digit for y, upwards. */
typedef struct {
    char character;
    int width;
    const char *strokes[2];
} Glyph;

static const Glyph glyphs[] = {
    {'0', 4, {"103041473818070110"}},
    {'1', 3, {"062820"}},
    {'2', 4, {"07183847450040"}},
    {'3', 4, {"07183847463525", "354441301001"}},
    {'4', 4, {"30380242"}},
    {'5', 4, {"480805354441301001"}},
    {'6', 4, {"38180701103041443505"}},
    {'7', 4, {"084810"}},
    {'8', 4, {"150607183847463515", "1503011030414335"}},
    {'9', 4, {"10304147381807041343"}},
    {'.', 0, {"0000"}},
    {'-', 3, {"0434"}},
    {'/', 3, {"0038"}},
    {'\'', 0, {"0806"}},
    {'"', 2, {"0806", "2826"}},
    {'c', 3, {"351504011030"}},
    {'m', 6, {"0005556460", "3530"}},
    {'\xB0', 2, {"0608282606"}}, /* the last byte of the degree sign */
    {' ', 1},
};

static const Glyph *find_glyph(char character)
{
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        if (glyphs[i].character == character)
            return &glyphs[i];
    return NULL;
}

float stroke_text_width(const char *text, float height)
{
    int width = -SPACING;
    for (; *text; text++)
        width += find_glyph(*text) ? find_glyph(*text)->width + SPACING : 0;
    return (float)width * height / CAP_HEIGHT;
}

void stroke_text(Overlay *overlay, OverlayShape pen, const char *text, Vec2 middle, float height)
{
    float unit = height / CAP_HEIGHT;
    Vec2 origin = VEC2(middle.x - stroke_text_width(text, height) / 2, middle.y + height / 2);
    for (; *text; text++) {
        const Glyph *glyph = find_glyph(*text);
        for (size_t i = 0; glyph && i < COUNT_OF(glyph->strokes); i++) {
            for (const char *at = glyph->strokes[i]; at && at[2]; at += 2) {
                for (size_t end = 0; end < 2; end++)
                    pen.points[end] = VEC2(origin.x + unit * (float)(at[2 * end] - '0'),
                                           origin.y - unit * (float)(at[2 * end + 1] - '0'));
                array_push(overlay, pen);
            }
        }
        origin.x += glyph ? unit * (float)(glyph->width + SPACING) : 0;
    }
}
