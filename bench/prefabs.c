/* How long 10,000 instances of a ten-part prefab take to follow an edit of that prefab: from the
 * command's text to an up-to-date frame. The yardstick is making the same change to each instance's
 * own part, as one must without prefabs. */
#include "edit/command/command.h"
#include "edit/commands/edit_commands.h"
#include "scene/selection.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { INSTANCE_COUNT = 10000, PART_COUNT = 10, RUN_COUNT = 21 };

/* Returns the milliseconds of processor time that it took. */
static double run(Commands *commands, Buffer *command)
{
    Buffer result = {0};
    Error error;
    clock_t start = clock();
    if (!commands_run_text(commands, buffer_bytes(command), &result, &error))
        fatal("%s", error.message);
    double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    buffer_free(&result);
    buffer_free(command);
    return milliseconds;
}

static double run_text(Commands *commands, const char *text)
{
    Buffer command = {0};
    buffer_append_string(&command, text);
    return run(commands, &command);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sets a field of the selection, to a new value each time. */
static double median_set(Commands *commands, const char *field)
{
    double times[RUN_COUNT];
    for (int i = 0; i < RUN_COUNT; i++) {
        Buffer command = {0};
        buffer_format(&command, "{\"op\":\"set\",\"field\":\"%s\",\"value\":%d}", field, i + 2);
        times[i] = run(commands, &command);
    }
    qsort(times, RUN_COUNT, sizeof *times, compare);
    return times[RUN_COUNT / 2];
}

static void build(Commands *commands)
{
    Buffer command = {0};
    run_text(commands, "{\"op\":\"add\",\"shape\":\"cube\",\"name\":\"Seat\"}");
    run_text(commands, "{\"op\":\"add\",\"shape\":\"cube\",\"name\":\"Leg\",\"parent\":\"Seat\"}");
    for (int i = 2; i < PART_COUNT; i++)
        run_text(commands, "{\"op\":\"add\",\"shape\":\"cube\",\"parent\":\"Seat\"}");
    run_text(commands, "{\"op\":\"prefab.create\",\"target\":\"Seat\",\"name\":\"Chair\"}");
    buffer_format(&command, "{\"op\":\"array\",\"pattern\":\"line\",\"count\":%d}", INSTANCE_COUNT);
    run(commands, &command);
}

int main(void)
{
    static Scene scene;
    History history;
    Commands commands;
    scene_init(&scene, 1);
    history_init(&history, &scene);
    commands_init(&commands, &history);
    edit_commands_register(&commands);
    build(&commands);
    ASSERT(scene.frame.renderables.count == INSTANCE_COUNT * PART_COUNT);

    /* An override of one leg, applied: unlike editing the prefab alone, the scene stays on show. */
    double times[RUN_COUNT];
    for (int i = 0; i < RUN_COUNT; i++) {
        Buffer command = {0};
        buffer_format(
            &command,
            "{\"op\":\"set\",\"target\":\"Seat/Leg\",\"field\":\"transform.scale.y\",\"value\":%d}",
            i + 2);
        run(&commands, &command);
        uint64_t revision = scene.frame.revision;
        times[i] = run_text(&commands, "{\"op\":\"prefab.apply\",\"target\":\"Seat\"}");
        ASSERT(scene.frame.revision - revision == INSTANCE_COUNT - 1);
    }
    qsort(times, RUN_COUNT, sizeof *times, compare);

    selection_clear(&scene);
    for (Entity e = scene_first(&scene, NO_ENTITY); e; e = scene_next(&scene, e, NO_ENTITY))
        if (strcmp(scene_name(&scene, e), "Leg") == 0)
            selection_set(&scene, e, true);
    double one_by_one = median_set(&commands, "transform.scale.x");
    printf("Through the prefab      %6.1f ms\nOn each instance's own  %6.1f ms  (%.1fx)\n",
           times[RUN_COUNT / 2], one_by_one, one_by_one / times[RUN_COUNT / 2]);
    return 0;
}
