/* The syntax tree. It lies in the parser's zones, has no early error left in it, and each of its
 * names is resolved (see scope.h). Positions are offsets in the source's code units.
 *
 * Lists are linked through `next`. Two kinds of chain are as long as the source makes them, and the
 * parser builds them without recursion, so a walk should follow them in a loop:
 *
 *   - Leftward: BINARY, LOGICAL, MEMBER, INDEX, PRIVATE_MEMBER, CALL and TAGGED_TEMPLATE. The
 *     `next` of their `left` is the node itself, so a walk can go down to the leftmost operand and
 *     then climb back.
 *   - Rightward: the `otherwise` of an IF or a CONDITIONAL.
 */
#ifndef JS_SYNTAX_AST_H
#define JS_SYNTAX_AST_H

#include "syntax/goal.h"

typedef struct js_node js_node;
typedef struct js_scope js_scope;
typedef struct js_variable js_variable;
typedef struct js_function js_function;
typedef struct js_class js_class;

/* An identifier or a property's name, with its escapes decoded. Within one parse, equal names are
 * the same js_name. A private name's text starts with its `#`. */
typedef struct js_name {
    js_chars text;
    uint32_t hash;

    /* These are the parser's own. */
    uint8_t token;
    bool is_copied; /* its text lies in a zone */
    bool is_exported, is_visited;
    js_variable *declared; /* the innermost variable of an open scope that has this name */
    js_node *uses;         /* those not yet resolved, the latest first */

    void *note; /* NULL, for the compiler to use */
} js_name;

/* clang-format off */
/* X(NAME), with the fields that each kind has. `a?` may be NULL, and `a*` is a list whose length is
 * in `count`. */
#define JS_EXPRESSION_KINDS(X)                                                                     \
    X(NUMBER)          /* number */                                                                \
    X(STRING)          /* text; and `key_name` if it is a key that is not computed */              \
    X(BIGINT)          /* text: with its prefix, but without `n` or separators */                  \
    X(NULL) X(TRUE) X(FALSE)                                                                       \
    X(REGEXP)          /* text: the pattern. The flags are the `count` units that end the node */  \
    X(TEMPLATE)        /* list*: TEMPLATE_PARTs, with an expression between each two */            \
    X(TEMPLATE_PART)   /* text: cooked, with NULL data if it has none; raw if it is tagged */      \
    X(TAGGED_TEMPLATE) /* left: the tag; right: a TEMPLATE */                                      \
    X(IDENTIFIER)      /* name, variable?: NULL for a global */                                    \
    X(THIS)            /* variable?: NULL at the top level (see js_program's is_in_module) */      \
    X(NEW_TARGET)      /* variable */                                                              \
    X(PRIVATE_NAME)    /* name, variable */                                                        \
    X(SUPER)           /* left: a THIS; right: an IDENTIFIER for the home object. It is only ever  \
                          the `left` of a MEMBER or an INDEX */                                    \
    X(IMPORT_META)                                                                                 \
    X(ARRAY)           /* list*: expressions, SPREADs and HOLEs */                                 \
    X(HOLE)                                                                                        \
    X(SPREAD)          /* left */                                                                  \
    X(OBJECT)          /* list*: PROPERTYs and SPREADs */                                          \
    X(PROPERTY)        /* op: a js_property_kind; key, value, key_variable?: see that type */      \
    X(FUNCTION)        /* function */                                                              \
    X(CLASS)           /* definition */                                                            \
    X(MEMBER)          /* left, property; caret: the name */                                       \
    X(INDEX)           /* left, right; caret: the bracket */                                       \
    X(PRIVATE_MEMBER)  /* left, right: a PRIVATE_NAME; caret: the name */                          \
    X(CALL)            /* left, arguments*: expressions and SPREADs */                             \
    X(NEW)             /* left, arguments* */                                                      \
    X(SUPER_CALL)      /* left: a list of a THIS, a NEW_TARGET and an IDENTIFIER for the running   \
                          constructor; arguments*. See also js_scope_fields */                     \
    X(IMPORT_CALL)     /* left */                                                                  \
    X(OPTIONAL_CHAIN)  /* left: a chain in which some link is JS_NODE_IS_OPTIONAL */               \
    X(UNARY)           /* op, left */                                                              \
    X(UPDATE)          /* op: INCREMENT or DECREMENT; left: a target */                            \
    X(BINARY)          /* op, left, right; caret: the operator */                                  \
    X(PRIVATE_IN)      /* left: a PRIVATE_NAME; right */                                           \
    X(LOGICAL)         /* op: AND, OR or COALESCE; left, right */                                  \
    X(CONDITIONAL)     /* test, then, otherwise */                                                 \
    X(ASSIGN)          /* left: a target or a pattern; right; caret: the operator */               \
    X(COMPOUND_ASSIGN) /* op: a binary one; left: a target; right; caret */                        \
    X(LOGICAL_ASSIGN)  /* op: a logical one; left: a target; right; caret */                       \
    X(SEQUENCE)        /* list* */                                                                 \
    X(YIELD)           /* left? */                                                                 \
    X(YIELD_ALL)       /* left */                                                                  \
    X(AWAIT)           /* left */

/* A target is an IDENTIFIER, a MEMBER, an INDEX or a PRIVATE_MEMBER. In sloppy code, outside
 * patterns and logical assignments, it may also be a CALL, which runs and then throws a
 * ReferenceError. An element is a target, a pattern, or a DEFAULT of either. */
#define JS_PATTERN_KINDS(X)                                                                        \
    X(ARRAY_PATTERN)  /* list*: elements, HOLEs, and perhaps a last REST */                        \
    X(OBJECT_PATTERN) /* list*: PROPERTYs whose values are elements, and perhaps a last REST */    \
    X(DEFAULT)        /* left: a target or a pattern; right */                                     \
    X(REST)           /* left: a target or a pattern */

/* A `scope?` is NULL where it would declare nothing. */
#define JS_STATEMENT_KINDS(X)                                                                      \
    X(EMPTY)        /* also `debugger`, and what is left of an import or of a list of exports */   \
    X(EXPRESSION)   /* left */                                                                     \
    X(VAR)          /* list*: DECLARATORs, which assign */                                         \
    X(LEXICAL)      /* list*: DECLARATORs, which initialize: let, const, a class, a default        \
                       export */                                                                   \
    X(DECLARATOR)   /* left: an IDENTIFIER or a pattern; right? */                                 \
    X(FUNCTION_DECLARATION) /* function. Its scope makes it; here it is only copied, if it has a   \
                               `hoisted_to` */                                                     \
    X(BLOCK)        /* scope?, list* */                                                            \
    X(IF)           /* test, then, otherwise? */                                                   \
    X(WHILE) X(DO_WHILE) X(FOR) X(FOR_IN) X(FOR_OF) X(FOR_AWAIT) /* loop */                        \
    X(SWITCH)       /* subject; scope?, entered after that; list*: CASEs */                        \
    X(CASE)         /* subject?: NULL for the default; list* */                                    \
    X(LABELLED)     /* left: a statement; property: the label */                                   \
    X(BREAK)        /* left: the loop, SWITCH or LABELLED that it leaves */                        \
    X(CONTINUE)     /* left: the loop */                                                           \
    X(RETURN)       /* left? */                                                                    \
    X(THROW)        /* left */                                                                     \
    X(TRY)          /* block: a BLOCK; handler?: a CATCH; finalizer?: a BLOCK */                   \
    X(CATCH)        /* scope?; subject?: an IDENTIFIER or a pattern to initialize; body */         \
    X(WITH)         /* subject; scope, whose `object` it becomes; body */

#define JS_NODE_KINDS(X) JS_EXPRESSION_KINDS(X) JS_PATTERN_KINDS(X) JS_STATEMENT_KINDS(X)

/* X(NAME, text) */
#define JS_OPERATORS(X)                                                                            \
    X(ADD, "+") X(SUBTRACT, "-") X(MULTIPLY, "*") X(DIVIDE, "/") X(REMAINDER, "%")                 \
    X(POWER, "**") X(BIT_AND, "&") X(BIT_OR, "|") X(BIT_XOR, "^") X(SHIFT_LEFT, "<<")              \
    X(SHIFT_RIGHT, ">>") X(SHIFT_UNSIGNED, ">>>")                                                  \
    X(AND, "&&") X(OR, "||") X(COALESCE, "??")                                                     \
    X(EQUAL, "==") X(NOT_EQUAL, "!=") X(SAME, "===") X(NOT_SAME, "!==")                            \
    X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=")                        \
    X(INSTANCEOF, "instanceof") X(IN, "in")                                                        \
    X(PLUS, "+") X(NEGATE, "-") X(BIT_NOT, "~") X(NOT, "!")                                        \
    X(TYPEOF, "typeof") X(VOID, "void") X(DELETE, "delete")                                        \
    X(INCREMENT, "++") X(DECREMENT, "--")
/* clang-format on */

typedef enum js_node_kind {
#define X(name) JS_NODE_##name,
    JS_NODE_KINDS(X)
#undef X
} js_node_kind;

typedef enum js_operator {
#define X(name, text) JS_OPERATOR_##name,
    JS_OPERATORS(X)
#undef X
} js_operator;

/* A PROPERTY's `key` is an expression if it is JS_NODE_IS_COMPUTED. Otherwise it is a PRIVATE_NAME
 * or a STRING, which for a number is the canonical text and so may be an array index. */
typedef enum js_property_kind {
    JS_PROPERTY_VALUE,     /* shorthands too */
    JS_PROPERTY_PROTOTYPE, /* `__proto__: value` */
    JS_PROPERTY_METHOD,    /* this and the next two have a FUNCTION for their value */
    JS_PROPERTY_GETTER,
    JS_PROPERTY_SETTER,
    JS_PROPERTY_FIELD,       /* value?; the class evaluates a computed key into `key_variable` */
    JS_PROPERTY_STATIC_BLOCK /* no key; the value is a BLOCK, whose scope may have vars */
} js_property_kind;

typedef enum js_node_flags {
    JS_NODE_IS_PARENTHESIZED = 1 << 0, /* `start` and `end` leave the parentheses out */
    /* An expression or a pattern that may have an assignment or an update in it. Nothing else in an
     * expression can change a variable that lives in a register. */
    JS_NODE_ASSIGNS = 1 << 1,
    /* A use of a variable in a register that may hold the hole. (Slots always check.) */
    JS_NODE_NEEDS_CHECK = 1 << 2,
    JS_NODE_IS_OPTIONAL = 1 << 3, /* a link of a chain that follows `?.` */
    JS_NODE_IS_PREFIX = 1 << 4,   /* UPDATE */
    JS_NODE_HAS_SPREAD = 1 << 5,  /* ARRAY, OBJECT, the calls; a pattern that has a REST */
    JS_NODE_IS_EVAL = 1 << 6,     /* a CALL that is a direct eval if `eval` is the real one */
    JS_NODE_IS_COMPUTED = 1 << 7, /* PROPERTY */
    JS_NODE_IS_STATIC = 1 << 8,   /* PROPERTY */
    /* A computed PROPERTY whose value, an anonymous function or class, is named by the key. */
    JS_NODE_NAMES_VALUE = 1 << 9,
    /* A CALL `f.apply(x, arguments)`. That matters if the function has JS_ARGUMENTS_FORWARDED. */
    JS_NODE_FORWARDS = 1 << 10,

    /* How a name is used. These are the parser's own. */
    JS_NODE_IS_WRITTEN = 1 << 11,
    JS_NODE_IS_BINDING = 1 << 12,
    JS_NODE_IS_ONLY_READ_FROM = 1 << 13
} js_node_flags;

typedef struct js_loop {
    /* For a head with let or const. A FOR copies it for each iteration if it is in the heap. The
     * others evaluate `subject` in one whose variables hold the hole, and enter it anew each time.
     */
    js_scope *scope;
    /* FOR: NULL or a statement. FOR_IN and its kin: a target, a pattern, or a VAR or a LEXICAL with
     * one DECLARATOR, which has a `right` only in Annex B's `for (var x = 1 in y)`. */
    js_node *head;
    union {
        js_node *test;    /* NULL in `for (;;)` */
        js_node *subject; /* what is iterated */
    };
    js_node *update; /* may be NULL */
    js_node *body;
} js_loop;

struct js_node {
    uint8_t kind;   /* js_node_kind */
    uint8_t op;     /* js_operator or js_property_kind */
    uint16_t flags; /* js_node_flags */
    uint32_t start, end;
    union {
        uint32_t count;
        uint32_t caret; /* where an error should point */
        uint32_t owner; /* the parser's own: which function a use of a name is in */
    };
    js_node *next;
    union {
        double number;
        js_function *function;
        js_class *definition;
        js_loop *loop;
        struct {
            js_chars text;
            union {
                js_name *key_name;
                const js_chars *raw;
            };
        };
        struct {
            js_name *name;
            js_variable *variable;
            js_node *earlier_use; /* the parser's own */
        };
        struct {
            js_node *left;
            union {
                js_node *right;
                js_node *arguments;
                js_name *property;
            };
        };
        struct {
            js_node *test, *then, *otherwise;
        };
        struct {
            js_node *key, *value;
            js_variable *key_variable;
        };
        struct {
            js_node *block, *handler, *finalizer;
        };
        struct {
            union {
                js_node *list;
                js_node *body;
            };
            js_scope *scope;
            js_node *subject;
        };
    };
};

/* ---- Functions and classes ---- */

typedef enum js_function_kind {
    JS_KIND_SCRIPT, /* also the code around a dynamic function, which is one RETURN */
    JS_KIND_MODULE,
    JS_KIND_EVAL,
    JS_KIND_ARROW,
    JS_KIND_DECLARATION,
    JS_KIND_EXPRESSION,
    JS_KIND_METHOD, /* accessors too */
    JS_KIND_CONSTRUCTOR,
    /* These run the members of `owner` that are fields and static blocks, with the instance or the
     * class as `this`, after giving it the brand if the class has one. They have no `body`. */
    JS_KIND_INSTANCE_INITIALIZER,
    JS_KIND_STATIC_INITIALIZER
} js_function_kind;

typedef enum js_arguments_kind {
    JS_ARGUMENTS_NONE,
    /* Each use is the last argument of a JS_NODE_FORWARDS call in the function itself, no parameter
     * is assigned, and the variable is in a register. If the object is needed after all, it is of
     * the next kind in strict code or without simple parameters, and otherwise of the one after. */
    JS_ARGUMENTS_FORWARDED,
    JS_ARGUMENTS_UNMAPPED,
    JS_ARGUMENTS_UNSHARED, /* a mapped one's `callee`, but nothing could tell that none is mapped */
    JS_ARGUMENTS_MAPPED    /* all the parameters are in slots */
} js_arguments_kind;

/* What is needed to compile a function. */
typedef struct js_code {
    js_scope *scope;      /* the parameters, the variables below, and the body's unless... */
    js_scope *body_scope; /* ...the parameters have expressions: then this is entered after them */
    js_node *parameters;  /* elements, and perhaps a last REST */
    js_node *body;        /* statements; one RETURN for an arrow's expression */
    js_class *owner;      /* of a constructor or an initializer */

    /* Each is NULL unless it is used. The prologue sets them, but for a derived constructor's
     * `this`, which holds the hole until super() returns. Constructors and initializers always have
     * `this`. */
    js_variable *this_variable, *new_target_variable, *arguments_variable;
    js_variable *callee_variable; /* an expression's own name, or the constructor for super() */

    uint32_t parameter_count;   /* without a REST */
    uint8_t arguments;          /* js_arguments_kind */
    bool has_simple_parameters; /* only IDENTIFIERs; in sloppy code several may share a variable */
    bool is_default_constructor;
} js_code;

struct js_function {
    js_chars name;       /* its `name`, inferred or with "get " as need be; empty if computed */
    uint32_t start, end; /* of what toString gives */
    uint32_t summary;    /* for js_parse_options, if `code` is NULL */
    uint16_t length;
    uint8_t flags; /* js_function_flags */
    uint8_t kind;  /* js_function_kind */
    js_code *code; /* NULL if it was only scanned, and is to be compiled on its first call */

    /* If not NULL, a heap scope for this function alone: enter it, make the closure, and fill its
     * JS_SLOT_HOME. A constructor's also has a JS_SLOT_FIELDS, for the instance initializer if the
     * class has one. Only methods, constructors and initializers can have one. */
    js_scope *home_scope;

    /* For a declaration. */
    js_variable *variable;
    js_variable *hoisted_to;    /* NULL, or the var that Annex B copies it to */
    js_function *next_declared; /* in its scope's `functions` */
};

/* All of a class is strict code. */
struct js_class {
    js_scope *scope;      /* NULL, or entered before the heritage */
    js_scope *body_scope; /* NULL, or entered after it */
    js_variable *binding; /* NULL, or its own name, to initialize before the static initializer */
    js_node *heritage;    /* may be NULL */
    js_node *members;     /* PROPERTYs, but for the constructor */
    js_function *constructor; /* always there, with the class's name and extent */
    js_function *instance_initializer, *static_initializer; /* NULL if they would do nothing */

    /* NULL unless it has private methods or accessors of that sort. The class makes a private name
     * for each, and for each of its private fields. */
    js_variable *brand, *static_brand;
};

#endif
