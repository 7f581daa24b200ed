/* Seeded random walks over a whole editing run, after each step of which no work may be gone.
 *
 *     walk_test [FIRST_SEED [COUNT]]
 *
 * A walk that fails prints its seed and its commands. With a COUNT of 1, also what each changed. */
#include "walk/walk.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS_IN_A_WALK = 120 };

static const struct {
    WalkStep *take;
    uint32_t weight;
} steps[] = {
    {step_edit, 26},         {step_mark, 22},         {step_undo, 7}, {step_resolve, 7},
    {step_preview, 2},       {step_drag, 2},          {step_lock, 1}, {step_catch_up, 16},
    {step_write_outside, 4}, {step_disturb_files, 2}, {step_file, 3}, {step_reimport, 2},
    {step_slow_save, 2},     {step_fill_disk, 2},     {step_kill, 2}, {step_tool, 2},
};

typedef struct {
    uint64_t seed, end_seed;
    bool logs_changes;
    Walk *walk; /* the one under way */
} Run;

static WalkStep *choose_step(Random *random)
{
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        total += steps[i].weight;
    size_t index = 0;
    for (uint32_t left = random_below(random, total); left >= steps[index].weight; index++)
        left -= steps[index].weight;
    return steps[index].take;
}

static void no_walk_loses_work(void **state)
{
    for (Run *run = *state; run->seed < run->end_seed; run->seed++) {
        Walk *walk = run->walk = walk_create(run->seed, run->logs_changes);
        for (size_t i = 0, tab = 0; i < STEPS_IN_A_WALK; i++) {
            tab ^= walk_chance(walk, 4);
            choose_step (&walk->random)(walk, &walk->tabs[tab]);
        }
        run->walk = NULL;
        walk_free(walk);
        if (run->seed % 1000 == 0)
            print_message("reached seed %llu\n", (unsigned long long)run->seed);
    }
}

int main(int argc, char **argv)
{
    Run run = {argc > 1 ? strtoull(argv[1], NULL, 10) : 1};
    run.end_seed = run.seed + (argc > 2 ? strtoull(argv[2], NULL, 10) : 40);
    run.logs_changes = run.end_seed == run.seed + 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(no_walk_loses_work, &run)};
    int failure_count = cmocka_run_group_tests(tests, NULL, NULL);
    if (run.walk)
        fprintf(stderr, "%sThat was seed %llu.\n", buffer_string(&run.walk->log),
                (unsigned long long)run.seed);
    return failure_count;
}
