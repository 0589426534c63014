/* From a function's tree to its draft, in one walk.
 *
 * An expression is compiled for one of four purposes: into a given register, as an operand in any
 * register (often a variable's own), for its effects, or as a branch. Registers below
 * `variable_top` may be variables, which an expression writes only as its very last step, since its
 * parts may read them or throw. Those above are temporaries, and may hold anything meanwhile.
 */
#ifndef JS_BYTECODE_COMPILER_H
#define JS_BYTECODE_COMPILER_H

#include "bytecode/draft.h"
#include "syntax/parse.h"

#define JS_NO_REGISTER UINT32_MAX

typedef struct js_exit js_exit;

typedef struct js_compiler {
    js_job *job;
    js_draft *draft;
    const js_function *function;
    const js_code *code;

    js_scope *scope;
    uint32_t outer_heap_depth;         /* of the scope that the function is made with */
    JS_ARRAY(js_register) heap_scopes; /* the function's own that are open, outermost first */
    js_register variable_top;

    js_exit *exits;
    js_label outermost_handler;
    js_register completion; /* for the value of a script or an eval, while statements can set it */
    bool is_strict;
    bool this_may_be_hole;
} js_compiler;

JS_INLINE bool js_function_is(const js_compiler *c, js_function_flags flag)
{
    return c->function->flags & flag;
}

JS_INLINE void js_check_depth(js_compiler *c, const js_node *node)
{
    if (JS_UNLIKELY(js_stack_is_past(c->job->compilation->stack_limit)))
        js_job_fail(c->job, JS_FAULT_LIMIT, node->start, "The code is nested too deeply");
}

/* These set the position of the instructions that follow. */
JS_INLINE void js_point_at(js_compiler *c, uint32_t caret)
{
    c->draft->position = (js_position){.caret = caret};
}

JS_INLINE void js_point_at_subject(js_compiler *c, uint32_t caret, const js_node *subject)
{
    c->draft->position = (js_position){caret, subject->start, subject->end};
}

/* The first unit of an instruction that assigns or deletes. */
JS_INLINE unsigned js_with_strictness(const js_compiler *c, js_opcode opcode)
{
    return opcode | (c->is_strict ? JS_STRICT_BIT : 0U);
}

JS_INLINE bool js_is_temporary(const js_compiler *c, js_register r)
{
    return r >= c->variable_top && r != JS_NO_REGISTER;
}

/* `spare` if it is a temporary, or else a new one. */
JS_INLINE js_register js_temporary(js_compiler *c, js_register spare)
{
    return js_is_temporary(c, spare) ? spare : js_take_register(c->draft);
}

/* ---- functions.c ---- */

js_draft *js_compile_function(js_job *job, const js_function *function);

/* `home` is needed if the function has a home scope; then that scope's register is returned. */
js_register js_compile_closure(js_compiler *c, const js_function *function, js_register home,
                               js_register to);

/* ---- scopes.c ---- */

typedef struct js_scope_mark {
    js_scope *scope;
    uint32_t heap_scope_count;
    js_register variable_top;
} js_scope_mark;

/* Opening makes a scope's variables, and entering its functions too. Both accept NULL. Leaving
 * gives back no register. */
js_scope_mark js_open_scope(js_compiler *c, js_scope *scope);
js_scope_mark js_enter_scope(js_compiler *c, js_scope *scope);
void js_leave_scope(js_compiler *c, js_scope_mark mark);
void js_make_declared_functions(js_compiler *c, const js_scope *scope);
void js_copy_hoisted_function(js_compiler *c, const js_function *function);

/* The vars and globals that a script or an eval declares outside itself. */
void js_declare_outside(js_compiler *c, const js_scope *scope);

bool js_is_var(const js_variable *variable);

/* ---- variables.c ---- */

/* A register that holds `scope`, which is in the heap. */
js_register js_scope_operand(js_compiler *c, const js_scope *scope);
js_register js_innermost_scope(js_compiler *c);

void js_load_slot(js_compiler *c, const js_scope *scope, uint32_t slot, js_register to);

/* These two make no check of the hole in a register, and look in no scope's object. */
js_register js_variable_operand(js_compiler *c, const js_variable *variable);
void js_initialize_variable(js_compiler *c, const js_variable *variable, js_register value);

/* May give the hole. */
js_register js_peek_variable(js_compiler *c, const js_variable *variable);

/* The variable's register if `node` is a name that is read, or written, by a mere move; or else
 * JS_NO_REGISTER. */
js_register js_readable_register(const js_compiler *c, const js_node *node);
js_register js_writable_register(const js_compiler *c, const js_node *node);

/* The object of a `with` or of an eval's vars that has the name, or undefined. JS_NO_REGISTER if no
 * such object is in the way. The next three take the result. */
js_register js_resolve_name(js_compiler *c, const js_node *name);
void js_load_name(js_compiler *c, const js_node *name, js_register holder, js_register to);
void js_load_name_for_typeof(js_compiler *c, const js_node *name, js_register holder,
                             js_register to);
void js_store_name(js_compiler *c, const js_node *name, js_register holder, js_register value);

void js_initialize_name(js_compiler *c, const js_node *name, js_register value);
void js_delete_name(js_compiler *c, const js_node *name, js_register to);

/* The message is `name`, if any, followed by `text`. */
void js_emit_error(js_compiler *c, js_thrown_kind kind, const js_name *name, const char *text);

/* ---- constants.c ---- */

typedef enum js_constant_kind {
    JS_NOT_CONSTANT,
    JS_CONSTANT_NUMBER,
    JS_CONSTANT_STRING,
    JS_CONSTANT_SPECIAL
} js_constant_kind;

typedef struct js_constant {
    js_constant_kind kind;
    union {
        double number;
        const js_chars *text;
        js_special special;
    };
} js_constant;

js_constant js_fold(const js_compiler *c, const js_node *node);
bool js_constant_is_truthy(js_constant constant);
bool js_constant_is_int(js_constant constant, int32_t *value);
int32_t js_wrap_to_int32(double number);
void js_load_constant(js_compiler *c, js_constant constant, js_register to);
js_register js_special_operand(js_compiler *c, js_special special);

/* ---- types.c ---- */

/* What an expression's form tells of its value. Each of the first three includes those before. */
typedef enum js_static_type {
    JS_STATIC_INT32,
    JS_STATIC_NUMBER,
    JS_STATIC_NUMERIC,
    JS_STATIC_BOOLEAN,
    JS_STATIC_STRING,
    JS_STATIC_PRIMITIVE, /* but not a symbol */
    JS_STATIC_UNKNOWN
} js_static_type;

js_static_type js_type_of_node(const js_node *node);

/* ---- expressions.c ---- */

void js_compile_into(js_compiler *c, const js_node *node, js_register to);
void js_compile_effects(js_compiler *c, const js_node *node);

/* All of a sequence but its last expression, which is returned. */
const js_node *js_compile_leading_effects(js_compiler *c, const js_node *node);

/* Returns a variable's register, or js_temporary(spare), which stays taken. */
js_register js_compile_operand(js_compiler *c, const js_node *node, js_register spare);

JS_INLINE js_register js_compile_value(js_compiler *c, const js_node *node)
{
    return js_compile_operand(c, node, JS_NO_REGISTER);
}

/* ---- hazards.c ---- */

/* Returns `r`, or a copy if evaluating `later`, which may be NULL, could change it. */
js_register js_keep(js_compiler *c, js_register r, const js_node *later);

/* Likewise for the first `count` of a list. */
js_register js_keep_over_list(js_compiler *c, js_register r, const js_node *later, uint32_t count);

/* ---- operators.c ---- */

void js_compile_unary(js_compiler *c, const js_node *node, js_register to);
void js_compile_binary(js_compiler *c, const js_node *node, js_register to);

/* Applies the operator of `node` to `left` and the value of its `right`. */
void js_compile_operation(js_compiler *c, const js_node *node, js_register left, js_register to);

/* The value that `typeof` is applied to. */
js_register js_compile_typeof_operand(js_compiler *c, const js_node *node, js_register spare);

/* ---- conditions.c ---- */

/* Jumps if the value's truth is `sense`. */
void js_compile_branch(js_compiler *c, const js_node *node, bool sense, js_label target);

/* Jumps if `value` === `other`. */
void js_compile_case_test(js_compiler *c, js_register value, const js_node *other, js_label target);

/* Jumps if `value` is the result of the logical operator, whatever its right side. */
void js_emit_short_circuit(js_compiler *c, js_operator op, js_register value, js_label target);

bool js_is_type_test(const js_node *node);

/* For these two, `to` is JS_NO_REGISTER if only the effects are wanted. */
void js_compile_logical(js_compiler *c, const js_node *node, js_register to);
void js_compile_conditional(js_compiler *c, const js_node *node, js_register to);

/* ---- references.c ---- */

/* A target whose parts have been evaluated. */
typedef struct js_reference {
    const js_node *node;
    js_register object;   /* for a name, what js_resolve_name gave */
    js_register key;      /* JS_NO_REGISTER if it is a constant that the instruction holds */
    js_register receiver; /* for `super` */
} js_reference;

/* Whether a property with this name can have a site. */
bool js_is_field_name(js_chars name);

/* Its registers stay good while `later`, which may be NULL, is evaluated. */
js_reference js_compile_reference(js_compiler *c, const js_node *node, const js_node *later);

/* The same for a property whose `left` has been evaluated. */
js_reference js_compile_property(js_compiler *c, const js_node *node, js_register object,
                                 const js_node *later);

/* The key of a MEMBER or an INDEX, as a value. */
js_register js_compile_property_key(js_compiler *c, const js_node *node);

/* Before it is both loaded and stored. */
void js_settle_key(js_compiler *c, js_reference *reference);

void js_load_reference(js_compiler *c, const js_reference *reference, js_register to);
void js_store_reference(js_compiler *c, const js_reference *reference, js_register value);
void js_load_field(js_compiler *c, js_register object, js_chars name, js_register to);
void js_compile_private_in(js_compiler *c, const js_node *node, js_register to);

/* ---- assignments.c ---- */

/* ASSIGN, its two kin, and UPDATE. `to` may be JS_NO_REGISTER. */
void js_compile_assignment(js_compiler *c, const js_node *node, js_register to);

typedef enum js_binding_mode { JS_ASSIGNING, JS_INITIALIZING } js_binding_mode;

/* A register that a value for `target` can be computed straight into, or JS_NO_REGISTER. */
js_register js_target_register(const js_compiler *c, const js_node *target, js_binding_mode mode);

/* Evaluates `source`, or with NULL takes undefined, and binds a target or a pattern to it. */
void js_compile_binding(js_compiler *c, const js_node *target, const js_node *source,
                        js_binding_mode mode);

/* ---- patterns.c ---- */

/* Binds an element to `value`, which it may overwrite if there is a default. `source`, which may
 * be NULL, is for messages. */
void js_bind_element(js_compiler *c, const js_node *element, js_register value,
                     const js_node *source, js_binding_mode mode);

JS_INLINE bool js_is_pattern(const js_node *node)
{
    return node->kind == JS_NODE_ARRAY_PATTERN || node->kind == JS_NODE_OBJECT_PATTERN;
}

/* ---- chains.c ---- */

/* Properties, calls and tagged templates, optional or not. */
void js_compile_chain(js_compiler *c, const js_node *node, js_register to);
void js_compile_delete(js_compiler *c, const js_node *operand, js_register to);

/* ---- calls.c ---- */

/* Evaluates `count` expressions, or the values of properties. Returns an operand that lists them.
 */
uint32_t js_compile_list(js_compiler *c, const js_node *first, uint32_t count);

/* `receiver` may be JS_NO_REGISTER. */
void js_compile_call(js_compiler *c, const js_node *node, js_register callee, js_register receiver,
                     js_register to);
void js_compile_new(js_compiler *c, const js_node *node, js_register to);
void js_compile_super_call(js_compiler *c, const js_node *node, js_register to);

/* With one argument, or with JS_NO_REGISTER none. */
void js_emit_method_call(js_compiler *c, js_register callee, js_register receiver,
                         js_register argument, js_register to);

/* ---- parameters.c ---- */

/* Gives the parameters that can stay where they arrive their registers. */
void js_place_parameters(js_compiler *c);
void js_bind_parameters(js_compiler *c);
void js_make_arguments(js_compiler *c, js_register to);

/* ---- literals.c ---- */

void js_compile_array(js_compiler *c, const js_node *elements, js_register to);
void js_compile_object(js_compiler *c, const js_node *node, js_register to);
void js_compile_template(js_compiler *c, const js_node *node, js_register to);
void js_load_template_object(js_compiler *c, const js_node *node, js_register to);
void js_compile_regexp(js_compiler *c, const js_node *node, js_register to);

/* A PROPERTY's key, converted, in a new temporary. */
js_register js_compile_key(js_compiler *c, const js_node *property);

/* `key` is JS_NO_REGISTER unless it is computed and has been evaluated. */
void js_define_value(js_compiler *c, js_register object, const js_node *property, js_register key);
void js_define_method(js_compiler *c, js_register object, const js_node *property,
                      js_member_flags flags);

/* ---- classes.c ---- */

/* `name_key` is JS_NO_REGISTER unless the class is named by a computed key. */
void js_compile_class(js_compiler *c, const js_node *node, js_register name_key, js_register to);
void js_compile_initializer(js_compiler *c);
void js_initialize_fields(js_compiler *c, js_register instance);

/* ---- statements.c, loops.c, switch.c ---- */

void js_compile_statement(js_compiler *c, const js_node *node);
void js_compile_statements(js_compiler *c, const js_node *list);
void js_clear_completion(js_compiler *c);
void js_compile_loop(js_compiler *c, const js_node *node);
void js_compile_iteration(js_compiler *c, const js_node *node);
void js_compile_switch(js_compiler *c, const js_node *node);

/* ---- exits.c ---- */

typedef struct js_finally js_finally;

/* Something that a jump may leave. */
struct js_exit {
    js_exit *outer;
    js_label outer_handler;
    const js_node *node; /* what `break` and `continue` name, if they can */
    js_label break_label, continue_label;
    js_finally *finally;
    bool closes_iteration, is_async;
    js_register iteration;
};

/* With `closes_iteration`, pushing starts the range of a handler, and popping ends the code so far
 * with that handler; then comes the `break_label`, which closes the iteration. */
void js_push_exit(js_compiler *c, js_exit *exit);
void js_pop_exit(js_compiler *c, js_exit *exit);

void js_compile_jump(js_compiler *c, const js_node *node);
void js_compile_try(js_compiler *c, const js_node *node);

/* JS_NO_REGISTER for undefined. */
void js_emit_return(js_compiler *c, js_register value);

/* ---- coroutines.c ---- */

void js_compile_yield(js_compiler *c, const js_node *node, js_register to);
void js_compile_yield_all(js_compiler *c, const js_node *node, js_register to);
void js_step_async_iteration(js_compiler *c, js_register iteration, js_label done, js_register to);

/* For an iterator that is called by hand. */
void js_close_iterator(js_compiler *c, js_register iterator, bool is_async);

#endif
