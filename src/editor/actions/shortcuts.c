#include "editor/actions/shortcuts.h"

#include "base/bytes.h"

#include <ctype.h>
#include <stdio.h>

static const Action *find_shortcut(const KeyPress *press, bool shift, const char *key)
{
    char chord[64];
    snprintf(chord, sizeof chord, "%s%s%s%s", press->mod ? "Mod+" : "", press->alt ? "Alt+" : "",
             shift ? "Shift+" : "", key);
    for (size_t i = 0; i < action_count; i++)
        for (Bytes rest = bytes_of(actions[i].shortcuts); rest.size;)
            if (bytes_is(bytes_take_until(&rest, ' '), chord))
                return &actions[i];
    return NULL;
}

/* The character typed counts first, so that Z undoes wherever the layout puts it. Where that is no
 * Latin letter (Cyrillic, Option on a Mac, Shift with a digit), the key's place counts. */
const Action *shortcut_action(const KeyPress *press)
{
    unsigned char first = (unsigned char)press->key[0];
    bool is_one_character = first && first < 128 && !press->key[1];
    if (is_one_character && isalpha(first))
        return find_shortcut(press, press->shift, (char[]){(char)toupper(first), 0});

    /* Shift is how a sign such as ? is typed, and no modifier of it. */
    const Action *action = find_shortcut(press, press->shift && !is_one_character, press->key);
    Bytes code = bytes_of(press->code);
    if (!action &&
        (bytes_starts_with(code, "Digit") || (bytes_starts_with(code, "Key") && !is_one_character)))
        action = find_shortcut(press, press->shift, press->code + code.size - 1);
    return action;
}
