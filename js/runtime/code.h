/* Source text, and compiled units linked into a realm. */
#ifndef JS_RUNTIME_CODE_H
#define JS_RUNTIME_CODE_H

#include "bytecode/unit.h"
#include "runtime/string.h"
#include "text/unicode.h"

typedef struct js_source {
    js_string *name;
    js_string *text;       /* flat and pinned */
    uint32_t *line_starts; /* a JS_CLASS_BYTES, made on first need */
    void *module;          /* the JS_CLASS_MODULE whose text it is, or NULL */

    /* What import() in it is relative to: itself, or for an eval its caller's referrer. */
    struct js_source *referrer;

    struct js_line_index *line_index; /* for tn_free, or NULL: see lines.c */
} js_source;

/* What a function runs. Alone, it stands for one that has yet to be compiled. */
typedef struct js_routine {
    const uint16_t *entry; /* NULL unless a call need only push the frame and jump here */
    js_realm *realm;
    struct js_routine *current;   /* itself, or the js_code that has replaced it */
    js_shape *shape;              /* of its closures */
    const js_function_info *info; /* NULL for a script, an eval, a module and the natives */
    js_code *outer;               /* keeps `info` alive */
    unsigned flags;               /* the js_function_flags of `info` */
} js_routine;

/* Pinned. */
struct js_code {
    js_routine routine;
    js_source *source;
    js_unit *unit; /* NULL for the natives */
    uint32_t frame_bytes;
    uint16_t parameter_count;
    uint16_t set_count; /* the registers that a call sets: `this`, parameters and cleared ones */
    bool owns_unit;

    /* For the JIT: see compiled.h and interp/tiers.h. */
    uint8_t discard_count;
    bool has_met_heads;               /* elements that have been shifted */
    int32_t call_budget, loop_budget; /* the compiler is asked when one falls below 0 */
    const void *ready;                /* the instructions for JS_CALL_ENTRY, or NULL */
    const void *machine_entry;        /* what compiled code calls: those, a stub, or NULL */
    struct js_compiled *compiled;
    uint8_t *notes; /* a JS_CLASS_BYTES, or NULL */

    js_value pool[];
};

/* `text` is copied. */
js_source *js_new_source(js_runtime *rt, js_string *name, js_chars text);
js_source *js_new_source_of_utf8(js_runtime *rt, js_string *name, const char *bytes, size_t size);

/* Compiles a script, a module or an indirect eval for the current realm, or throws a SyntaxError.
 * To run it, call a closure of its routine with no scope; `this` is the global object, or for a
 * module undefined. */
js_code *js_compile_source(js_runtime *rt, js_source *source, js_goal goal);

js_value js_indirect_eval(js_runtime *rt, js_value text);

/* The closure for `text`, a function expression whose parameters end at `parameters_end`. */
js_object *js_new_dynamic_function(js_runtime *rt, js_string *text, uint32_t parameters_end);

/* Whether a line ends just after that unit. */
JS_INLINE bool js_ends_line(js_chars text, uint32_t at)
{
    uint16_t unit = js_chars_at(text, at);
    return js_is_line_terminator(unit) &&
           !(unit == '\r' && at + 1 < text.length && js_chars_at(text, at + 1) == '\n');
}

/* The line of a place in the text; and of the instruction before `next_offset`, or for 0 of the
 * function's start. They allocate no cell, and give 0 if memory has run out. */
uint32_t js_line_at(js_source *source, uint32_t offset);
uint32_t js_line_in_code(const js_code *code, uint32_t next_offset);

/* The source of the innermost frame that has one, or NULL. */
js_source *js_running_source(js_runtime *rt);

#endif
