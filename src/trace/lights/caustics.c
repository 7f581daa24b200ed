#include "trace/lights/caustics.h"

#include "trace/lights/photons.h"

/* Of the rays from a place that a glint lights. Half or twice this does nearly as well. */
#define AIMED_SHARE 0.08F

#define CELLS_PER_FLIGHT 4   /* across the way that a typical photon flies from its glance */
#define GLINT_VARIANCES 2.5F /* a glint's squared radius, over the variance of its photons */

enum { MIN_PHOTONS_IN_A_GLINT = 4 };

/* A glint looks much the same from all over a cell that is small beside the distance to it. The
 * mean is of square roots, so that the few photons that fly very far do not decide. */
static float choose_cells_per_metre(const Photons *photons)
{
    float sum = 0;
    for (size_t i = 0; i < photons->count; i++)
        sum += sqrtf(length(photons->items[i].landing - photons->items[i].glance));
    return CELLS_PER_FLIGHT / square(sum / (float)photons->count);
}

/* 16 bits for each axis, and never 0. The grid's planes avoid round numbers, where walls stand. */
ALWAYS_INLINE Id cell_at(const CausticMap *map, Vector point)
{
    Vector place = min4(max4(point * map->cells_per_metre + 32768.37F, splat(1)), splat(65535));
    Int4 cell = __builtin_convertvector(place, Int4);
    return (Id)cell[X] << 32 | (Id)cell[Y] << 16 | (Id)cell[Z];
}

/* The photons that came from one instance to one cell. */
typedef struct {
    Id cell;
    Vector mean;   /* of their glances, by power */
    float scatter; /* the sum of their squared distances from it, by power */
    float power;
    uint32_t count;
} Cluster;

typedef ARRAY(Cluster) Clusters;

static Clusters gather(const CausticMap *map, const Photons *photons)
{
    Clusters clusters = {0};
    IdMap by_key = {0};
    for (size_t i = 0; i < photons->count; i++) {
        const Photon *photon = &photons->items[i];
        Id cell = cell_at(map, photon->landing);
        Id key = id_derive(cell, photon->instance);
        uint32_t number = id_map_get(&by_key, key);
        if (!number) {
            array_push(&clusters, (Cluster){cell});
            number = (uint32_t)clusters.count;
            id_map_put(&by_key, key, number);
        }
        ASSERT(clusters.items);
        /* A running mean and variance, which no large sums cancel in (West, 1979). */
        Cluster *cluster = &clusters.items[number - 1];
        Vector offset = photon->glance - cluster->mean;
        cluster->count++;
        cluster->power += photon->power;
        cluster->mean += offset * (photon->power / cluster->power);
        cluster->scatter += photon->power * dot(offset, photon->glance - cluster->mean);
    }
    id_map_free(&by_key);
    return clusters;
}

/* A cell keeps only its strongest glint. */
static void add_glint(CausticMap *map, const Cluster *cluster)
{
    uint32_t rival = id_map_get(&map->by_cell, cluster->cell);
    if (cluster->count < MIN_PHOTONS_IN_A_GLINT || !(cluster->scatter > 0) ||
        (rival && map->glints.items[rival - 1].power >= cluster->power))
        return;
    float variance = cluster->scatter / cluster->power;
    array_push(&map->glints, (Glint){cluster->mean, GLINT_VARIANCES * variance, cluster->power});
    id_map_put(&map->by_cell, cluster->cell, (uint32_t)map->glints.count);
}

void caustic_map_build(CausticMap *map, const Tracer *tracer)
{
    *map = (CausticMap){0};
    Photons photons = photons_shoot(tracer);
    if (!photons.count)
        return;
    map->cells_per_metre = choose_cells_per_metre(&photons);
    Clusters clusters = gather(map, &photons);
    for (size_t i = 0; i < clusters.count; i++)
        add_glint(map, &clusters.items[i]);
    array_free(&clusters);
    array_free(&photons);
}

void caustic_map_free(CausticMap *map)
{
    array_free(&map->glints);
    id_map_free(&map->by_cell);
}

/* The directions in which a glint lies. */
typedef struct {
    Vector axis;
    float versine;
} Cone;

/* False unless a mostly diffuse surface faces a glint small enough to be worth aiming at. */
ALWAYS_INLINE bool find_cone(const CausticMap *map, const Surface *surface, const Bsdf *bsdf,
                             Cone *cone)
{
    uint32_t found = id_map_get(&map->by_cell, cell_at(map, surface->position));
    if (!found || brightness(bsdf->diffuse) < 0.5F * brightness(bsdf->albedo))
        return false;
    const Glint *glint = &map->glints.items[found - 1];
    Vector offset = glint->center - surface->position;
    float distance_squared = dot(offset, offset);
    /* For a narrow cone the versine is half the squared sine. The floor keeps the pdf finite. */
    *cone = (Cone){offset / sqrtf(distance_squared),
                   glint->radius_squared / distance_squared / 2 + 1e-5F};
    return cone->versine < 0.25F && dot(offset, surface->face_normal) > 0;
}

static bool sample_within(Cone cone, const Bsdf *bsdf, Float4 u, BsdfSample *sample)
{
    Basis around = basis_around(cone.axis);
    Vector direction = basis_apply(&around, sample_cone(cone.versine, u[0], u[1]));
    Scattering scattering = bsdf_evaluate(bsdf, direction);
    *sample =
        (BsdfSample){direction, scattering.value / scattering.pdf, scattering.pdf, LOBE_DIFFUSE};
    return scattering.pdf > 1e-12F;
}

HOT bool caustic_map_sample(const CausticMap *map, const Surface *surface, const Bsdf *bsdf,
                            Float4 u, BsdfSample *sample)
{
    Cone cone;
    if (!map->glints.count || !find_cone(map, surface, bsdf, &cone))
        return bsdf_sample(bsdf, u, sample);

    bool is_aimed = u[2] < AIMED_SHARE;
    u[2] = (u[2] - AIMED_SHARE) * (1 / (1 - AIMED_SHARE));
    if (!(is_aimed ? sample_within(cone, bsdf, u, sample) : bsdf_sample(bsdf, u, sample)))
        return false;

    /* The weight is over the BSDF's pdf so far, and should be over that of both ways together. */
    Vector chord = sample->direction - cone.axis;
    bool is_in_cone = is_aimed || dot(chord, chord) < 2 * cone.versine;
    float cone_pdf = is_in_cone ? 1 / (2 * PI * cone.versine) : 0;
    sample->weight /= 1 - AIMED_SHARE + AIMED_SHARE * cone_pdf / sample->pdf;
    return true;
}
