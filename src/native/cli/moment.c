#include "native/cli/moment.h"

#include "base/text/number.h"
#include "formats/file_types.h"
#include "scene/animation/timeline.h"
#include "scene/variants.h"

static bool read_number(const char *word, double *number)
{
    return word[0] && number_parse(bytes_of(word), number) == strlen(word) && isfinite(*number);
}

bool moment_check(Moment moment, Error *error)
{
    return !moment.at || read_number(moment.at, &(double){0}) ||
           error_set(error, "--at needs a time in seconds, such as 1.5, not \"%s\"", moment.at);
}

/* A name goes before an index, since a clip may be called "2". */
static const Clip *find_clip(const Scene *scene, const ClipList *clips, const char *word)
{
    for (size_t i = 0; i < clips->count; i++)
        if (strcmp(pool_string(&scene->pool, clips->items[i]->name), word) == 0)
            return clips->items[i];
    double index;
    bool is_index = read_number(word, &index) && index == floor(index) && index >= 0;
    return is_index && index < (double)clips->count ? clips->items[(size_t)index] : NULL;
}

static bool report_clips(const Scene *scene, const ClipList *clips, const char *file,
                         const char *word, Error *error)
{
    Buffer names = {0};
    for (size_t i = 0; i < clips->count; i++)
        buffer_format(&names, "%s\"%s\"", i ? ", " : "",
                      pool_string(&scene->pool, clips->items[i]->name));
    error_write(error, "%s has no clip \"%s\"; it has %s", file, word,
                names.size ? buffer_string(&names) : "none");
    buffer_free(&names);
    return false;
}

bool moment_show(Moment moment, Scene *scene, const char *file, bool must_play, Error *error)
{
    if (moment.variant && !variants_force(scene, moment.variant, error))
        return error_prefix(error, "%s", file);
    ClipList clips = {0};
    timeline_list_clips(scene, &clips);
    const Clip *clip = moment.clip ? find_clip(scene, &clips, moment.clip) : NULL;
    if (!moment.clip && clips.count && import_is_model(file) && (must_play || moment.at))
        clip = clips.items[0];
    bool ok = clip || !moment.clip || report_clips(scene, &clips, file, moment.clip, error);
    array_free(&clips);

    double seconds = 0;
    if (moment.at)
        read_number(moment.at, &seconds);
    if (clip)
        playhead_set_mode(scene, PLAY_SOLO, clip);
    playhead_seek(scene, CLAMP(seconds, 0, MAX_SECONDS));
    scene_update(scene);
    return ok;
}
