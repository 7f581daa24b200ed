#include "formats/fbx/fbx_take.h"

#include "formats/fbx/fbx_transform.h"

static Id driver_key(const FbxObject *object, Bytes property)
{
    return id_derive((uintptr_t)object, bytes_hash(property));
}

static void add_driver(FbxTake *take, const FbxObject *object, FbxDriver driver)
{
    Id key = driver_key(object, driver.property);
    uint32_t last = id_map_get(&take->last_by_key, key);
    array_push(&take->drivers, arena_copy(&take->arena, &driver, sizeof driver));
    if (last)
        take->drivers.items[last - 1]->next = array_last(&take->drivers);
    else
        id_map_put(&take->first_by_key, key, (uint32_t)take->drivers.count);
    id_map_put(&take->last_by_key, key, (uint32_t)take->drivers.count);
}

/* "X" and "d|X" are the first number, and so is any other name. */
static int part_named(Bytes name)
{
    return fbx_name_matches(name, bytes_of("Y"))   ? 1
           : fbx_name_matches(name, bytes_of("Z")) ? 2
                                                   : 0;
}

/* A take that gives no times of its own lasts as long as its keys. */
static void find_span(FbxTake *take, double start_ticks, double end_ticks)
{
    bool is_given = end_ticks > start_ticks;
    take->start = is_given ? start_ticks / FBX_TICKS_PER_SECOND : INFINITY;
    take->end = is_given ? end_ticks / FBX_TICKS_PER_SECOND : -INFINITY;
    for (size_t i = 0; !is_given && i < 3 * take->drivers.count; i++) {
        FbxCurve curve = take->drivers.items[i / 3]->curves[i % 3];
        take->start = curve.count ? fmin(take->start, curve.keys[0].seconds) : take->start;
        take->end = curve.count ? fmax(take->end, curve.keys[curve.count - 1].seconds) : take->end;
    }
}

static void read_curve_node(FbxTree *tree, FbxTake *take, const FbxObject *object, FbxDriver driver)
{
    for (int i = 0; i < 3; i++)
        driver.defaults.raw[i] = fbx_float(object, (const char *[]){"d|X", "d|Y", "d|Z"}[i], NAN);
    FBX_EACH (link, object->children, "AnimationCurve") {
        if (fbx_spend(tree, object->node, sizeof driver))
            driver.curves[part_named(link->property)] =
                fbx_read_curve(tree, link->object->node, &take->arena);
    }
    for (const FbxLink *link = object->parents;
         link && fbx_spend(tree, object->node, sizeof driver); link = link->next) {
        driver.property = link->property;
        driver.is_echo = fbx_is(link->object, "Geometry");
        if (driver.property.size)
            add_driver(take, link->object, driver);
    }
}

FbxTake fbx_read_stack(FbxTree *tree, const FbxObject *stack)
{
    FbxTake take = {stack->name};
    bool is_lowest = true;
    FBX_EACH (layer, stack->children, "AnimationLayer") {
        FbxDriver driver = {.weight = is_lowest ? 1 : fbx_float(layer->object, "Weight", 100) / 100,
                            .adds = !is_lowest && fbx_option(layer->object, "BlendMode", 0) == 0};
        is_lowest = false;
        if (fbx_option(layer->object, "Mute", 0))
            continue;
        FBX_EACH (link, layer->object->children, "AnimationCurveNode") {
            if (!fbx_spend(tree, link->object->node, sizeof driver))
                return take;
            read_curve_node(tree, &take, link->object, driver);
        }
    }
    FbxNode start = fbx_property(stack, bytes_of("LocalStart")),
            end = fbx_property(stack, bytes_of("LocalStop"));
    find_span(&take, fbx_number(&start, 0, 0), fbx_number(&end, 0, 0));
    return take;
}

static void read_channel(FbxTree *tree, FbxTake *take, const FbxObject *object,
                         const FbxNode *channel, Bytes property)
{
    FbxDriver driver = {.defaults = VEC3(NAN, NAN, NAN), .weight = 1, .property = property};
    const FbxNode *first = fbx_child(channel, "Channel");
    for (const FbxNode *part = first ? first : channel; part;
         part = first ? fbx_next(part, "Channel") : NULL) {
        int index = first ? part_named(fbx_text(part, 0)) : 0;
        driver.curves[index] = fbx_read_curve(tree, part, &take->arena);
        driver.defaults.raw[index] = (float)fbx_number(fbx_child(part, "Default"), 0, NAN);
    }
    add_driver(take, object, driver);
}

FbxTake fbx_read_old_take(FbxTree *tree, const FbxObjects *objects, const FbxNode *node)
{
    FbxTake take = {fbx_text(node, 0)};
    for (const FbxNode *model = fbx_child(node, "Model"); model; model = fbx_next(model, "Model")) {
        const FbxObject *object = fbx_find_object(objects, model, 0);
        for (const FbxNode *channel = fbx_child(model, "Channel"); object && channel;
             channel = fbx_next(channel, "Channel")) {
            if (!bytes_is(fbx_text(channel, 0), "Transform")) {
                read_channel(tree, &take, object, channel, fbx_text(channel, 0));
                continue;
            }
            for (const FbxNode *part = fbx_child(channel, "Channel"); part;
                 part = fbx_next(part, "Channel"))
                for (int i = 0; i < FBX_MOVING_COUNT; i++)
                    if (bytes_is(fbx_text(part, 0), (const char *[]){"T", "R", "S"}[i]))
                        read_channel(tree, &take, object, part, bytes_of(fbx_moving_names[i]));
        }
    }
    const FbxNode *span = fbx_child(node, "LocalTime");
    find_span(&take, fbx_number(span, 0, 0), fbx_number(span, 1, 0));
    return take;
}

void fbx_take_free(FbxTake *take)
{
    arena_free(&take->arena);
    array_free(&take->drivers);
    id_map_free(&take->first_by_key);
    id_map_free(&take->last_by_key);
}

const FbxDriver *fbx_take_driver(const FbxTake *take, const FbxObject *object, Bytes property)
{
    uint32_t number = id_map_get(&take->first_by_key, driver_key(object, property));
    FbxDriver *first = number ? take->drivers.items[number - 1] : NULL;
    for (FbxDriver *driver = first; driver; driver = driver->next)
        driver->is_used = true;
    return first;
}

Vec3 fbx_drive(const FbxDriver *driver, double seconds, Vec3 value, bool is_scale)
{
    for (; driver; driver = driver->next) {
        for (int i = 0; i < 3; i++) {
            float own = driver->curves[i].count ? fbx_curve_at(driver->curves[i], seconds)
                                                : driver->defaults.raw[i];
            if (driver->adds)
                own = is_scale ? value.raw[i] * own : value.raw[i] + own;
            own = driver->weight == 1 ? own : glm_lerp(value.raw[i], own, driver->weight);
            value.raw[i] = isfinite(own) ? own : value.raw[i];
        }
    }
    return value;
}
