/* The lexical half of the pattern grammar: characters, escapes, classes and names. */
#ifndef JS_REGEXP_READER_H
#define JS_REGEXP_READER_H

#include "regexp/set.h"

enum { JS_REGEXP_NO_UNIT = 0x110000 }; /* lies past the end of the pattern */

typedef struct js_regexp_reader {
    js_regexp_compiler *compiler;
    js_chars pattern;
    uint32_t at;
    bool is_unicode;
    bool has_named_references; /* \k must be followed by a name */
} js_regexp_reader;

static inline uint32_t js_regexp_peek(const js_regexp_reader *reader, uint32_t ahead)
{
    uint32_t at = reader->at + ahead;
    return at < reader->pattern.length ? js_chars_at(reader->pattern, at) : JS_REGEXP_NO_UNIT;
}

static inline bool js_regexp_accept(js_regexp_reader *reader, uint32_t unit)
{
    if (js_regexp_peek(reader, 0) != unit)
        return false;
    reader->at++;
    return true;
}

static inline bool js_regexp_is_one_of(uint32_t unit, const char *choices)
{
    return unit && unit < 0x80 && strchr(choices, (int)unit);
}

static inline _Noreturn void js_regexp_reject(const js_regexp_reader *reader, const char *message)
{
    js_regexp_fail(reader->compiler, JS_REGEXP_SYNTAX_ERROR, message);
}

/* One character as it stands: a code point under the flag `u`, and otherwise a unit. */
uint32_t js_regexp_read_character(js_regexp_reader *reader);

/* Returns false if no digit comes next. The value saturates. */
bool js_regexp_read_decimal(js_regexp_reader *reader, uint64_t *value);

/* After a backslash. The first returns false, having read nothing, if no class is named. */
bool js_regexp_read_class_escape(js_regexp_reader *reader, js_regexp_set *set);
uint32_t js_regexp_read_character_escape(js_regexp_reader *reader, bool is_in_class);

/* A name or a value inside \p{}. */
js_chars js_regexp_read_property_word(js_regexp_reader *reader);

/* After '[', through ']'. Like a class escape's, the set is tidy and closed over case. */
js_regexp_set js_regexp_read_class(js_regexp_reader *reader);

/* After '<', through '>'. The result is wide, and lies in the zone. */
js_chars js_regexp_read_group_name(js_regexp_reader *reader);

#endif
