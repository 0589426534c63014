/* Scopes and variables, as the parser leaves them.
 *
 * A variable lives in a register unless something outside its function's own code can reach it: an
 * inner function, a direct eval, a mapped arguments object or another module. Then it has a slot,
 * and its scope is an object in the heap. `this`, `new.target`, the home object and private names
 * are variables like any other, so arrows and evals simply capture them.
 *
 * The scopes around a function that is compiled late, or around a direct eval, are rebuilt from
 * their descriptions. They look like the rest, but list no variables.
 */
#ifndef JS_SYNTAX_SCOPE_H
#define JS_SYNTAX_SCOPE_H

#include "syntax/ast.h"

/* clang-format off */
#define JS_VARIABLE_KINDS(X)                                                                       \
    X(VAR)      /* starts as undefined, or as a copy of `source` */                                \
    X(FUNCTION) /* a var that is also the name of one of its scope's `functions` */                \
    X(HOISTED)  /* a var that only Annex B declares */                                             \
    X(PARAMETER)                                                                                   \
    X(CATCH_PARAMETER) /* a plain name; those in a pattern are LETs */                             \
    X(BLOCK_FUNCTION)  /* lexical, but set when its scope is entered; a module's too */            \
    X(LET) X(CONST)                                                                                \
    X(IMPORT)          /* constant; its slot holds a binding */                                    \
    X(PRIVATE_FIELD)   /* holds the private name */                                                \
    X(PRIVATE_METHOD)  /* holds the function */                                                    \
    X(PRIVATE_GETTER) X(PRIVATE_SETTER) /* likewise */                                             \
    X(PRIVATE_ACCESSORS) /* holds the getter, and the next slot holds the setter */                \
    X(OWN_NAME) /* of a function expression: assigning throws if strict, or else does nothing */   \
    X(ARGUMENTS) X(THIS)                                                                           \
    X(INTERNAL) /* new.target, the constructor, a home object, a brand, a field's key */           \
    X(WITH_OBJECT)                                                                                 \
    X(EVAL_OBJECT) /* for the vars that direct evals add; made when its scope is entered */

#define JS_SCOPE_KINDS(X)                                                                          \
    X(SCRIPT) X(MODULE) X(EVAL) X(FUNCTION)                                                        \
    X(BODY) /* the vars of a static block, or of a function whose parameters have expressions */   \
    X(BLOCK) X(SWITCH) X(CATCH) X(WITH) X(CLASS) X(HOME)
/* clang-format on */

typedef enum js_variable_kind {
#define X(name) JS_VARIABLE_##name,
    JS_VARIABLE_KINDS(X)
#undef X
} js_variable_kind;

typedef enum js_scope_kind {
#define X(name) JS_SCOPE_##name,
    JS_SCOPE_KINDS(X)
#undef X
} js_scope_kind;

/* No use of a name resolves to a variable of the last two sorts: it goes on outward, as it would
 * from other code. They are there to be declared, and for a js_function's `variable` or
 * `hoisted_to`. */
typedef enum js_storage {
    JS_IN_REGISTER,
    JS_IN_SLOT,
    JS_IN_GLOBAL, /* at the top of a script, or the var of a sloppy eval outside any function */
    JS_IN_CALLER  /* the var of a sloppy direct eval in a function: see `source` */
} js_storage;

/* Slots with a fixed place in their kind of scope. */
enum {
    JS_SLOT_OBJECT = 0, /* where a scope has an `object` */
    JS_SLOT_HOME = 0,
    JS_SLOT_FIELDS = 1,
    JS_SLOT_BRAND = 0, /* these two, in a class that has either */
    JS_SLOT_STATIC_BRAND = 1,
    JS_MAX_SLOTS = 0xfffe
};

struct js_variable {
    js_name *name; /* an internal one's is a word in angle brackets */
    js_scope *scope;
    js_variable *next; /* in its scope, in the order of declaration */

    /* JS_IN_CALLER: the caller's variable of this name, or else the EVAL_OBJECT to declare it in.
     * A var in a `body_scope`: NULL, or the parameter or `arguments` whose value it starts with. */
    js_variable *source;

    uint32_t index;  /* its slot; for a register, the compiler's to set */
    uint8_t kind;    /* js_variable_kind */
    uint8_t storage; /* js_storage */

    /* Something other than its initialization may write it. A var's initializer counts. */
    bool is_assigned : 1;
    /* In a register, and some use is JS_NODE_NEEDS_CHECK: it starts as the hole, each time that its
     * scope is entered. */
    bool needs_hole : 1;
    bool is_used : 1;   /* by something other than its declaration */
    bool is_static : 1; /* a private method or accessor that the static brand guards */

    /* The rest is the parser's own. */
    bool is_captured : 1;
    bool is_exposed : 1; /* some use is neither forwarding nor a read of a property */
    bool is_forwarded : 1;
    bool is_read_from : 1;   /* some use is a read of a property */
    bool may_repeat : 1;     /* a plain function in a sloppy block */
    uint32_t position;       /* of its latest declaration */
    uint32_t initialized_at; /* no use in its own function from here on can find the hole */
    js_variable *shadowed;
};

struct js_scope {
    js_scope *parent; /* NULL for the outermost, which is empty and stands for the global one */
    js_function *function;  /* whose code it is in; NULL if it was rebuilt from a description */
    js_variable *variables; /* all of them, the internal ones too */
    js_function *functions; /* to make on entry, in the source's order, each into its `variable` */

    js_variable *object; /* NULL, or a WITH_OBJECT or an EVAL_OBJECT, which is in a slot */
    js_scope *dynamic;   /* the nearest that has an `object`, perhaps this; or NULL */

    /* After js_program_keep: the `enclosing` for a function or a direct eval that stands directly
     * in this scope. It may be NULL. */
    const void *description;

    uint32_t depth;      /* how many scopes are around it */
    uint32_t heap_depth; /* how many of it and those are in the heap */
    uint32_t slot_count;
    uint8_t kind;    /* js_scope_kind */
    bool is_in_heap; /* it has slots, or is a module's */
    bool is_strict;

    /* The rest is the parser's own. */
    bool contains_eval;
    bool is_elided;
    bool has_fields;        /* a constructor's, whose class has an instance initializer */
    bool has_separate_body; /* a function's, whose parameters have expressions */
    uint8_t function_kind;  /* js_function_kind, for a function's */
    uint8_t function_flags; /* js_function_flags, likewise */
    uint32_t start;
    js_variable *last_variable;
    js_function *last_function;
    js_scope *closed_before;
};

/* Before an IDENTIFIER means its `variable`, which may be NULL, it is looked for in the objects of
 * the scopes between. This returns the first of those from `scope` outward, or NULL:
 *
 *     for (s = js_scope_next_dynamic(here, v); s; s = js_scope_next_dynamic(s->parent, v))
 */
JS_INLINE js_scope *js_scope_next_dynamic(const js_scope *scope, const js_variable *variable)
{
    js_scope *dynamic = scope ? scope->dynamic : NULL;
    if (JS_LIKELY(!dynamic) || !variable)
        return dynamic;
    if (variable->kind == JS_VARIABLE_INTERNAL || variable->kind == JS_VARIABLE_THIS)
        return NULL;
    bool is_hidden = dynamic == variable->scope && variable->kind == JS_VARIABLE_OWN_NAME;
    return is_hidden || dynamic->depth > variable->scope->depth ? dynamic : NULL;
}

/* For a constructor's prologue or a SUPER_CALL in `scope`: the scope whose JS_SLOT_FIELDS holds the
 * instance initializer, or NULL if the class has none. */
JS_INLINE js_scope *js_scope_fields(const js_scope *scope)
{
    while (scope->kind != JS_SCOPE_FUNCTION || scope->function_kind != JS_KIND_CONSTRUCTOR)
        scope = scope->parent;
    return scope->has_fields ? scope->parent : NULL;
}

/* The slot, in the same scope, of the brand that guards a private method or accessor. */
JS_INLINE uint32_t js_brand_slot(const js_variable *variable)
{
    return variable->is_static ? JS_SLOT_STATIC_BRAND : JS_SLOT_BRAND;
}

#endif
