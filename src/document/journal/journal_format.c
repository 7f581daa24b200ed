#include "document/journal/journal_format.h"

#include "base/json/envelope.h"
#include "base/json/field_json.h"
#include "base/text/utf8.h"
#include "scene/file/record_json.h"

void journal_entry_free(JournalEntry *entry)
{
    array_free(&entry->bases);
    array_free(&entry->saving);
    array_free(&entry->replaced);
    buffer_free(&entry->conflicts);
    buffer_free(&entry->records);
}

static void end_line(JsonWriter *writer)
{
    json_end_object(writer);
    buffer_append_byte(writer->out, '\n');
    writer->needs_comma = false;
}

static void write_ids(JsonWriter *writer, const char *key, const IdArray *ids)
{
    if (!ids->count)
        return;
    json_begin_array(json_key(writer, key));
    for (size_t i = 0; i < ids->count; i++)
        json_write_id(writer, ids->items[i]);
    json_end_array(writer);
}

void journal_write_header(const JournalHeader *header, JsonWriter *writer)
{
    envelope_begin(writer, "journal");
    json_write_string(json_key(writer, "title"), header->title);
    if (header->scene)
        json_write_string(json_key(writer, "scene"), header->scene);
    write_ids(writer, "others", &header->others);
    end_line(writer);
}

static void write_base(const JournalBase *base, JsonWriter *writer)
{
    Buffer converted = {0};
    json_begin_object(writer);
    json_write_id(json_key(writer, "of"), base->document);
    if (base->file)
        json_write_string(json_key(writer, "file"), base->file);
    json_write_id(json_key(writer, "hash"), base->hash);
    if (base->copy)
        json_write_id(json_key(writer, "copy"), base->copy);
    if (base->has_text)
        json_write_text(json_key(writer, "text"), utf8_from_file(base->text, &converted));
    json_end_object(writer);
    buffer_free(&converted);
}

static void write_bases(JsonWriter *writer, const char *key, const JournalBases *bases)
{
    if (!bases->count)
        return;
    json_begin_array(json_key(writer, key));
    for (size_t i = 0; i < bases->count; i++)
        write_base(&bases->items[i], writer);
    json_end_array(writer);
}

/* A model's own material has no record of its own to keep: it comes back with the model. */
void journal_write_record(const Record *record, const Pool *pool, JsonWriter *writer)
{
    json_begin_object(writer);
    if (!record->components || record_has(record, COMPONENT_IMPORTED)) {
        json_write_id(json_key(writer, "remove"), record->id);
    } else {
        if (record_home(record) != SCENE_DOCUMENT)
            json_write_id(json_key(writer, "in"), record_home(record));
        record_to_json(record, pool, json_key(writer, "put"));
    }
    json_end_object(writer);
}

static void write_conflicts(const RecordList *conflicts, const Pool *pool, JsonWriter *writer)
{
    Record mine, theirs;
    json_begin_array(writer);
    for (Bytes rest = buffer_bytes(conflicts);
         record_list_next(&rest, &mine) && record_list_next(&rest, &theirs);) {
        json_begin_object(writer);
        journal_write_record(&mine, pool, json_key(writer, "mine"));
        journal_write_record(&theirs, pool, json_key(writer, "theirs"));
        json_end_object(writer);
    }
    json_end_array(writer);
}

void journal_begin_entry(const JournalEntry *entry, const Pool *pool, JsonWriter *writer)
{
    json_begin_object(writer);
    if (entry->label)
        json_write_string(json_key(writer, "label"), entry->label);
    if (entry->is_outside)
        json_write_bool(json_key(writer, "outside"), true);
    write_bases(writer, "bases", &entry->bases);
    write_bases(writer, "saving", &entry->saving);
    if (entry->lists_conflicts)
        write_conflicts(&entry->conflicts, pool, json_key(writer, "conflicts"));
    write_ids(writer, "replaces", &entry->replaced);
    json_begin_array(json_key(writer, "changes"));
}

void journal_end_entry(JsonWriter *writer)
{
    json_end_array(writer);
    end_line(writer);
}

typedef struct {
    Pool *pool;
    Arena *arena;
    Error *error;
} Reader;

static const char *read_string(const Reader *reader, const Json *json, const char *fallback)
{
    return json_is(json, JSON_STRING) ? arena_string(reader->arena, bytes_of(json->string))
                                      : fallback;
}

static bool read_optional_id(const Reader *reader, const Json *json, Id *id)
{
    return !json || id_read(json, id, reader->error);
}

static bool read_ids(const Reader *reader, const Json *list, IdArray *ids)
{
    ids->count = 0;
    array_extend(ids, json_length(list));
    bool ok = true;
    for (size_t i = 0; ok && i < ids->count; i++)
        ok = id_read(json_at(list, i), &ids->items[i], reader->error);
    return ok;
}

static bool read_header(const Reader *reader, Bytes line, JournalContent *content)
{
    const Json *header = envelope_read(line, "journal", reader->arena, reader->error);
    if (!header)
        return false;
    content->is_version_1 |= json_number_or(json_get(header, "version"), 0) == 1;
    content->header_start = content->valid_size;
    content->header.scene = json_string_or(json_get(header, "scene"), NULL);
    content->header.title = json_string_or(json_get(header, "title"), "Untitled");
    if (id_parse(bytes_of(json_string_or(json_get(header, "base"), "")), &content->old_base.hash))
        content->old_base.file = content->header.scene;
    return read_ids(reader, json_get(header, "others"), &content->header.others);
}

static bool read_bases(const Reader *reader, const Json *list, JournalBases *bases)
{
    for (size_t i = 0; i < json_length(list); i++) {
        const Json *json = json_at(list, i);
        const char *text = read_string(reader, json_get(json, "text"), NULL);
        JournalBase base = {.file = read_string(reader, json_get(json, "file"), NULL),
                            .has_text = text != NULL,
                            .text = bytes_of(text ? text : "")};
        if (!id_read(json_get(json, "of"), &base.document, reader->error) ||
            !id_read(json_get(json, "hash"), &base.hash, reader->error) ||
            !read_optional_id(reader, json_get(json, "copy"), &base.copy))
            return false;
        array_push(bases, base);
    }
    return true;
}

static bool read_record(const Reader *reader, const Json *change, RecordList *records)
{
    Record record = {0};
    Id home = SCENE_DOCUMENT;
    const Json *removed = json_get(change, "remove");
    bool ok = removed ? id_read(removed, &record.id, reader->error) && record.id > SETTINGS_ID
                      : read_optional_id(reader, json_get(change, "in"), &home) &&
                            record_from_json(json_get(change, "put"), home, reader->pool, &record,
                                             reader->error);
    if (ok)
        record_list_push(records, &record);
    return ok;
}

static bool read_conflicts(const Reader *reader, const Json *list, JournalEntry *entry)
{
    entry->lists_conflicts = list != NULL;
    for (size_t i = 0; i < json_length(list); i++) {
        size_t start = entry->conflicts.size;
        if (!read_record(reader, json_get(json_at(list, i), "mine"), &entry->conflicts) ||
            !read_record(reader, json_get(json_at(list, i), "theirs"), &entry->conflicts))
            return false;
        Record mine, theirs;
        Bytes pair = bytes_skip(buffer_bytes(&entry->conflicts), start);
        if (record_list_next(&pair, &mine) && record_list_next(&pair, &theirs) &&
            mine.id != theirs.id)
            return false;
    }
    return true;
}

static bool read_entry(const Reader *reader, const Json *json, JsonLazyList *changes,
                       JournalContent *content)
{
    JournalEntry entry = {read_string(reader, json_get(json, "label"), "Edit"),
                          json_bool_or(json_get(json, "outside"), false),
                          .start = content->valid_size};
    bool ok = json_is(json_get(json, "changes"), JSON_ARRAY) &&
              read_bases(reader, json_get(json, "bases"), &entry.bases) &&
              read_bases(reader, json_get(json, "saving"), &entry.saving) &&
              read_conflicts(reader, json_get(json, "conflicts"), &entry) &&
              read_ids(reader, json_get(json, "replaces"), &entry.replaced);
    for (size_t i = 0; ok && i < changes->starts.count; i++)
        ok = read_record(reader, json_lazy_item(changes, i, reader->error), &entry.records);
    if (ok)
        array_push(&content->entries, entry);
    else
        journal_entry_free(&entry);
    return ok;
}

bool journal_read(Bytes text, Pool *pool, Arena *arena, JournalContent *content, Error *error)
{
    const Reader reader = {pool, arena, error};
    *content = (JournalContent){.header.title = "Untitled"};
    for (Bytes rest = text; rest.size;) {
        /* A line counts only once its line feed is there. */
        Bytes line = bytes_take_until(&rest, '\n');
        if (line.data + line.size == text.data + text.size)
            break;

        Arena scratch = {0};
        JsonLazyList changes = {0};
        const Json *json = json_parse_lazily(line, "changes", &changes, &scratch, error);
        bool is_header = content->valid_size == 0 || json_get(json, "format");
        bool ok = is_header ? read_header(&reader, line, content)
                            : read_entry(&reader, json, &changes, content);
        json_lazy_list_free(&changes);
        arena_free(&scratch);
        if (!ok) {
            content->is_damaged = true;
            return content->valid_size > 0;
        }
        content->valid_size = text.size - rest.size;
    }
    return true;
}

size_t journal_drop_last(JournalContent *content, size_t count)
{
    size_t dropped = 0;
    while (dropped < count && content->entries.count &&
           array_last(&content->entries).start > content->header_start) {
        content->valid_size = array_last(&content->entries).start;
        journal_entry_free(&array_pop(&content->entries));
        dropped++;
    }
    return dropped;
}

void journal_content_free(JournalContent *content)
{
    for (size_t i = 0; i < content->entries.count; i++)
        journal_entry_free(&content->entries.items[i]);
    array_free(&content->entries);
    array_free(&content->header.others);
}
