/* tree.h: the hierarchy as the Objects panel lists it: one row for each object that is not folded
 * away. The rows are a flat array, so the page can ask for any screenful of a million. */
#pragma once

#include "edit/command/command.h"

enum { NO_ROW = -1 };

typedef struct {
    Entity entity;
    uint32_t depth : 31;
    uint32_t is_context : 1; /* it does not match the search, but a descendant does */
} TreeRow;

/* A zeroed tree is ready to use. */
typedef struct {
    ARRAY(TreeRow) rows;
    IdMap folds;   /* by object id, for those that were ever opened or closed */
    Buffer search; /* while it is not empty, the rows are the matches and their ancestors */
    Id range_start, range_end; /* of the last range that was selected */

    /* What `rows` was made from. */
    bool is_current;
    uint32_t revision;
    Id stage;
} Tree;

void tree_free(Tree *tree);

/* Lists the rows again, if anything that they depend on has changed. */
void tree_update(Tree *tree, const Scene *scene);

void tree_set_search(Tree *tree, Bytes text);
bool tree_is_open(const Tree *tree, const Scene *scene, Entity entity);
void tree_set_open(Tree *tree, const Scene *scene, Entity entity, bool is_open);

/* NO_ROW if the object is not listed. */
int32_t tree_find_row(const Tree *tree, Entity entity);

/* `sibling` if it is present, or else the nearest later or earlier one that is. */
Entity tree_present_from(const Scene *scene, Entity sibling, bool is_forwards);

/* The name of the picture that stands for an object: "mesh", "light", "prefab" and so on. */
const char *tree_icon(const Scene *scene, Entity entity);
