/* A runtime: one collected heap, one stack of frames, and the tables that its realms share. One
 * thread uses it at a time. */
#ifndef JS_RUNTIME_STATE_H
#define JS_RUNTIME_STATE_H

#include <stdatomic.h>
#include <stdio.h>
#include <tenure/code.h>
#include <tenure/heap.h>
#include <tenure/zone.h>

#include "platform/time_zone.h"
#include "runtime/jit_options.h"
#include "runtime/names.h"
#include "runtime/value.h"

typedef struct js_builtin_spec js_builtin_spec;
typedef struct js_catcher js_catcher;
typedef struct js_exotic js_exotic;
typedef struct js_module_loader js_module_loader;
typedef struct js_site js_site;

/* A function written in C. It returns a value, never the hole, or throws. */
typedef js_value js_native(js_runtime *rt, js_frame *call);

typedef struct js_class_spec {
    tn_type_spec type; /* its id is filled in, and for an object the slots of js_object */
    bool is_object;
    const js_exotic *exotic;

    /* For an iterator: while its `next` is this function, `step` is called in its place, and no
     * result object is made. It returns the next value, or the hole at the end. */
    js_native *next;
    js_value (*step)(js_runtime *rt, js_object *iterator);
} js_class_spec;

/* What the layers above give to the runtime. */
typedef struct js_library {
    const js_class_spec *const *classes;    /* by js_class */
    const js_builtin_spec *const *builtins; /* by js_builtin */

    /* Interprets rt->frame from its saved place until it returns or suspends, and pops it. If
     * `thrown` is not the hole, it starts by throwing that. */
    js_value (*run)(js_runtime *rt, js_value thrown);

    /* Evaluates a literal. `pattern` is NULL the first time, and then what the last call left. */
    js_object *(*new_regexp)(js_runtime *rt, js_string *source, js_string *flags, void **pattern);

    /* What a native with JS_ROLE_MATH_FUNCTION computes, by its variant. */
    double (*const *math_functions)(double);
} js_library;

/* Cells, found by a hash that the user gives, and dropped when they die. */
typedef struct js_weak_set {
    js_value *cells;              /* a JS_CLASS_WEAK_VALUES, in the order of their adding */
    struct js_weak_place *places; /* a JS_CLASS_BYTES, at most three quarters used */
    js_value used;                /* an int: how many cells have been added */
} js_weak_set;

/* Recent lookups of any site and of the built-ins, by shape and key. It grows as it misses. */
typedef struct js_lookup_cache {
    js_site *sites; /* a pinned JS_CLASS_WEAK_VALUES, which the roots keep */
    uint32_t mask, misses;
} js_lookup_cache;

/* Every word is a value or a cell. They are written with plain stores. */
typedef struct js_roots {
    js_key keys[JS_KEY_COUNT];
    js_string *empty_string;
    js_string *characters[256]; /* made on first use */
    struct js_elements *no_elements;
    struct js_box *empty_box;
    js_weak_set atoms, shapes;
    js_value *lookup_caches[2];
    js_object *symbol_registry;
    js_value object_tags[12]; /* "[object Array]" and its kin, made on first use */

    js_value exception;      /* being thrown, or just caught */
    js_value thrown;         /* by the last `throw`... */
    js_code *thrown_in;      /* ...and where, for a value that has no trace of its own */
    js_object *joining;      /* the arrays that Array.prototype.join is inside, as an array */
    js_value *pattern_cache; /* compiled regular expressions, by source and flags */
    js_value *jobs;          /* see jobs.c */
    struct js_weak_ref *kept_alive; /* those that keep their targets until the job ends */
    struct js_cleanup *cleanup;     /* FinalizationRegistry's work */
    js_value *assumers;             /* see compiled.c */
    uint8_t *assumption_filter;
    js_value host[5]; /* for the API */
} js_roots;

/* Where compiled code is, while it calls something that allocates and has not told its frames. */
typedef struct js_compiled_place {
    js_frame *frame; /* the outermost; NULL at any other time */
    const struct js_compiled *compiled;
    uint16_t inlined, offset; /* a frame's number in its exits, and an instruction of that */
} js_compiled_place;

/* What is known of the scopes while a snapshot is taken: see naming/scopes.c. */
typedef struct js_survey {
    struct js_witnesses *tables; /* NULL if there was no memory for them */
    bool is_open;
} js_survey;

enum { JS_STAMP_COUNT = 1024 };

struct js_runtime {
    js_frame *frame;               /* the innermost; never NULL while a realm's code runs */
    _Atomic uintptr_t frame_limit; /* a frame that would pass it calls js_make_room */
    tn_mutator *mutator;
    _Atomic uint32_t interrupt; /* not 0: stop the script. Any thread may set it: js_interrupt */
    js_catcher *catcher;
    uintptr_t c_stack_limit;
    tn_cage cage;               /* the primitive one, once `buffer_heap` is made */
    uint64_t stub_words[4];     /* from compiled code to its stubs */
    uint32_t guards_until_exit; /* for jit_options.exit_period */

    js_compiled_place allocating_at;

    /* These change when a watched object does: see watch.h. */
    uint64_t watch_epoch, index_epoch;

    js_lookup_cache get_cache, set_cache;
    tn_type types[JS_CLASS_COUNT];
    js_roots roots;

    struct {
        js_value *base, *end;
        js_value *valid_end; /* the words before it are all safe to trace */
    } stack;

    const js_library *library;
    tn_gc *gc;
    tn_budget *budget; /* over all that follows, and `gc` */
    tn_heap *heap;     /* for bytecode, and other blocks that cells own */
    tn_heap *buffer_heap;

    /* Under a limit, some untouched memory. Running out of memory frees it, so that the
     * catcher has room to work, and a later collection takes it again. */
    tn_zone *reserve;
    size_t reserve_bytes;
    tn_code *code_space; /* see machine_code.h */
    bool code_is_refused;
    js_jit_options jit_options;
    uint32_t assumer_count;

    /* The JIT's, if it is on. The first is told that rt->frame has run out of a budget, and returns
     * the instructions for that entry or NULL. It sets the others before it returns any. */
    const void *(*find_compiled)(js_runtime *rt, uint32_t entry);
    js_value (*enter_compiled)(js_runtime *rt, js_frame *frame, const void *instructions);
    const void *interpreter_entry; /* a js_code's `machine_entry` while it has no other */
    void (*drop_jit_jobs)(js_runtime *rt);
    struct js_jit *jit;

    /* For work that runs no script, such as compiling. Its user resets it, as does any throw. */
    tn_zone *zone;
    tn_zone *name_zone; /* the compiler's second */

    uint32_t thrown_at; /* an offset in roots.thrown_in */
    uint32_t job_head, job_count;
    uint64_t module_clock;    /* numbers the walks over modules, and what they visit */
    uint32_t hash_serial;     /* numbers symbols and constructors' shapes, for their hashes */
    uint64_t random_state[2]; /* zero until Math.random is first called */
    js_time_zone_cache time_zone;
    js_survey survey;

    unsigned print; /* js_print_flags, for each script and module */
    FILE *print_to;
    uint64_t compilation_count;
    size_t zone_peak_bytes;
    bool source_was_incomplete; /* the last syntax error's `is_incomplete` */

    /* The host's. Each may be NULL. */
    const js_module_loader *loader;
    void (*track_rejection)(js_runtime *rt, js_object *promise); /* it has no handler yet */
    void *host;

    bool stamp_is_used[JS_STAMP_COUNT];
    uint32_t stamps[JS_STAMP_COUNT];
};

/* The system chose the runtime's address at random. */
JS_INLINE uint32_t js_hash_seed(const js_runtime *rt)
{
    return (uint32_t)((uintptr_t)rt >> 12);
}

/* Which words collide, in any part of the result, depends on the seed. */
JS_INLINE uint32_t js_hash_word(uint32_t seed, uint64_t word)
{
    const uint64_t golden = 0x9e3779b97f4a7c15;
    word = (word ^ word >> 32) * (golden + ((uint64_t)seed << 1));
    return (uint32_t)((word ^ word >> 32) * golden >> 32);
}

typedef struct js_runtime_options {
    size_t limit_bytes;   /* 0 for none */
    size_t stack_bytes;   /* for frames; 0 for the default */
    size_t pause_goal_us; /* 0 for the default */
    const char *name;
    tn_budget *budget; /* the parent of the runtime's own */
    tn_pool *pool;     /* for the collected heap */

    /* The collector's options of these names, which get the runtime. Each may be NULL. */
    void (*survey_object)(const void *cell, void *rt);
    void (*name_object)(tn_namer *namer, const void *cell, void *rt);
    void (*name_frames)(tn_frames *frames, void *rt);
} js_runtime_options;

/* Returns NULL when memory runs out. The calling thread is left attached, and `c_stack_limit` is
 * set for it. */
js_runtime *js_runtime_create(const js_library *library, const js_runtime_options *options);

/* The `c_stack_limit` for a stack whose lowest address is that. */
uintptr_t js_c_stack_limit(uintptr_t bottom);

/* The calling thread is attached. */
void js_runtime_destroy(js_runtime *rt);

#endif
