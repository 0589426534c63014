/* What the compiler makes of one function, script, eval or module: plain data in one heap block,
 * which never moves. The runtime links it, which fills a pool with values for the instructions.
 *
 * An inner function is only described here, and compiled on its first call. The runtime keeps a
 * unit alive as long as any function or eval inside it, so their units may point into it.
 */
#ifndef JS_BYTECODE_UNIT_H
#define JS_BYTECODE_UNIT_H

#include <stdio.h>
#include <tenure/heap.h>
#include <tenure/zone.h>

#include "bytecode/opcodes.h"
#include "syntax/goal.h"

typedef struct js_unit js_unit;

/* What is known of a function before it is compiled. */
typedef struct js_function_info {
    js_chars name;       /* its `name`, inferred or with "get " as need be; empty if computed */
    uint32_t start, end; /* of what toString gives */
    uint16_t length;     /* its `length` */
    uint16_t flags;      /* js_function_flags */
    uint32_t summary;    /* the compiler's own, as is the next */
    const void *enclosing;
    js_unit *unit; /* not NULL if it was compiled with its parent, whose unit owns it */
} js_function_info;

typedef enum js_pool_kind {
    JS_POOL_NUMBER,
    JS_POOL_STRING,
    JS_POOL_BIGINT,        /* `text` is the literal, with its prefix, but no `n` or separators */
    JS_POOL_PROPERTY_SITE, /* `text` is the name; one for each instruction */
    JS_POOL_GLOBAL_SITE,   /* likewise; may be shared by those that read, or that write */
    JS_POOL_FUNCTION,
    JS_POOL_KEYS,      /* `texts` are distinct names, none an index, at most JS_MAX_LITERAL_KEYS */
    JS_POOL_REGEXP,    /* `texts` are the pattern and the flags */
    JS_POOL_TEMPLATE,  /* `texts` are pairs, cooked and raw; a cooked NULL `data` is undefined */
    JS_POOL_SLOTS,     /* `slots`, one for each parameter; JS_NO_SLOT if a later one hides it */
    JS_POOL_EVAL_SCOPE /* `enclosing` */
} js_pool_kind;

/* An entry takes one word of the pool, but for the sites. A call site has no entry: its word starts
 * as zero. */
enum { JS_PROPERTY_SITE_WORDS = 4, JS_GLOBAL_SITE_WORDS = 2, JS_CALL_SITE_WORDS = 1 };
enum { JS_MAX_LITERAL_KEYS = 64, JS_NO_SLOT = 0xffff };

/* Texts lie in the source or in the unit. They may be wide though all is Latin-1. */
typedef struct js_pool_entry {
    js_pool_kind kind;
    uint32_t word; /* its first; the entries are in this order */
    union {
        double number;
        js_chars text;
        const js_function_info *function;
        const void *enclosing;
        struct {
            union {
                const js_chars *texts;
                const uint16_t *slots;
            };
            uint32_t count;
        };
    };
} js_pool_entry;

/* Offsets in units. A unit's handlers are in order, and their ranges do not overlap. */
typedef struct js_handler {
    uint32_t start, end, target;
    uint32_t live_count; /* the target reads no register past so many; 0 if that is unknown */
} js_handler;

typedef enum js_global_kind {
    JS_GLOBAL_VAR,
    JS_GLOBAL_FUNCTION,
    JS_GLOBAL_HOISTED, /* Annex B's var for a function in a block; left out where it would clash */
    JS_GLOBAL_LET,
    JS_GLOBAL_CONST
} js_global_kind;

/* Each name is listed once, in the order of creation. */
typedef struct js_global_declaration {
    js_chars name;
    js_global_kind kind;
} js_global_declaration;

struct js_unit {
    uint16_t *instructions;
    uint32_t instruction_units;
    uint16_t parameter_count; /* without `this` or a rest parameter */
    uint16_t cleared_count;   /* the registers after the parameters that start as undefined */
    uint16_t register_count;  /* all of them */
    uint16_t flags;           /* js_function_flags; a module with top-level await is async */
    bool keeps_arguments;     /* it has an instruction that reads the frame's arguments */
    bool is_eval;             /* so the globals that it declares can be deleted */

    uint32_t pool_words, entry_count, handler_count, global_count;
    const js_pool_entry *entries;
    const js_handler *handlers;
    const js_global_declaration *globals;
    const js_module_info *module;
    const uint8_t *positions; /* for js_unit_position */
    const void *summaries;    /* the compiler's own */
    size_t size_bytes;        /* of the block; 0 for a unit that lies in its parent's */
};

/* Where an instruction that can throw came from, as offsets in the source. Its subject is the text
 * that a message should quote, if any: a variable, a callee, or what is iterated or destructured.
 */
typedef struct js_position {
    uint32_t caret, subject_start, subject_end;
} js_position;

/* `offset` is that of any unit of the instruction. */
js_position js_unit_position(const js_unit *unit, uint32_t offset);

/* Frees `unit`, and those that it owns. Calls only tn_free. */
void js_unit_free(js_unit *unit);

/* ---- Compiling ---- */

typedef struct js_compilation {
    js_goal goal;
    js_chars source; /* the whole script, which stays in place as long as the unit lives */
    const js_function_info *function; /* for JS_GOAL_FUNCTION... */
    const js_unit *outer;             /* ...with the unit whose pool lists it */
    const void *enclosing;            /* for JS_GOAL_DIRECT_EVAL */
    uint32_t parameters_end; /* for JS_GOAL_DYNAMIC_FUNCTION: where the `)` must be. The function's
                                name, `anonymous`, binds nothing. */
    tn_zone *zone;           /* the caller resets it afterwards */
    tn_zone *name_zone;      /* a second one, likewise */
    tn_heap *heap;           /* for the unit */
    uintptr_t stack_limit;
    js_halt *halt;
    unsigned print; /* js_print_flags: each stage of the whole source, inner functions too */
    FILE *print_to;
} js_compilation;

/* Returns NULL, and fills `error`, on failure. */
js_unit *js_compile(const js_compilation *compilation, js_compile_error *error);

/* ---- Reading instructions ---- */

/* In units, with the operands. */
uint32_t js_instruction_size(const uint16_t *instruction);

void js_unit_print(const js_unit *unit, FILE *to);

#endif
