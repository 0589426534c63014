/* A compiled pattern: an image, then its data, then its code.
 *
 * The machine has a position, registers and a stack. Registers 2n and 2n + 1 are the ends of
 * capture n, and the rest serve loops and lookarounds. The stack holds choices, each an instruction
 * and a position to go back to, and between them the old values of the registers changed since.
 * To fail is to pop up to the latest choice. */
#ifndef JS_REGEXP_PROGRAM_H
#define JS_REGEXP_PROGRAM_H

#include "regexp/filter.h"
#include "regexp/set.h"

enum { JS_REGEXP_OFFSET_BITS = 24, JS_REGEXP_MAX_SECTION_BYTES = 1 << JS_REGEXP_OFFSET_BITS };

/* A filter, stored. Eight share a table of one byte per symbol, so a test is a single load. */
typedef struct js_regexp_test {
    uint32_t mask : 8;
    uint32_t table : JS_REGEXP_OFFSET_BITS;
} js_regexp_test;

/* "The set" is `test` for Latin-1, and `wide` for the rest. "Going to" a field jumps to that offset
 * in the code; other instructions go on to the next, or fail. */
#define JS_REGEXP_OPCODES(X)                                                                 \
    X(FAIL)                                                                                  \
    X(NEXT_START) /* the oldest choice: there is no match from this start */                 \
    X(MATCH)                                                                                 \
    X(UNIT)          /* consumes `unit` */                                                   \
    X(TEXT)          /* consumes the `length` letters at `data` */                           \
    X(SET)           /* consumes a member of the set */                                      \
    X(SET_BACKWARD)  /* the same, before the position */                                     \
    X(SPAN)          /* consumes `min` to `max` members, and gives none back */              \
    X(GREEDY)        /* as SPAN, but the RETREAT after it gives them back */                 \
    X(RETREAT)       /* stops only where `test` passes */                                    \
    X(LAZY)          /* lets the ADVANCE after it consume up to `max` members */             \
    X(ADVANCE)       /* stops only where `test` passes */                                    \
    X(JUMP)          /* goes to `target` */                                                  \
    X(BRANCH)        /* goes to `target` if `test` passes, and else to `miss` */             \
    X(FORK)          /* as BRANCH, but if `other` passes too, `retry` becomes a choice */    \
    X(SWITCH)        /* goes to the symbol's entry in the table at `data` */                 \
    X(SAVE)          /* stores the position in `slot`, undoably */                           \
    X(SAVE_FOR_GOOD) /* the same, where every match will store it again */                   \
    X(CLEAR)         /* unsets `length` registers from `slot` */                             \
    X(PROGRESS)      /* fails if the position is that in `slot` */                           \
    X(COUNT_FIRST)   /* sets the count in `slot` to zero, and goes to `target` */            \
    X(COUNT_NEXT)    /* adds one; from `min` on, fails if progress is needed and lacking */  \
    X(COUNT_TEST)    /* goes to `target` below `min`, and skips an instruction at `max` */   \
    X(LOOK)          /* notes the stack's depth in `slot`; `target` is where failure goes */ \
    X(LOOK_ACCEPT)   /* returns to the LOOK's position, and drops the choices since */       \
    X(LOOK_REJECT)   /* undoes everything since the LOOK, and fails */                       \
    X(START)                                                                                 \
    X(END)                                                                                   \
    X(LINE_START)                                                                            \
    X(LINE_END)                                                                              \
    X(BOUNDARY)      /* between the set and the rest; not so if `is_negated` */              \
    X(BACKREFERENCE) /* consumes the capture at `slot` again */

typedef enum {
#define X(name) JS_REGEXP_OP_##name,
    JS_REGEXP_OPCODES(X)
#undef X
} js_regexp_opcode;

/* How a run of members can be found faster than by testing each. */
typedef enum {
    JS_REGEXP_SCAN_TABLE,
    JS_REGEXP_SCAN_ALL,   /* every Latin-1 unit is a member */
    JS_REGEXP_SCAN_UNTIL, /* all but `stop` are */
} js_regexp_scan;

typedef struct js_regexp_instruction {
    uint8_t opcode;
    union {
        bool is_by_code_point; /* the set tells surrogate pairs from their halves */
        bool is_backward;      /* BACKREFERENCE */
        bool needs_progress;   /* COUNT_NEXT, from the position in the slot after the count */
        bool keeps_captures;   /* LOOK_ACCEPT */
    };
    union {
        struct {
            uint8_t scan, stop;
        };
        uint16_t unit;
        bool is_negated;
    };
    js_regexp_test test;
    union {
        js_regexp_test other;
        uint32_t wide; /* a js_regexp_wide_set in the data */
        uint32_t slot;
        uint32_t data;
    };
    uint32_t target;
    union {
        struct {
            uint32_t min, max;
        };
        struct {
            uint32_t miss, retry;
        };
        uint32_t length;
    };
} js_regexp_instruction;

/* Every program's code begins with these. */
enum { JS_REGEXP_AT_FAIL, JS_REGEXP_AT_NEXT_START, JS_REGEXP_AT_ENTRY };

/* A unit matches if it equals `unit` once `case_bit` is set in it. */
typedef struct js_regexp_letter {
    uint16_t unit, case_bit;
} js_regexp_letter;

typedef struct js_regexp_wide_set {
    uint32_t count;
    js_regexp_range ranges[];
} js_regexp_wide_set;

typedef struct js_regexp_stored_name {
    uint32_t text, length, capture;
} js_regexp_stored_name;

enum { JS_REGEXP_MAX_PREFIX = 8 };

/* How to find the next position that is worth a try. */
typedef enum {
    JS_REGEXP_SEARCH_FILTER,     /* wherever `first` passes */
    JS_REGEXP_SEARCH_START,      /* at the start of the subject alone */
    JS_REGEXP_SEARCH_LINE_START, /* there, and after line terminators */
    JS_REGEXP_SEARCH_UNIT,       /* by memchr for `key`, which lies about `key_offset` in */
    JS_REGEXP_SEARCH_PREFIX,     /* by skipping over what cannot be part of the prefix */
} js_regexp_search;

typedef struct js_regexp_image {
    js_regexp_program head;
    uint32_t code;  /* its offset from `data` */
    uint32_t names; /* js_regexp_stored_name, in the data */
    uint32_t register_count;
    uint32_t min_length;
    uint32_t max_distance_to_end; /* of a match's start, if every match ends with the subject */
    js_regexp_test first;
    js_regexp_test futile; /* after a failure, no start within a run of these can succeed */
    uint32_t prefix;       /* a table: bit n is set for symbols that may be n units into a match */
    uint8_t prefix_length;
    uint8_t search;
    uint8_t key, key_offset;
    uint8_t key_slack; /* how much farther in it may lie */
    _Alignas(uint32_t) uint8_t data[];
} js_regexp_image;

JS_INLINE const void *js_regexp_data_at(const js_regexp_image *image, uint32_t offset)
{
    return image->data + offset;
}

JS_INLINE bool js_regexp_passes(const js_regexp_image *image, js_regexp_test test, size_t symbol)
{
    return (image->data + test.table)[symbol] & test.mask;
}

#endif
