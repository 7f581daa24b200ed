#include "render/overlay_pass.h"

/* Every shape is made of triangles that know where they lie in some capsule: a line segment with a
 * radius. The fragment shader turns the distance from that segment into smooth coverage. */
typedef struct {
    Vec2 position;
    Vec4 capsule; /* along its axis, across it, half its length, its radius */
    uint8_t color[4];
} OverlayVertex;

typedef ARRAY(OverlayVertex) OverlayVertices;

static void add_vertex(OverlayVertices *vertices, Vec2 position, Vec4 capsule, uint32_t color)
{
    array_push(vertices,
               (OverlayVertex){position,
                               capsule,
                               {color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255}});
}

/* The rectangle from `low` to `high` in the axes of the capsule from a to b. Its y is on the right
 * of someone who walks from a to b on the screen. */
static void add_quad(OverlayVertices *vertices, Vec2 a, Vec2 b, float radius, Vec2 low, Vec2 high,
                     uint32_t color)
{
    float length = glms_vec2_distance(a, b);
    Vec2 along = length > 0 ? glms_vec2_divs(glms_vec2_sub(b, a), length) : VEC2(1, 0);
    Vec2 middle = glms_vec2_lerp(a, b, 0.5F);
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        float x = corners[i] & 1 ? high.x : low.x;
        float y = corners[i] & 2 ? high.y : low.y;
        Vec2 position =
            VEC2(middle.x + x * along.x - y * along.y, middle.y + x * along.y + y * along.x);
        add_vertex(vertices, position, VEC4(x, y, length / 2, radius), color);
    }
}

static void add_line(OverlayVertices *vertices, const OverlayShape *line)
{
    float reach = line->width / 2 + 1;
    Vec2 high = VEC2(glms_vec2_distance(line->points[0], line->points[1]) / 2 + reach, reach);
    add_quad(vertices, line->points[0], line->points[1], line->width / 2, glms_vec2_negate(high),
             high, line->color);
}

/* The same for either direction of the edge. */
static uint64_t edge_key(const OverlayShape *triangle, int edge)
{
    uint64_t a;
    uint64_t b;
    memcpy(&a, &triangle->points[edge], sizeof a);
    memcpy(&b, &triangle->points[(edge + 1) % 3], sizeof b);
    return id_scramble(a) + id_scramble(b) + triangle->color;
}

/* Positive if `point` is on the right of the way from a to b. */
static float side_of(Vec2 a, Vec2 b, Vec2 point)
{
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(point, a));
}

/* The triangle itself has hard edges, which meet its neighbours' without a seam. Each edge that no
 * neighbour shares gets a fringe, which fades out over one pixel. */
static void add_triangle(OverlayVertices *vertices, const OverlayShape *triangle,
                         const IdMap *edge_uses)
{
    const Vec2 *points = triangle->points;
    for (int corner = 0; corner < 3; corner++)
        add_vertex(vertices, points[corner], VEC4(0, 0, 0, 1), triangle->color);

    float outward = side_of(points[0], points[1], points[2]) > 0 ? -1 : 1;
    for (int edge = 0; edge < 3; edge++) {
        Vec2 a = points[edge];
        Vec2 b = points[(edge + 1) % 3];
        float half_length = glms_vec2_distance(a, b) / 2;
        if (id_map_get(edge_uses, edge_key(triangle, edge)) == 1)
            add_quad(vertices, a, b, 0.5F, VEC2(-half_length, 0), VEC2(half_length, outward),
                     triangle->color);
    }
}

static OverlayVertices build_vertices(const Overlay *overlay)
{
    IdMap edge_uses = {0};
    for (size_t i = 0; i < overlay->count; i++) {
        for (int edge = 0; edge < 3 && overlay->items[i].kind == OVERLAY_TRIANGLE; edge++) {
            uint64_t key = edge_key(&overlay->items[i], edge);
            id_map_put(&edge_uses, key, id_map_get(&edge_uses, key) + 1);
        }
    }
    OverlayVertices vertices = {0};
    for (size_t i = 0; i < overlay->count; i++) {
        if (overlay->items[i].kind == OVERLAY_LINE)
            add_line(&vertices, &overlay->items[i]);
        else
            add_triangle(&vertices, &overlay->items[i], &edge_uses);
    }
    id_map_free(&edge_uses);
    return vertices;
}

static void create_vertex_array(OverlayPass *pass)
{
    glGenVertexArrays(1, &pass->vertex_array);
    glGenBuffers(1, &pass->vertices);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->vertices);
    GLsizei stride = sizeof(OverlayVertex);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride,
                          gpu_offset(offsetof(OverlayVertex, position)));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride,
                          gpu_offset(offsetof(OverlayVertex, capsule)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          gpu_offset(offsetof(OverlayVertex, color)));
    for (int location = 0; location < 3; location++)
        glEnableVertexAttribArray(location);
}

static Bytes overlay_bytes(const Overlay *overlay)
{
    return (Bytes){(const uint8_t *)overlay->items, overlay->count * sizeof *overlay->items};
}

bool overlay_pass_has_changed(const OverlayPass *pass, const Overlay *overlay)
{
    return !bytes_equal(overlay_bytes(&pass->shapes), overlay_bytes(overlay));
}

static void upload(OverlayPass *pass, const Overlay *overlay)
{
    pass->shapes.count = 0;
    for (size_t i = 0; i < overlay->count; i++)
        array_push(&pass->shapes, overlay->items[i]);

    if (!pass->vertex_array)
        create_vertex_array(pass);
    OverlayVertices vertices = build_vertices(overlay);
    pass->vertex_count = (GLsizei)vertices.count;
    glBindBuffer(GL_ARRAY_BUFFER, pass->vertices);
    gpu_fill_buffer(GL_ARRAY_BUFFER, vertices.items, vertices.count * sizeof *vertices.items,
                    GL_STREAM_DRAW);
    array_free(&vertices);
}

void overlay_pass_draw(OverlayPass *pass, Resources *resources, const Overlay *overlay, Vec2 size)
{
    if (overlay_pass_has_changed(pass, overlay))
        upload(pass, overlay);
    if (!pass->vertex_count)
        return;
    Program program = programs_use(&resources->programs, &resources->gpu, PROGRAM_OVERLAY, 0);
    if (!program.name)
        return;
    glUniform4fv(program.factors, 1, VEC4(size.x, size.y, 0, 0).raw);
    gpu_set_state((GpuState){.blends = true});
    glBindVertexArray(pass->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, pass->vertex_count);
}

void overlay_pass_free(OverlayPass *pass, const Gpu *gpu)
{
    array_free(&pass->shapes);
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
    gpu_delete_buffer(gpu, &pass->vertices);
}
