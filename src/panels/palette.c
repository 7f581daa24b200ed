/* Finds the entries of a list that a few typed letters stand for. */
#include "base/text/search.h"
#include "edit/command/arguments.h"
#include "panels/keywords.h"

#include <ctype.h>

enum { MOST_MATCHES = 200 };

/* How one typed word occurs in a text, from worst to best. */
typedef enum { FIT_NONE, FIT_ABBREVIATION, FIT_INSIDE, FIT_WORD_START, FIT_START } Fit;

typedef struct {
    size_t index, length;
    int score;
} Match;

static bool starts_word(Bytes text, size_t at)
{
    return at == 0 || !isalnum(text.data[at - 1]);
}

/* Whether each letter of `word` starts a word of `text` or follows the letter before it, as in "mp"
 * or "mapre" for "Make Prefab". */
static bool abbreviates(Bytes word, Bytes text)
{
    size_t matched = 0;
    bool is_in_run = false;
    for (size_t at = 0; at < text.size && matched < word.size; at++) {
        is_in_run = (is_in_run || starts_word(text, at)) && text.data[at] == word.data[matched];
        matched += is_in_run;
    }
    return matched == word.size;
}

static Fit fit(Bytes word, Bytes text)
{
    Fit best = abbreviates(word, text) ? FIT_ABBREVIATION : FIT_NONE;
    for (size_t at = 0; at + word.size <= text.size; at++) {
        if (!bytes_equal(bytes_slice(text, at, word.size), word))
            continue;
        if (starts_word(text, at))
            return at ? FIT_WORD_START : FIT_START;
        best = FIT_INSIDE;
    }
    return best;
}

/* A keyword counts for less than the start of one of the label's own words, and a whole keyword
 * for more than letters inside one. */
static int keyword_score(Bytes word, Bytes words)
{
    int best = 0;
    for (int place = 0; words.size; place++) {
        Bytes keyword = bytes_take_until(&words, ' ');
        if (bytes_equal(keyword, word))
            return place ? 20 - MIN(place, 3) : 25; /* the first is as good as its name */
        if (word.size >= 2 && fit(word, keyword) == FIT_START)
            best = MAX(best, 13 - MIN(place, 3));
    }
    return best;
}

/* 0 unless every typed word occurs in the label, the group or the keywords. The label counts a
 * little more than the group. */
static int score(Bytes typed, Bytes label, Bytes group, Bytes words)
{
    int total = 1;
    while (typed.size) {
        Bytes word = bytes_take_until(&typed, ' ');
        int in_label = (int)fit(word, label) * 8;
        int in_group = (int)fit(word, group) * 7;
        int in_keywords = keyword_score(word, words);
        if (!in_label && !in_group && !in_keywords)
            return 0;
        total += MAX(MAX(in_label, in_group), in_keywords);
    }
    return total;
}

static int compare_matches(const void *a_pointer, const void *b_pointer)
{
    const Match *a = a_pointer;
    const Match *b = b_pointer;
    if (a->score != b->score)
        return b->score - a->score;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static Bytes simplified(Search *search, const Json *text, Buffer *storage)
{
    return search_simplify(search, bytes_of(json_string_or(text, "")), storage);
}

/* Each of "labels" is a label and its group. Gives the indices of the matches, best first: of two
 * that fit as well, the shorter leaves less untyped. With nothing typed they keep their order.
 * With "keywords" the labels are those of commands, which other words find too. */
static bool run_match(Call *call)
{
    const char *text = argument_text(call, "text", "");
    bool uses_keywords = argument_bool(call, "keywords", false);
    Search search = search_create(bytes_trim(bytes_of(text)));
    Bytes typed = buffer_bytes(&search.wanted);
    Buffer group_storage = {0};
    const Json *labels = json_get(call->arguments, "labels");

    ARRAY(Match) matches = {0};
    for (size_t i = 0; i < json_length(labels); i++) {
        const Json *shown = json_at(json_at(labels, i), 0);
        const char *words = uses_keywords ? keywords_of(json_string_or(shown, "")) : "";
        Bytes label = simplified(&search, shown, &search.name);
        Bytes group = simplified(&search, json_at(json_at(labels, i), 1), &group_storage);
        Match match = {i, typed.size ? label.size : 0, score(typed, label, group, bytes_of(words))};
        if (match.score)
            array_push(&matches, match);
    }
    search_free(&search);
    buffer_free(&group_storage);
    array_sort(&matches, compare_matches);

    json_begin_array(call->result);
    for (size_t i = 0; i < MIN(matches.count, MOST_MATCHES); i++)
        json_write_integer(call->result, (int64_t)matches.items[i].index);
    json_end_array(call->result);
    array_free(&matches);
    return true;
}

static const Command commands[] = {
    {"palette.match", COMMAND_QUERY, run_match,
     .arguments = ARGUMENTS({"text", ARG_TEXT, REQUIRED}, {"labels", ARG_JSON, REQUIRED},
                            {"keywords", ARG_BOOL})},
};

const CommandGroup palette_commands = COMMAND_GROUP("Palette", commands);
