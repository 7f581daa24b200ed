#include "formats/ply/ply_header.h"

#include "base/text/text.h"

static PlyType type_named(Bytes name)
{
    static const char *const names[][2] = {
        {"", ""},           {"char", "int8"},     {"uchar", "uint8"},
        {"short", "int16"}, {"ushort", "uint16"}, {"int", "int32"},
        {"uint", "uint32"}, {"float", "float32"}, {"double", "float64"}};
    for (PlyType type = PLY_I8; type <= PLY_F64; type++)
        if (bytes_is(name, names[type][0]) || bytes_is(name, names[type][1]))
            return type;
    return PLY_NONE;
}

static bool read_property(Words *line, PlyHeader *header, Error *error)
{
    if (!header->elements.count)
        return error_set(error, "a property comes before any element");
    PlyProperty property = {0};
    Words list = *line;
    bool is_list = bytes_is(words_take(&list), "list");
    *line = is_list ? list : *line;
    for (int i = is_list; i >= 0; i--) {
        WordQuote quote = words_quote(*line);
        PlyType *type = i ? &property.count_type : &property.type;
        if (!(*type = type_named(words_take(line))))
            return error_set(error, "expected a type such as float, but found %s", quote.text);
    }
    property.name = words_take(line);
    array_push(&array_last(&header->elements).properties, property);
    return true;
}

static bool read_line(Bytes keyword, Words *line, PlyHeader *header, Error *error)
{
    if (bytes_is(keyword, "property"))
        return read_property(line, header, error);
    Bytes word = words_take(line);
    if (bytes_is(keyword, "format")) {
        header->encoding = bytes_is(word, "binary_little_endian") ? PLY_LITTLE_ENDIAN
                           : bytes_is(word, "binary_big_endian")  ? PLY_BIG_ENDIAN
                                                                  : PLY_TEXT;
        if (header->encoding == PLY_TEXT && !bytes_is(word, "ascii"))
            return error_set(error,
                             "its format is not ascii, binary_little_endian or binary_big_endian");
    } else if (bytes_is(keyword, "element")) {
        double count;
        if (!words_take_number(line, &count) || !(count >= 0 && count <= UINT32_MAX))
            return error_set(error, "an element needs a name and a count");
        array_push(&header->elements, (PlyElement){word, (uint32_t)count});
    } else if (text_equal_ignoring_case(word, bytes_of("TextureFile"))) {
        array_push(&header->textures, words_take_line(line));
    }
    return true;
}

static bool check_counts(const PlyHeader *header, size_t size, Error *error)
{
    double least = 0;
    for (size_t e = 0; e < header->elements.count; e++) {
        const PlyElement *element = &header->elements.items[e];
        for (size_t p = 0; p < element->properties.count; p++) {
            const PlyProperty *property = &element->properties.items[p];
            size_t binary =
                ply_type_size(property->count_type ? property->count_type : property->type);
            least += (double)element->count * (double)(header->encoding == PLY_TEXT ? 1 : binary);
        }
        if (least > (double)size)
            return error_set(
                error,
                "it is cut short: the %u of \"%.*s\" that its header counts cannot fit in it",
                element->count, (int)MIN(element->name.size, 40), element->name.data);
    }
    return true;
}

bool ply_read_header(Words *words, PlyHeader *header, Error *error)
{
    if (!text_equal_ignoring_case(words_take(words), bytes_of("ply")))
        return error_set(error, "it is not a PLY file, which begins with \"ply\"");
    bool has_line_feeds_too = bytes_starts_with(bytes_skip(words->text, words->at), "\r\n");
    for (Bytes keyword; !bytes_is(keyword = words_take(words), "end_header");) {
        Words line = {words_take_line(words)};
        if (!keyword.size)
            return error_set(error, "it is cut short inside its header");
        if (!read_line(keyword, &line, header, error))
            return error_prefix(error, "line %zu", words_line_number(words));
    }
    /* Binary data may begin with a byte that looks like part of a line's end. */
    words_take_line(words);
    has_line_feeds_too &= bytes_starts_with(bytes_skip(words->text, words->at), "\r\n");
    words->at = MIN(words->at + 1 + has_line_feeds_too, words->text.size);
    return check_counts(header, words->text.size - words->at, error);
}

void ply_header_free(PlyHeader *header)
{
    for (size_t i = 0; i < header->elements.count; i++)
        array_free(&header->elements.items[i].properties);
    array_free(&header->elements);
    array_free(&header->textures);
}
