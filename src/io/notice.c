#include "io/notice.h"

#include "base/json/json_writer.h"

#include <stdarg.h>

static void send(Tasks *tasks, NoticeLevel level, const char *text, const Offer *offers,
                 size_t count)
{
    static const char *const levels[] = {"info", "warning", "error"};
    Buffer json = {0};
    JsonWriter writer = {&json};
    json_begin_object(&writer);
    json_write_string(json_key(&writer, "level"), levels[level]);
    json_write_string(json_key(&writer, "text"), text);
    json_begin_array(json_key(&writer, "offers"));
    for (size_t i = 0; i < count; i++) {
        json_begin_object(&writer);
        json_write_string(json_key(&writer, "label"), offers[i].label);
        json_write_raw(json_key(&writer, "command"), bytes_of(offers[i].command));
        if (offers[i].sequel)
            json_write_raw(json_key(&writer, "sequel"), bytes_of(offers[i].sequel));
        json_end_object(&writer);
    }
    json_end_array(&writer);
    json_end_object(&writer);
    tasks_ask(tasks, NULL, (Request){REQUEST_NOTICE, .bytes = buffer_bytes(&json)}, NULL, NULL);
    buffer_free(&json);
}

void notice_send(Tasks *tasks, NoticeLevel level, const char *format, ...)
{
    Error text;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&text, format, arguments);
    va_end(arguments);

    if (level == NOTICE_WARNING)
        warnings_add(&tasks->warnings, "%s", text.message);
    send(tasks, level, text.message, NULL, 0);
}

void notice_offer(Tasks *tasks, const char *text, const Offer *offers, size_t count)
{
    if (tasks->is_interactive)
        send(tasks, NOTICE_WARNING, text, offers, count);
}
