#include "read.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Consumes one character. Each of LF, CRLF and CR comes back as one LF. */
static char advance(reader *in)
{
    char c = *in->at++;
    if (c != '\n' && c != '\r')
        return c;
    in->at += c == '\r' && *in->at == '\n';
    in->line++;
    return '\n';
}

/* Returns the first character after blanks and comments, without consuming it. */
static char peek(reader *in)
{
    for (;;) {
        if (*in->at == ';')
            in->at += strcspn(in->at, "\r\n");
        if (!isspace((unsigned char)*in->at))
            return *in->at;
        advance(in);
    }
}

static datum *new_datum(reader *in, datum contents)
{
    datum *form = check_memory(in->failure, tn_zone_alloc(in->zone, sizeof *form));
    *form = contents;
    form->line = in->failure->line = in->line;
    return form;
}

static char *new_text(reader *in, size_t length)
{
    return check_memory(in->failure, tn_zone_calloc(in->zone, length + 1, 1));
}

static datum *read_string(reader *in)
{
    datum *string = new_datum(in, (datum){.kind = DATUM_STRING});
    const char *end = ++in->at;
    for (; *end != '"'; end += end[0] == '\\' && end[1] ? 2 : 1)
        if (!*end)
            fail(in->failure, "this string is never closed");

    char *out = new_text(in, (size_t)(end - in->at));
    for (string->text = out; in->at < end; out++) {
        in->failure->line = in->line;
        if ((*out = advance(in)) != '\\')
            continue;
        static const char escapes[] = "nt\"\\", meanings[] = "\n\t\"\\";
        const char *escape = strchr(escapes, advance(in));
        if (!escape)
            fail(in->failure, "unknown escape: a string may have \\n, \\t, \\\" and \\\\");
        *out = meanings[escape - escapes];
    }
    in->at++;
    return string;
}

static datum *read_atom(reader *in)
{
    datum *atom = new_datum(in, (datum){.kind = DATUM_NAME});
    size_t length = strcspn(in->at, " \t\n\v\f\r()'\";");
    const char *text = atom->text = memcpy(new_text(in, length), in->at, length);
    in->at += length;
    if (strstr(text, "\xc2\xa0")) /* as pasted from a page; it would pass for part of a name */
        fail(in->failure, "this line has a no-break space: use a plain one");

    if (isdigit((unsigned char)text[text[0] == '-' || text[0] == '+'])) {
        char *end;
        errno = 0;
        atom->kind = DATUM_NUMBER;
        atom->number = strtoll(text, &end, 10);
        if (*end)
            fail(in->failure, "%.40s is not an integer", text);
        if (errno)
            fail(in->failure, "integer overflow");
    } else if (text[0] == '#') {
        if (strcmp(text, "#t") != 0 && strcmp(text, "#f") != 0)
            fail(in->failure, "unknown syntax %.40s", text);
        atom->kind = DATUM_BOOLEAN;
        atom->number = text[1] == 't';
    } else if (strcmp(text, ".") == 0) {
        atom->kind = DATUM_DOT;
    }
    return atom;
}

static datum *read_list(reader *in)
{
    datum *list = new_datum(in, (datum){.kind = DATUM_LIST});
    in->at++;
    for (datum **link = &list->first; peek(in) != ')'; link = &(*link)->next) {
        if (!(*link = reader_next(in))) {
            in->failure->line = list->line;
            fail(in->failure, "this ( is never closed");
        }
    }
    in->at++;
    return list;
}

/* 'x is (quote x). */
static datum *read_quotation(reader *in)
{
    datum *quote = new_datum(in, (datum){.kind = DATUM_NAME, .text = "quote"});
    datum *list = new_datum(in, (datum){.kind = DATUM_LIST, .first = quote});
    in->at++;
    if (!(quote->next = reader_next(in)))
        fail(in->failure, "nothing follows this '");
    return list;
}

reader reader_start(tn_zone *zone, struct failure *failure, const char *source)
{
    if (strncmp(source, "\xef\xbb\xbf", 3) == 0) /* a byte order mark */
        source += 3;
    return (reader){.zone = zone, .failure = failure, .at = source, .line = 1};
}

datum *reader_next(reader *in)
{
    check_stack(in->failure, "nesting");
    switch (peek(in)) {
    case '\0':
        return NULL;
    case '(':
        return read_list(in);
    case ')':
        in->failure->line = in->line;
        fail(in->failure, "unexpected )");
    case '\'':
        return read_quotation(in);
    case '"':
        return read_string(in);
    default:
        return read_atom(in);
    }
}
