#include "native/codecs/codecs.h"

#include <expat.h>

typedef struct {
    XML_Parser parser;
    const XmlVisitor *visitor;
    Error *error;
    bool has_stopped;
} Parsing;

static void stop(Parsing *parsing)
{
    parsing->has_stopped = true;
    XML_StopParser(parsing->parser, XML_FALSE);
}

static void on_open(void *context, const char *name, const char **attributes)
{
    Parsing *parsing = context;
    if (!parsing->has_stopped &&
        !parsing->visitor->open(parsing->visitor->context, name, attributes))
        stop(parsing);
}

static void on_close(void *context, const char *name)
{
    Parsing *parsing = context;
    if (!parsing->has_stopped && !parsing->visitor->close(parsing->visitor->context, name))
        stop(parsing);
}

static void on_document_type(void *context, const char *name, const char *system,
                             const char *public, int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    error_write(((Parsing *)context)->error, "a document type is not allowed");
    stop(context);
}

/* In pieces, since expat copies what it is given. They grow while it is stuck in one long token,
 * which it would otherwise read again for each. */
bool native_parse_xml(Bytes text, const XmlVisitor *visitor, Error *error)
{
    enum { LEAST_PIECE = 1 << 18, MOST_PIECE = 1 << 29 };
    Parsing parsing = {XML_ParserCreate(NULL), visitor, error};
    if (!parsing.parser)
        fatal("out of memory");
    XML_SetUserData(parsing.parser, &parsing);
    XML_SetElementHandler(parsing.parser, on_open, on_close);
    XML_SetStartDoctypeDeclHandler(parsing.parser, on_document_type);
    bool ok = true;
    for (size_t at = 0, size = 1; ok && size; at += size) {
        size_t unread =
            at - (size_t)CLAMP(XML_GetCurrentByteIndex(parsing.parser), 0, (XML_Index)at);
        size = MIN(text.size - at, CLAMP(unread, LEAST_PIECE, MOST_PIECE));
        ok = XML_Parse(parsing.parser, (const char *)bytes_skip(text, at).data, (int)size,
                       size == 0) == XML_STATUS_OK;
    }
    if (!ok && !parsing.has_stopped)
        error_write(error, "the XML is damaged (%s)",
                    XML_ErrorString(XML_GetErrorCode(parsing.parser)));
    if (!ok)
        error_write_prefix(error, "line %lu", XML_GetCurrentLineNumber(parsing.parser));
    XML_ParserFree(parsing.parser);
    return ok;
}
