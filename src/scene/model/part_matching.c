/* Passes pair the parts that agree in some traits, the strongest evidence first. A pair can settle
 * others, such as its children, so after each pass that finds one they start over. */
#include "scene/model/part_matching.h"

enum { MOST_RESTARTS = 48, MOST_RETIRED = 10000 };

enum {
    NAME = 1 << TRAIT_NAME,
    SHAPE = 1 << TRAIT_SHAPE,
    PLACE = 1 << TRAIT_PLACE,
    LABEL = 1 << TRAIT_LABEL,
    OWNER = 1 << TRAIT_COUNT,
    OR_RETIRED = OWNER << 1, /* no trait: the pass considers retired parts too */
};

typedef enum {
    PAIR_TWINS,      /* in their order, since nothing would change if two were swapped */
    PAIR_IF_LAST,    /* if they are the only unpaired two that agree so */
    PAIR_IF_ALONE,   /* if no other part agrees so, paired or not */
    PAIR_BY_CHILD,   /* if they are the parents of a pair */
    PAIR_WITH_DOUBT, /* in their order */
} Rule;

typedef struct {
    unsigned traits; /* 0 ends a list */
    Rule rule;
    PartKind only_for; /* or 0 */
} Pass;

static const Pass named_passes[] = {
    {NAME | SHAPE | PLACE | LABEL | OWNER | OR_RETIRED, PAIR_TWINS},
    /* Exporters number meshes afresh: "Cube.001". The name of the node says more. */
    {SHAPE | PLACE, PAIR_IF_LAST, PART_MESH},
    {PLACE | LABEL, PAIR_IF_ALONE, PART_MESH},
    {NAME | OR_RETIRED, PAIR_IF_ALONE},
    {NAME | SHAPE | PLACE | OWNER | OR_RETIRED, PAIR_IF_LAST},
    {NAME | SHAPE | LABEL | OWNER, PAIR_IF_LAST},
    {NAME | SHAPE | OWNER, PAIR_IF_LAST},
    {NAME | SHAPE | PLACE | OR_RETIRED, PAIR_IF_LAST},
    {NAME | SHAPE, PAIR_IF_LAST},
    {NAME, PAIR_BY_CHILD, PART_NODE},
    {NAME | LABEL | OWNER, PAIR_IF_ALONE},
    {NAME | PLACE | OWNER, PAIR_IF_ALONE},
    {NAME | LABEL, PAIR_IF_ALONE},
    {NAME | PLACE, PAIR_IF_ALONE},
    {NAME | OWNER, PAIR_IF_ALONE},
    {NAME, PAIR_IF_ALONE},
    {NAME | SHAPE | OWNER, PAIR_WITH_DOUBT},
    {NAME | PLACE | OWNER, PAIR_WITH_DOUBT},
    {NAME | OWNER, PAIR_WITH_DOUBT},
    {NAME, PAIR_WITH_DOUBT},
    {0},
};

/* A slot is first of all its triangles, whichever material they have now. */
static const Pass slot_passes[] = {
    {OWNER | NAME | SHAPE | PLACE | LABEL | OR_RETIRED, PAIR_TWINS},
    {OWNER | SHAPE | PLACE | OR_RETIRED, PAIR_IF_LAST},
    {OWNER | NAME | SHAPE, PAIR_IF_LAST},
    {OWNER | NAME | PLACE, PAIR_IF_LAST},
    {OWNER | NAME | OR_RETIRED, PAIR_IF_ALONE},
    {OWNER | NAME | LABEL, PAIR_IF_ALONE},
    {OWNER | SHAPE, PAIR_IF_ALONE},
    {OWNER, PAIR_IF_ALONE},
    {OWNER | NAME, PAIR_WITH_DOUBT},
    {0},
};

typedef struct {
    PartKind kind;
    const PartList *old;
    PartList *fresh;
    const PartList *owners; /* of the fresh parts */
    Warnings *doubts;

    bool *is_taken;      /* by old part */
    uint32_t *old_index; /* by fresh part, once it is paired */
    uint32_t *paired_in; /* by fresh part: the number of the pass that did it, or 0 */
    uint32_t pass_number;
    size_t pair_count;
} Matcher;

static Id signature(const PartIdentity *part, Id owner, unsigned traits)
{
    Id hash = traits & OWNER ? owner : 0;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++)
        if (traits & 1U << trait)
            hash = id_scramble(hash + 1) + part->traits[trait];
    return hash;
}

static Id fresh_owner(const Matcher *matcher, const PartIdentity *part)
{
    return part->owner_index == MODEL_NONE ? 0 : matcher->owners->items[part->owner_index].key;
}

/* False while the pass needs a parent that is not known. One that this very pass has paired counts
 * only for twins: other children deserve the stronger passes first. */
static bool fresh_signature(const Matcher *matcher, size_t index, Pass pass, Id *result)
{
    const PartIdentity *part = &matcher->fresh->items[index];
    if (pass.traits & OWNER && matcher->kind == PART_NODE && part->owner_index != MODEL_NONE) {
        uint32_t number = matcher->paired_in[part->owner_index];
        if (!number || (number == matcher->pass_number && pass.rule != PAIR_TWINS))
            return false;
    }
    *result = signature(part, fresh_owner(matcher, part), pass.traits);
    return true;
}

static void pair(Matcher *matcher, size_t old, size_t fresh)
{
    matcher->fresh->items[fresh].key = matcher->old->items[old].key;
    matcher->is_taken[old] = true;
    matcher->old_index[fresh] = (uint32_t)old;
    matcher->paired_in[fresh] = matcher->pass_number;
    matcher->pair_count++;
}

/* The old parts that a pass considers, chained in their order by signature. Links are 1 + an index.
 */
typedef struct {
    IdMap first;
    uint32_t *next;
} Candidates;

static Candidates list_candidates(const Matcher *matcher, Pass pass)
{
    const PartList *old = matcher->old;
    Candidates candidates = {.next = NEW(uint32_t, old->count)};
    for (size_t i = pass.traits & OR_RETIRED ? old->count : old->live_count; i--;) {
        if (matcher->is_taken[i] && pass.rule != PAIR_IF_ALONE)
            continue;
        Id key = signature(&old->items[i], old->items[i].owner, pass.traits);
        candidates.next[i] = id_map_get(&candidates.first, key);
        id_map_put(&candidates.first, key, (uint32_t)i + 1);
    }
    return candidates;
}

static IdMap count_rivals(const Matcher *matcher, Pass pass)
{
    IdMap counts = {0};
    Id key;
    for (size_t i = 0; i < matcher->fresh->count; i++)
        if ((!matcher->paired_in[i] || pass.rule == PAIR_IF_ALONE) &&
            fresh_signature(matcher, i, pass, &key))
            id_map_put(&counts, key, id_map_get(&counts, key) + 1);
    return counts;
}

static void pair_by_traits(Matcher *matcher, Pass pass)
{
    bool must_be_sure = pass.rule == PAIR_IF_LAST || pass.rule == PAIR_IF_ALONE;
    Candidates candidates = list_candidates(matcher, pass);
    IdMap rivals = must_be_sure ? count_rivals(matcher, pass) : (IdMap){0};
    for (size_t i = 0; i < matcher->fresh->count; i++) {
        Id key;
        if (matcher->paired_in[i] || !fresh_signature(matcher, i, pass, &key))
            continue;
        uint32_t link = id_map_get(&candidates.first, key);
        if (!link || matcher->is_taken[link - 1])
            continue;
        uint32_t next = candidates.next[link - 1];
        if (must_be_sure && (next || id_map_get(&rivals, key) > 1))
            continue;
        pair(matcher, link - 1, i);
        if (next)
            id_map_put(&candidates.first, key, next);
        if (pass.rule == PAIR_WITH_DOUBT)
            warnings_add(matcher->doubts, "%s", matcher->fresh->items[i].name);
    }
    id_map_free(&rivals);
    id_map_free(&candidates.first);
    memory_free(candidates.next);
}

static void pair_by_children(Matcher *matcher)
{
    const PartList *old = matcher->old;
    IdMap unpaired = {0};
    for (size_t i = 0; i < old->live_count; i++)
        if (!matcher->is_taken[i])
            id_map_put(&unpaired, old->items[i].key, (uint32_t)i + 1);
    for (size_t child = matcher->fresh->count; child--;) {
        int32_t parent = matcher->fresh->items[child].owner_index;
        if (!matcher->paired_in[child] || parent == MODEL_NONE || matcher->paired_in[parent])
            continue;
        uint32_t link = id_map_get(&unpaired, old->items[matcher->old_index[child]].owner);
        if (link && !matcher->is_taken[link - 1] &&
            old->items[link - 1].traits[TRAIT_NAME] ==
                matcher->fresh->items[parent].traits[TRAIT_NAME])
            pair(matcher, link - 1, (size_t)parent);
    }
    id_map_free(&unpaired);
}

static void run_passes(Matcher *matcher)
{
    const Pass *passes = matcher->kind == PART_SLOT ? slot_passes : named_passes;
    size_t most_pairs = MIN(matcher->old->count, matcher->fresh->count);
    uint32_t restart_count = 0;
    for (size_t at = 0; passes[at].traits && matcher->pair_count < most_pairs;) {
        Pass pass = passes[at++];
        if (pass.only_for && pass.only_for != matcher->kind)
            continue;
        size_t earlier_count = matcher->pair_count;
        matcher->pass_number++;
        if (pass.rule == PAIR_BY_CHILD)
            pair_by_children(matcher);
        else
            pair_by_traits(matcher, pass);
        if (matcher->pair_count > earlier_count && at > 1 && restart_count++ < MOST_RESTARTS)
            at = 0;
    }
}

static Id next_key(IdMap *counts, PartKind kind, const PartIdentity *part)
{
    if (kind != PART_SLOT)
        return part_next_key(counts, kind, part->name);
    uint32_t slot = id_map_get(counts, part->owner);
    id_map_put(counts, part->owner, slot + 1);
    return slot;
}

/* A key that an old part has had may still have edits, so no new part gets it. */
static void give_new_keys(const Matcher *matcher)
{
    IdMap is_used = {0};
    IdMap counts = {0};
    if (matcher->pair_count < matcher->fresh->count)
        for (size_t i = 0; i < matcher->old->count; i++)
            id_map_put(&is_used, part_full_key(matcher->kind, &matcher->old->items[i]), 1);
    for (size_t i = 0; i < matcher->fresh->count; i++) {
        PartIdentity *part = &matcher->fresh->items[i];
        part->owner = fresh_owner(matcher, part);
        if (matcher->paired_in[i])
            continue;
        do
            part->key = next_key(&counts, matcher->kind, part);
        while (id_map_get(&is_used, part_full_key(matcher->kind, part)));
    }
    id_map_free(&is_used);
    id_map_free(&counts);
}

static void retire_the_rest(const Matcher *matcher)
{
    PartList *fresh = matcher->fresh;
    for (size_t i = 0; i < matcher->old->count; i++) {
        bool is_recent = i < matcher->old->live_count;
        if (matcher->is_taken[i] ||
            (!is_recent && fresh->count >= fresh->live_count + MOST_RETIRED))
            continue;
        array_push(fresh, matcher->old->items[i]);
        array_last(fresh).name = NULL;
    }
}

void parts_match(const ModelParts *old, ModelParts *parts, Warnings *doubts)
{
    /* Meshes come before their slots. */
    for (PartKind kind = PART_NODE; kind < PART_KIND_END; kind++) {
        PartList *fresh = &parts->lists[kind];
        Matcher matcher = {
            kind,
            &old->lists[kind],
            fresh,
            kind == PART_SLOT ? &parts->lists[PART_MESH] : fresh,
            doubts,
            .is_taken = NEW(bool, old->lists[kind].count),
            .old_index = NEW(uint32_t, fresh->count),
            .paired_in = NEW(uint32_t, fresh->count),
        };
        run_passes(&matcher);
        give_new_keys(&matcher);
        retire_the_rest(&matcher);
        memory_free(matcher.is_taken);
        memory_free(matcher.old_index);
        memory_free(matcher.paired_in);
    }
}
