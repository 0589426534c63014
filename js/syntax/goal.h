/* What source text is read as, and the plain facts about it that outlive its tree. */
#ifndef JS_SYNTAX_GOAL_H
#define JS_SYNTAX_GOAL_H

#include "text/chars.h"

typedef enum js_goal {
    JS_GOAL_SCRIPT, /* returns its completion value, as the evals do */
    JS_GOAL_STRICT_SCRIPT,
    JS_GOAL_MODULE,
    JS_GOAL_INDIRECT_EVAL,
    JS_GOAL_DIRECT_EVAL,
    JS_GOAL_DYNAMIC_FUNCTION, /* returns a closure of the one function expression in the source */
    JS_GOAL_FUNCTION          /* an inner one, on its first call */
} js_goal;

typedef enum js_print_flags {
    JS_PRINT_TOKENS = 1,
    JS_PRINT_AST = 2,
    JS_PRINT_SCOPES = 4,
    JS_PRINT_BYTECODE = 8
} js_print_flags;

typedef enum js_compile_fault {
    JS_FAULT_SYNTAX,
    JS_FAULT_LIMIT, /* too deep or too large */
    JS_FAULT_MEMORY,
    JS_FAULT_HALTED
} js_compile_fault;

typedef struct js_compile_error {
    js_compile_fault fault;
    uint32_t position;
    bool is_incomplete; /* the source ended too soon, so a prompt may ask for more */
    char message[200];  /* UTF-8 */
} js_compile_error;

typedef enum js_function_flags {
    JS_FUNCTION_STRICT = 1 << 0,
    JS_FUNCTION_CONSTRUCTOR = 1 << 1, /* `new` accepts it: a plain function, or a class */
    JS_FUNCTION_CLASS = 1 << 2,
    JS_FUNCTION_DERIVED = 1 << 3,
    JS_FUNCTION_GENERATOR = 1 << 4,
    JS_FUNCTION_ASYNC = 1 << 5
} js_function_flags;

/* The runtime puts a binding, for get_import, in the slot of each import, a namespace's too. */
typedef struct js_module_entry {
    js_chars export_name; /* NULL `data` for an import, and for `export * from` */
    js_chars import_name; /* NULL `data` for a local export, and for `*` */
    uint32_t request;     /* an index into `requests`, unless it is a local export */
    uint32_t slot;        /* in the module's scope, for an import or a local export */
    uint32_t position;
} js_module_entry;

typedef struct js_module_info {
    const js_chars *requests; /* distinct, in the source's order */
    const js_module_entry *imports, *local_exports, *indirect_exports, *star_exports;
    uint32_t request_count, import_count, local_export_count, indirect_export_count,
        star_export_count;
} js_module_info;

#endif
