/* What the files of the parser share.
 *
 * The parser descends recursively with one token of lookahead, and builds nodes in `zone`. What may
 * turn out to be a pattern or an arrow's parameters is read as an expression and converted in
 * place, so nothing is read twice. An error leaves by longjmp.
 *
 * Names are resolved in the same pass. Each js_name heads a chain of its unresolved uses, the
 * latest first. When a scope closes, each of its variables takes the uses that lie after the
 * scope's start, so a use costs the same however deep it is. When a scanned function closes, its
 * free uses give way to one stand-in for each name, and `zone` is rewound (summaries.c). At the
 * end, what is still free is looked up in the descriptions of the enclosing scopes
 * (descriptions.c), and variables are given their storage (storage.c).
 *
 * A field named last_* is a position inside the latest such construct, and so never 0. Comparing it
 * with where something began tells whether that contains one.
 */
#ifndef JS_SYNTAX_PARSER_H
#define JS_SYNTAX_PARSER_H

#include "syntax/parse.h"
#include "syntax/token.h"

#include <setjmp.h>

#define JS_NO_POSITION UINT32_MAX

/* What the code of a function may contain. */
enum {
    JS_ALLOWS_RETURN = 1 << 0,
    JS_ALLOWS_YIELD = 1 << 1,
    JS_ALLOWS_AWAIT = 1 << 2,
    JS_RESERVES_AWAIT = 1 << 3,
    /* Arrows and direct evals inherit the rest. */
    JS_ALLOWS_NEW_TARGET = 1 << 4,
    JS_ALLOWS_SUPER = 1 << 5,
    JS_ALLOWS_SUPER_CALL = 1 << 6,
    JS_FORBIDS_ARGUMENTS = 1 << 7,
    JS_INHERITED_RULES =
        JS_ALLOWS_NEW_TARGET | JS_ALLOWS_SUPER | JS_ALLOWS_SUPER_CALL | JS_FORBIDS_ARGUMENTS
};

/* Where an expression stands. */
enum {
    JS_NO_IN = 1 << 0,         /* in the head of a `for` */
    JS_MAY_BE_PATTERN = 1 << 1 /* the caller converts it, or else calls js_require_expression */
};

/* Where a statement stands. */
typedef enum js_statement_place {
    JS_IN_LIST,
    JS_AFTER_LABEL, /* whose own place is a list, or after such a label */
    JS_IN_BRANCH,
    JS_IN_BODY
} js_statement_place;

typedef enum js_internal_name {
    JS_NAME_THIS,
    JS_NAME_NEW_TARGET,
    JS_NAME_CONSTRUCTOR,
    JS_NAME_HOME,
    JS_NAME_FIELDS,
    JS_NAME_BRAND,
    JS_NAME_STATIC_BRAND,
    JS_NAME_KEY,
    JS_NAME_OBJECT,
    JS_NAME_DEFAULT,
    JS_INTERNAL_NAME_COUNT
} js_internal_name;

/* The variables that a function has if it uses them. */
typedef enum js_implicit {
    JS_IMPLICIT_THIS = JS_NAME_THIS,
    JS_IMPLICIT_NEW_TARGET = JS_NAME_NEW_TARGET,
    JS_IMPLICIT_CONSTRUCTOR = JS_NAME_CONSTRUCTOR,
    JS_IMPLICIT_ARGUMENTS,
    JS_IMPLICIT_COUNT
} js_implicit;

/* A growing array in the name zone. */
typedef struct js_vector {
    void *items;
    uint32_t count, capacity;
} js_vector;

/* The parser's state where a function begins, or a parenthesis that may begin an arrow. */
typedef struct js_checkpoint {
    tn_mark mark;
    js_scope *closed;
    uint32_t position, outer_barrier;
    uint32_t used_count, summary_count;
    uint32_t last_sloppy_eval;
} js_checkpoint;

/* The function that is being read. */
typedef struct js_context {
    struct js_context *outer;
    js_function *function;
    js_scope *var_scope;
    struct js_label *labels;
    js_node *loop, *breakable;    /* the innermost */
    struct js_hoisting *hoisting; /* functions in blocks that may get a var, the latest first */
    js_variable *body_arguments;  /* a `var arguments` in the function's `body_scope` */
    unsigned rules;
    uint32_t last_suspension, last_await_name, last_sloppy_eval, last_duplicate_parameter;
    bool has_parameter_expressions;

    /* The parser's, to restore. */
    js_scope *outer_scope;
    bool outer_is_strict;
    uint32_t outer_owner, outer_last_assignment;
} js_context;

typedef struct js_used_name {
    js_name *name;
    uint32_t position; /* these two serve while a scanned function closes */
    uint16_t flags;
} js_used_name;

typedef struct js_parser {
    js_token token;
    uint32_t previous_end; /* of the token before */
    js_chars source;       /* up to the end of what is to be read */
    bool is_module, is_strict;
    bool keeps_all;  /* no function is only scanned */
    FILE *tokens_to; /* NULL unless they are printed */
    tn_zone *zone, *name_zone;
    uintptr_t stack_limit;
    js_halt *halt;
    uint32_t horizon; /* where the lexer next polls; within the source, and 0 after going back */

    js_name **names; /* open addressing */
    uint32_t name_mask, name_count;
    js_name *arguments_name;

    js_context *context;
    js_scope *scope;
    js_scope *closed;            /* the scopes that have closed, the latest first */
    uint32_t owner, owner_count; /* a number for the current function, from 1 */
    uint32_t dynamic_owner;      /* that of the function that JS_GOAL_DYNAMIC_FUNCTION makes */
    uint32_t with_count;         /* of the open `with` statements */

    /* js_used_names. Every name with an unresolved use after `barrier`, the position of the latest
     * open checkpoint, has been added since that checkpoint. */
    js_vector used;
    uint32_t barrier;

    uint32_t last_assignment, last_eval, last_legacy_escape;
    uint32_t eager_at; /* a function that starts here looks as if it is called at once */

    /* Not 0 if the literal just read is only valid as a pattern. */
    uint32_t cover_position;
    const char *cover_message;

    js_vector summaries; /* of the scanned functions whose scanned parent has not closed */
    js_vector records;   /* words */

    /* On a second reading: the first one's summaries, and the functions that are yet to be skipped.
     */
    const uint32_t *table;
    const struct js_summary *next_skipped, *skipped_end;
    uint32_t skip_at; /* the start of the next */

    js_name internal_names[JS_INTERNAL_NAME_COUNT];
    const js_parse_options *options;
    js_compile_error *error;
    jmp_buf escape;
} js_parser;

/* ---- errors.c ---- */

JS_COLD JS_PRINTF(3, 4) _Noreturn void js_syntax_error(js_parser *p, uint32_t position,
                                                       const char *format, ...);
/* `format` has one %s, for `text`. */
JS_COLD _Noreturn void js_syntax_error_about(js_parser *p, uint32_t position, const char *format,
                                             js_chars text);
/* About the current token. `wanted` is a phrase such as "an expression". */
JS_COLD _Noreturn void js_fail_expecting(js_parser *p, const char *wanted);
JS_COLD _Noreturn void js_fail_expecting_token(js_parser *p, js_token_kind kind);
JS_COLD _Noreturn void js_fail_unterminated(js_parser *p, uint32_t position, const char *what);
JS_COLD _Noreturn void js_fail_await(js_parser *p, uint32_t position);
JS_COLD _Noreturn void js_fail_limit(js_parser *p, uint32_t position, const char *message);
JS_COLD _Noreturn void js_fail_memory(js_parser *p);
JS_COLD _Noreturn void js_fail_halted(js_parser *p);

JS_INLINE void js_check_halt(js_parser *p)
{
    if (js_is_halted(p->halt))
        js_fail_halted(p);
}

/* For a loop that passes every position of a token, however long. */
JS_INLINE void js_check_halt_at(js_parser *p, uint32_t at)
{
    if (js_is_halted_at(p->halt, at))
        js_fail_halted(p);
}

JS_INLINE void js_check_depth(js_parser *p)
{
    if (JS_UNLIKELY(js_stack_is_past(p->stack_limit)))
        js_fail_limit(p, p->token.start, "The source is nested too deeply");
}

/* ---- Memory ---- */

JS_INLINE void *js_parser_allocate(js_parser *p, tn_zone *zone, size_t size)
{
    void *block = tn_zone_alloc(zone, size);
    if (JS_UNLIKELY(!block))
        js_fail_memory(p);
    return block;
}

/* Zeroed, in the tree's zone. */
JS_INLINE void *js_parser_new(js_parser *p, size_t size)
{
    return memset(js_parser_allocate(p, p->zone, size), 0, size);
}

void js_vector_reserve(js_parser *p, js_vector *vector, size_t item_size, size_t count);

/* Returns the first of `count` new items, which are not initialized. */
JS_INLINE void *js_vector_extend(js_parser *p, js_vector *vector, size_t item_size, uint32_t count)
{
    if (JS_UNLIKELY(count > vector->capacity - vector->count))
        js_vector_reserve(p, vector, item_size, (size_t)vector->count + count);
    vector->count += count;
    return (char *)vector->items + (vector->count - count) * item_size;
}

/* ---- names.c ---- */

void js_names_start(js_parser *p);
/* `text` lasts as long as the source, unless `must_copy`. */
js_name *js_intern_name(js_parser *p, js_chars text, bool must_copy);

/* Empty for the kinds whose text varies. */
const char *js_token_text(js_token_kind kind);

/* ---- lexer.c ---- */

/* Reads the token after `position`, as if the previous one ended there. */
void js_lex_from(js_parser *p, uint32_t position);
/* Consumes the current token. */
void js_lex(js_parser *p);
js_token js_lex_peek(js_parser *p);

enum { JS_END_OF_SOURCE = 0x110000 };

JS_INLINE uint32_t js_source_at(const js_parser *p, uint32_t at)
{
    return at < p->source.length ? js_chars_at(p->source, at) : JS_END_OF_SOURCE;
}

JS_INLINE js_chars js_token_chars(const js_parser *p)
{
    return js_chars_slice(p->source, p->token.start, p->token.end);
}

JS_INLINE bool js_accept(js_parser *p, js_token_kind kind)
{
    if (p->token.kind != kind)
        return false;
    js_lex(p);
    return true;
}

JS_INLINE void js_expect(js_parser *p, js_token_kind kind)
{
    if (JS_UNLIKELY(p->token.kind != kind))
        js_fail_expecting_token(p, kind);
    js_lex(p);
}

/* ---- lexer_literals.c and escapes.c ---- */

/* Each makes the current token of what begins at its `start`. */
void js_lex_number(js_parser *p);
void js_lex_template(js_parser *p);
void js_lex_unusual_word(js_parser *p); /* a private name, or with escapes or beyond ASCII */
uint32_t js_lex_regexp(js_parser *p);   /* returns where the flags start */

/* The values of the current token, in the source or the tree's zone. */
js_chars js_string_value(js_parser *p);
js_chars js_bigint_digits(js_parser *p);
js_chars js_template_cooked(js_parser *p, bool is_tagged);
js_chars js_template_raw(js_parser *p);

JS_INLINE bool js_template_is_last(const js_parser *p)
{
    return js_chars_at(p->source, p->token.end - 1) == '`';
}

/* ---- Nodes ---- */

JS_INLINE js_node *js_node_begin(js_parser *p, js_node_kind kind, uint32_t start)
{
    js_node *node = js_parser_new(p, sizeof *node);
    node->kind = (uint8_t)kind;
    node->start = start;
    return node;
}

/* Ends `node` with the previous token. */
JS_INLINE js_node *js_node_end(const js_parser *p, js_node *node)
{
    node->end = p->previous_end;
    if (p->last_assignment > node->start)
        node->flags |= JS_NODE_ASSIGNS;
    return node;
}

/* Begins a node with the current token, and consumes that. */
JS_INLINE js_node *js_node_take(js_parser *p, js_node_kind kind)
{
    js_node *node = js_node_begin(p, kind, p->token.start);
    node->end = p->token.end;
    js_lex(p);
    return node;
}

JS_INLINE bool js_node_is_bare(const js_node *node, js_node_kind kind)
{
    return node->kind == kind && !(node->flags & JS_NODE_IS_PARENTHESIZED);
}

/* Whether it is an array or an object that could become a pattern. */
JS_INLINE bool js_node_is_literal(const js_node *node)
{
    return js_node_is_bare(node, JS_NODE_ARRAY) || js_node_is_bare(node, JS_NODE_OBJECT);
}

JS_INLINE bool js_node_is_arrow(const js_node *node)
{
    return js_node_is_bare(node, JS_NODE_FUNCTION) && node->function->kind == JS_KIND_ARROW;
}

/* Appends to the list of `parent` that ends at `tail`, and returns the new end. */
JS_INLINE js_node **js_node_append(js_node *parent, js_node **tail, js_node *item)
{
    parent->count++;
    *tail = item;
    return &item->next;
}

/* ---- scopes.c: declaring and resolving ---- */

js_scope *js_scope_new(js_parser *p, js_scope_kind kind, js_scope *parent, uint32_t start);
js_scope *js_scope_open(js_parser *p, js_scope_kind kind, uint32_t start);
/* Closes the current scope. Returns it, or NULL if nothing needs it. */
js_scope *js_scope_close(js_parser *p);
/* Adds a scope that is complete to the closed ones. */
void js_scope_list(js_parser *p, js_scope *scope);

JS_INLINE js_scope *js_scope_true_parent(const js_scope *scope)
{
    js_scope *parent = scope->parent;
    while (parent->is_elided)
        parent = parent->parent;
    return parent;
}

/* Whether it clashes with a var. */
JS_INLINE bool js_variable_is_lexical(const js_variable *variable)
{
    return variable->kind >= JS_VARIABLE_BLOCK_FUNCTION && variable->kind <= JS_VARIABLE_IMPORT;
}

/* Adds a variable that no declaration can clash with. */
js_variable *js_scope_add(js_parser *p, js_scope *scope, js_name *name, js_variable_kind kind);
/* Likewise, in the scope's next slot. */
js_variable *js_scope_add_slot(js_parser *p, js_scope *scope, js_internal_name name,
                               js_variable_kind kind);

/* Resolves to `variable` the uses of its name from `start` on. */
void js_resolve_uses(js_parser *p, js_variable *variable, uint32_t start);

JS_INLINE bool js_name_is_used_since(const js_name *name, uint32_t start)
{
    return name->uses && name->uses->start >= start;
}

/* Makes `node` a use of `name`. Uses are made in the order of their positions. */
JS_INLINE js_node *js_node_use(js_parser *p, js_node *node, js_name *name)
{
    if (!js_name_is_used_since(name, p->barrier))
        ((js_used_name *)js_vector_extend(p, &p->used, sizeof(js_used_name), 1))->name = name;
    node->name = name;
    node->owner = p->owner;
    node->earlier_use = name->uses;
    name->uses = node;
    return node;
}

/* A use that has no token of its own. */
js_node *js_implied_use(js_parser *p, js_node_kind kind, js_name *name, uint32_t position);

/* The latest use of its name turns out to be none. */
JS_INLINE void js_retract_use(js_node *node)
{
    node->name->uses = node->earlier_use;
}

/* ---- declarations.c ---- */

/* Reports a clash. A var may give a variable that was declared before. */
js_variable *js_declare(js_parser *p, js_name *name, js_variable_kind kind, uint32_t position);
js_variable *js_declare_function(js_parser *p, js_name *name, bool is_plain, uint32_t position);
/* Has the current scope make `function` on entry. */
void js_add_declared_function(js_parser *p, js_function *function, js_variable *variable);
/* Marks those that `scope` gained after `last`, which may be NULL, as initialized at `position`. */
void js_mark_initialized(js_scope *scope, js_variable *last, uint32_t position);
/* Annex B.3.2: settles, as far as the current scope can, which functions in blocks get a var. */
void js_settle_hoisting(js_parser *p);

/* ---- summaries.c ---- */

JS_INLINE void js_checkpoint_open(js_parser *p, js_checkpoint *checkpoint, uint32_t position)
{
    *checkpoint = (js_checkpoint){.mark = tn_zone_mark(p->zone),
                                  .closed = p->closed,
                                  .position = position,
                                  .outer_barrier = p->barrier,
                                  .used_count = p->used.count,
                                  .summary_count = p->summaries.count,
                                  .last_sloppy_eval = p->context->last_sloppy_eval};
    p->barrier = position;
}

JS_INLINE void js_checkpoint_close(js_parser *p, const js_checkpoint *checkpoint)
{
    p->barrier = checkpoint->outer_barrier;
}

/* Releases all that was built since `checkpoint`, which has closed, and returns a copy of
 * `function` without its code. A second reading will start at `start`. */
js_function *js_summarize(js_parser *p, const js_checkpoint *checkpoint, js_function *function,
                          uint32_t start);
/* On a second reading, at `skip_at`: passes the function. */
js_function *js_skip_function(js_parser *p);
/* Starts a second reading: sets the parser's mode, and describes the function. */
js_function js_recall_function(js_parser *p);
/* Ends it: marks what the functions that were skipped capture. */
void js_recall_captures(js_parser *p);
size_t js_measure_summaries(const js_parser *p);
/* Returns the table that js_recall_function reads. */
const void *js_keep_summaries(const js_parser *p, void *block);

/* ---- descriptions.c ---- */

/* Makes the scopes that `description` stands for the open ones. */
void js_rebuild_scopes(js_parser *p, const void *innermost);
/* Returns a new variable if the rebuilt `scope` has one of this name, or else NULL. */
js_variable *js_find_described(js_parser *p, js_scope *scope, js_name *name);
size_t js_measure_descriptions(const js_parser *p);
void js_keep_descriptions(const js_parser *p, void *block);

/* ---- storage.c ---- */

/* Before the scope of a script or an eval closes: sends its variables where they belong. */
void js_place_top_level(js_parser *p);
/* Whether a var of `name` in the sloppy eval that is being read would clash with its caller's. */
bool js_eval_var_clashes(js_parser *p, js_name *name);
void js_resolve_free_names(js_parser *p);
void js_assign_storage(js_parser *p);
/* Sets what follows from its parent, which is complete. */
void js_scope_place(js_scope *scope, js_scope *parent);
void js_give_slot(js_parser *p, js_variable *variable);

/* ---- expressions.c, calls.c, primaries.c and literals.c ---- */

js_node *js_parse_expression(js_parser *p, unsigned place);
js_node *js_parse_sequence(js_parser *p, js_node *first, uint32_t start, unsigned place);
js_node *js_parse_assignment(js_parser *p, unsigned place);
js_node *js_parse_left_side(js_parser *p);
/* Reports a literal that was just read if it is only valid as a pattern. */
void js_require_expression(js_parser *p);

js_node *js_parse_primary(js_parser *p);
/* These give an arrow if one is there. */
js_node *js_parse_parenthesized_or_arrow(js_parser *p, unsigned place);
js_node *js_parse_async_or_arrow(js_parser *p, unsigned place);

/* The members, calls and templates that follow `left`. */
js_node *js_parse_suffixes(js_parser *p, js_node *left, uint32_t start, bool allows_calls);
js_node *js_parse_call(js_parser *p, js_node *callee, uint32_t start, unsigned place);
js_node *js_parse_new(js_parser *p);
js_node *js_parse_super(js_parser *p);
js_node *js_parse_private_name(js_parser *p);
js_node *js_parse_import_expression(js_parser *p);
/* An element of a list: an expression, or a SPREAD, which is noted in `parent`. */
js_node *js_parse_spreadable(js_parser *p, js_node *parent, unsigned place);
/* After an element: consumes a comma, or requires `closer`. */
void js_expect_separator(js_parser *p, js_token_kind closer);

js_node *js_parse_array(js_parser *p);
js_node *js_parse_object(js_parser *p);
js_node *js_parse_template(js_parser *p, bool is_tagged);
js_node *js_parse_number(js_parser *p);
js_node *js_parse_regexp(js_parser *p);

/* ---- properties.c ---- */

/* Whether the current token modifies the key after it. */
bool js_is_modifier(js_parser *p);
void js_parse_key(js_parser *p, js_node *property, bool allows_private);
/* Reads `async`, `*`, `get` or `set`, and the key. Sets `op` if there was any, and returns the
 * js_function_flags that they imply. */
unsigned js_parse_property_head(js_parser *p, js_node *property, bool allows_private);
/* Reads the parameters and the body into the value. The method's text began at `start`. */
void js_parse_method(js_parser *p, js_node *property, uint32_t start, unsigned flags);
/* Returns false if `value` is no anonymous function or class. */
bool js_infer_name(js_node *value, js_chars name);

JS_INLINE void js_name_after_target(const js_node *target, js_node *value)
{
    if (js_node_is_bare(target, JS_NODE_IDENTIFIER))
        js_infer_name(value, target->name->text);
}

/* Names an anonymous function or class in the value after the key. */
void js_name_property_value(js_node *property);
/* The token that the key would be, if it is a name or a string; otherwise JS_TOKEN_END. */
js_token_kind js_key_word(const js_node *property);

/* ---- patterns.c ---- */

void js_check_restricted_name(js_parser *p, const js_name *name, uint32_t position, bool binds);

JS_INLINE void js_check_name(js_parser *p, const js_name *name, uint32_t position, bool binds)
{
    if (JS_UNLIKELY(name->token >= JS_TOKEN_EVAL))
        js_check_restricted_name(p, name, position, binds);
}

/* The current token is an identifier. */
JS_INLINE js_node *js_parse_identifier(js_parser *p)
{
    js_name *name = p->token.name;
    js_check_name(p, name, p->token.start, false);
    return js_node_use(p, js_node_take(p, JS_NODE_IDENTIFIER), name);
}

js_name *js_parse_binding_name(js_parser *p);
/* A name or a pattern, whose names it declares. */
js_node *js_parse_binding(js_parser *p, js_variable_kind kind);
/* Declares a name that ended with the previous token, and returns its IDENTIFIER. */
js_node *js_bind_name(js_parser *p, js_name *name, js_variable_kind kind, uint32_t start);
/* Returns a DEFAULT if one follows, or else `target`. */
js_node *js_parse_default(js_parser *p, js_node *target);
js_node *js_parse_binding_rest(js_parser *p, js_variable_kind kind, js_token_kind closer);

/* Each checks an expression, and converts it in place. `use` is such as "an assignment". */
void js_make_target(js_parser *p, js_node *node, bool allows_call, const char *use);
void js_make_target_or_pattern(js_parser *p, js_node *node, const char *use);
void js_make_parameter(js_parser *p, js_node *node);

/* The object of `node`, if that is a member, is used for more than a read. */
JS_INLINE void js_expose_object(js_node *node)
{
    if (node->kind == JS_NODE_OPTIONAL_CHAIN)
        node = node->left;
    if (node->kind >= JS_NODE_MEMBER && node->kind <= JS_NODE_PRIVATE_MEMBER)
        node->left->flags &= (uint16_t)~JS_NODE_IS_ONLY_READ_FROM;
}

/* ---- functions.c and contexts.c ---- */

js_node *js_parse_function_expression(js_parser *p);
/* `default_name` is for the variable of a default export that has no name, or else NULL. */
js_node *js_parse_function_declaration(js_parser *p, js_name *default_name);
/* From the parameters on, or from the name of an expression. `accessor` is a js_property_kind. */
js_function *js_parse_function(js_parser *p, js_function_kind kind, unsigned flags,
                               unsigned accessor, bool is_eager);
/* At the `=>`. The parameters are expressions, read since `checkpoint`, which this closes. */
js_node *js_parse_arrow(js_parser *p, const js_checkpoint *checkpoint, uint32_t start,
                        js_node *parameters, unsigned flags, unsigned place);
js_node *js_parse_simple_arrow(js_parser *p, js_node *parameter, uint32_t start, unsigned flags,
                               unsigned place);
js_node *js_function_node(js_parser *p, js_function *function, uint32_t start);
bool js_at_async_function(js_parser *p);

js_function *js_function_new(js_parser *p, js_function_kind kind, unsigned flags);
unsigned js_function_rules(js_function_kind kind, unsigned flags);
/* Entering makes the function's scope the current one. Leaving is after that has closed. */
void js_context_enter(js_parser *p, js_context *context, js_function *function, uint32_t start);
void js_context_leave(js_parser *p);
/* Gives the current function those of `this` and its kin that it has used since `start`. */
void js_add_implicit_variables(js_parser *p, uint32_t start);
js_variable **js_implicit_field(js_code *code, js_implicit which);
/* Makes it if need be. */
js_variable *js_implicit_variable(js_parser *p, js_function *function, js_implicit which);
/* For a function that was just left. The first makes its `home_scope` if it has none, and the
 * second if `super` needs one. The caller lists it. */
void js_add_home_scope(js_parser *p, js_function *function);
void js_resolve_home(js_parser *p, js_function *function, uint32_t start);
void js_note_direct_eval(js_parser *p, uint32_t position);

/* ---- classes.c ---- */

js_node *js_parse_class_expression(js_parser *p);
js_node *js_parse_class_declaration(js_parser *p, js_name *default_name);

/* ---- statements.c, control.c and modules.c ---- */

js_node *js_parse_statement(js_parser *p, js_statement_place place);
/* Up to a `}`, a case or the end, into the list of `parent`. */
void js_parse_statements(js_parser *p, js_node *parent);
/* The same for the current function's body, which may begin with directives. */
void js_parse_body(js_parser *p);
js_node *js_parse_block(js_parser *p, js_scope_kind kind);
js_node *js_parse_declarations(js_parser *p, unsigned place);
/* Ends a LEXICAL of one name. `last` was the scope's last variable before that was declared. */
js_node *js_initialization(js_parser *p, js_node *name, js_node *value, js_variable *last);
bool js_at_let_declaration(js_parser *p);
void js_expect_statement_end(js_parser *p);

js_node *js_parse_if(js_parser *p);
js_node *js_parse_while(js_parser *p);
js_node *js_parse_do_while(js_parser *p);
js_node *js_parse_for(js_parser *p);
js_node *js_parse_switch(js_parser *p);
js_node *js_parse_jump(js_parser *p);
js_node *js_parse_labelled(js_parser *p, js_node *name, js_statement_place place);
js_node *js_parse_condition(js_parser *p);

const js_module_info *js_parse_module_body(js_parser *p);

/* ---- print.c ---- */

void js_print_token(const js_parser *p);
void js_print_tree(js_parser *p, const js_function *function);
void js_print_scopes(js_parser *p, const js_function *function);

#endif
