/* ECMAScript regular expressions: ES2024 with Annex B. Nothing here knows of heap values.
 *
 * A pattern goes through these steps, all in one zone:
 *
 *   parse.c    text -> a tree (tree.h) whose leaves are sets of characters, with case folded in
 *   analyze.c  what each node can start with and what can follow it, lengths and anchors
 *   emit.c     tree -> a program (program.h): plain data with no pointers, so it may be copied
 *   plan.c     how to find the places where a match could start
 *
 * match.c then runs the program at those places, backtracking on a stack of its own. For a pattern
 * that is much used, native/ translates the program to machine code that does the same.
 */
#ifndef JS_REGEXP_REGEXP_H
#define JS_REGEXP_REGEXP_H

#include "text/chars.h"

#include <tenure/heap.h>
#include <tenure/zone.h>

/* X(NAME, letter, property), in the order of RegExp.prototype.flags. */
#define JS_REGEXP_FLAGS(X)            \
    X(HAS_INDICES, 'd', hasIndices)   \
    X(GLOBAL, 'g', global)            \
    X(IGNORE_CASE, 'i', ignoreCase)   \
    X(MULTILINE, 'm', multiline)      \
    X(DOT_ALL, 's', dotAll)           \
    X(UNICODE, 'u', unicode)          \
    X(UNICODE_SETS, 'v', unicodeSets) \
    X(STICKY, 'y', sticky)

enum {
#define X(name, letter, property) JS_REGEXP_BIT_OF_##name,
    JS_REGEXP_FLAGS(X) JS_REGEXP_FLAG_COUNT,
#undef X
#define X(name, letter, property) JS_REGEXP_##name = 1 << JS_REGEXP_BIT_OF_##name,
    JS_REGEXP_FLAGS(X)
#undef X
};

/* Under either flag, patterns and subjects are read by code points. */
enum { JS_REGEXP_EITHER_UNICODE = JS_REGEXP_UNICODE | JS_REGEXP_UNICODE_SETS };

enum { JS_REGEXP_MAX_CAPTURES = 1 << 15 }; /* the whole match counts as one */
enum { JS_REGEXP_MAX_PATTERN_LENGTH = 1 << 20 };

typedef enum js_regexp_status {
    JS_REGEXP_OK,
    JS_REGEXP_NO_MATCH,
    JS_REGEXP_SYNTAX_ERROR,
    JS_REGEXP_TOO_DEEP,
    JS_REGEXP_OUT_OF_MEMORY,
    JS_REGEXP_INTERRUPTED,
} js_regexp_status;

/* Returns false for an unknown or repeated letter, and for `u` together with `v`. */
bool js_regexp_parse_flags(js_chars text, unsigned *flags);

/* ---- Compiling ---- */

/* The head of a program, which has `size_bytes` in all and needs 4-byte alignment. */
typedef struct js_regexp_program {
    uint32_t size_bytes;
    uint32_t capture_count; /* with the whole match, which is capture 0 */
    uint32_t name_count;
    uint32_t flags;
} js_regexp_program;

/* Checks `pattern` for early errors, and leaves `zone` as it was. Unless the result is
 * JS_REGEXP_OK, `*message` is a static string such as "nothing to repeat". */
js_regexp_status js_regexp_validate(tn_zone *zone, uintptr_t stack_limit, js_chars pattern,
                                    unsigned flags, const char **message);

/* As js_regexp_validate, but leaves `*program`, and garbage, in `zone`. */
js_regexp_status js_regexp_compile(tn_zone *zone, uintptr_t stack_limit, js_chars pattern,
                                   unsigned flags, const js_regexp_program **program,
                                   const char **message);

/* Returns the `index`th group name, which points into `program`, and its capture's number. Names
 * come in the order of their groups. */
js_chars js_regexp_group_name(const js_regexp_program *program, uint32_t index, uint32_t *capture);

/* ---- Matching ---- */

typedef struct js_regexp_host {
    tn_heap *heap;      /* for a backtracking stack that outgrows the C stack */
    js_halt *interrupt; /* a match gives up soon after this is not zero */
} js_regexp_host;

/* Where a capture lies, in code units. `end` is negative if it took no part in the match. */
typedef struct js_regexp_span {
    int32_t start, end;
} js_regexp_span;

/* Finds the first match at or after `start`; if `is_sticky`, only at `start`. The program's own
 * d, g and y flags play no part. start <= subject.length < INT32_MAX. `captures` has room for the
 * program's capture_count, and means nothing unless the result is JS_REGEXP_OK. */
js_regexp_status js_regexp_match(const js_regexp_program *program, js_chars subject, uint32_t start,
                                 bool is_sticky, js_regexp_span *captures,
                                 const js_regexp_host *host);

/* ---- Machine code ---- */

/* It looks for an interrupt only between scans, so it is not given longer subjects than this. */
enum { JS_REGEXP_MAX_NATIVE_LENGTH = 1 << 25 };

/* As js_regexp_match, for one program, or a copy of it, and one width of subject. It is sticky if
 * the program has the flag y. After an interrupt, any result means nothing. */
typedef js_regexp_status js_regexp_matcher(const js_regexp_program *program, const void *units,
                                           size_t length, size_t start, js_regexp_span *captures,
                                           const js_regexp_host *host);

/* Returns the code of a js_regexp_matcher, in `zone`; or NULL if that has no room, or the program
 * is too large. */
const uint8_t *js_regexp_translate(tn_zone *zone, const js_regexp_program *program, bool is_wide,
                                   size_t *size_bytes);

#endif
