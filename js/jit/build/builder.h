/* The builder walks a function's instructions in order, with a node for each live register.
 *
 * An instruction guards what its feedback predicts, and only then has any effect: so each guard can
 * exit to the instruction's start. One that keeps failing is built with less daring (jit_failures),
 * and in the end as a call of the interpreter's own code for it. An inlined call walks the callee
 * in the same way, as a further activation.
 *
 * Code that cannot be reached is built all the same, into a block that is in no graph, so that what
 * is written here need never ask.
 */
#ifndef JS_JIT_BUILD_BUILDER_H
#define JS_JIT_BUILD_BUILDER_H

#include "interp/slow_paths.h"
#include "interp/tiers.h"
#include "jit/build/build.h"
#include "jit/build/flow.h"
#include "jit/helpers.h"

/* What is known on one way through the code, besides the registers. */
typedef struct jit_path {
    jit_block *block; /* NULL if it is never taken */
    jit_node *anchor; /* the `after` of the instruction's next load or guard */

    /* The frames down to this depth have headers, and rt->frame is that one or, if
     * `may_be_deeper`, one beneath it. */
    uint16_t published;
    bool may_be_deeper;
    bool has_called; /* since the last look for JS_FRAME_INVALIDATED */
} jit_path;

typedef struct jit_arrival {
    struct jit_arrival *next;
    jit_path path;
    jit_node **values;
} jit_arrival;

/* Paths that are to meet. All zeros is one with none. */
typedef struct jit_join {
    jit_arrival *first, *last;
    uint32_t count;
} jit_join;

typedef struct jit_call {
    jit_node *callee, *receiver;
    jit_node *new_target; /* or NULL */
    js_shape *root;       /* what that is expected to have as its `instance_shape`, or NULL */
    jit_node **arguments;
    uint32_t count;
    bool discards;
} jit_call;

typedef struct jit_activation {
    struct jit_activation *caller;
    jit_frame *frame;
    js_code *code;
    const jit_flow *flow;
    jit_call call;    /* of the outermost, only the callee */
    jit_node *anchor; /* what found that the callee has this code */
    jit_state *caller_state;

    jit_node **registers;
    jit_join *joins;     /* by instruction */
    jit_block **headers; /* likewise, of the loops that are open */
    jit_join returns;
    uint32_t loop_depth; /* with those of the callers */

    /* The instruction. */
    uint32_t index, offset, next_offset;
    uint16_t *pc;
    jit_state *state; /* NULL until it is needed */
} jit_activation;

typedef struct jit_builder {
    js_runtime *rt;
    jit_graph *graph;
    jit_references *references;
    jit_node **cell_nodes; /* one for each of references->cells */
    uint32_t cell_capacity;
    jit_flow *flows;

    jit_activation *at, *outermost;
    jit_path path;
    jit_block *nowhere;
    uint32_t inlined_units;
    uint32_t call_count; /* of those built so far that may do anything */
} jit_builder;

/* How often an instruction fails before it is built with no guesses beyond its feedback, and before
 * it is built with no guards. */
enum { JIT_WARY = 1, JIT_GENERIC = 3 };

/* ---- The instruction ---- */

JS_INLINE jit_node *jit_operand(const jit_builder *b, unsigned at)
{
    return b->at->registers[b->at->pc[at]];
}

JS_INLINE js_value *jit_pool_word(const jit_builder *b, unsigned at)
{
    return &b->at->code->pool[js_wide_operand(b->at->pc + at)];
}

JS_INLINE jit_node *jit_int_operand(const jit_builder *b, unsigned at)
{
    return jit_int(b->graph, (int32_t)js_wide_operand(b->at->pc + at));
}

JS_INLINE unsigned jit_seen(const jit_builder *b)
{
    return (unsigned)(*b->at->pc & ~JS_STRICT_BIT) >> 8;
}

JS_INLINE unsigned jit_note(const jit_builder *b, unsigned which)
{
    return b->at->code->notes ? b->at->code->notes[b->at->offset + which] : 0;
}

JS_INLINE unsigned jit_failures(const jit_builder *b)
{
    return jit_note(b, JS_NOTE_FAILURES) & JS_NOTE_COUNT;
}

JS_INLINE js_realm *jit_realm(const jit_builder *b)
{
    return b->at->code->routine.realm;
}

/* ---- walk.c ---- */

/* Builds `activation`, whose registers are set, from that instruction on. */
void jit_walk(jit_builder *b, jit_activation *activation, uint32_t start);

jit_activation *jit_new_activation(jit_builder *b, js_code *code, jit_frame *frame);

/* Ends the path at the instruction `distance` units from this one. */
void jit_jump(jit_builder *b, int32_t distance);

/* Jumps by the operand at `at` if the test passes. */
void jit_jump_if(jit_builder *b, jit_node *test, unsigned at);

void jit_build_loop(jit_builder *b);

/* ---- frames.c ---- */

void jit_set_register(jit_builder *b, uint32_t number, jit_node *value);

/* Writes the instruction's last operand. */
void jit_finish(jit_builder *b, jit_node *value);

/* For going on from the instruction, or from just after it once a callee has returned. */
jit_state *jit_state_here(jit_builder *b);
jit_state *jit_state_after(jit_builder *b, bool has_result);

/* A word of the running function's frame, by its offset. */
jit_node *jit_load_frame(jit_builder *b, js_access access, ptrdiff_t offset);
void jit_store_frame(jit_builder *b, ptrdiff_t offset, jit_node *value);
void jit_store_pc(jit_builder *b, uint32_t offset);

JS_INLINE ptrdiff_t jit_register_offset(uint32_t number)
{
    return (ptrdiff_t)(offsetof(js_frame, registers) + number * sizeof(js_value));
}

/* Makes the stack look as the interpreter's would, but for the registers. */
void jit_publish(jit_builder *b);

/* As an inlined function ends. */
void jit_unpublish(jit_builder *b);

/* ---- paths.c ---- */

/* Goes on where the test passes, and returns the other path. */
jit_path jit_if(jit_builder *b, jit_node *test);

/* The present path has ended. */
void jit_take(jit_builder *b, jit_path path);
void jit_take_rarely(jit_builder *b, jit_path path);

/* Ends the present path, with those values or with one, which may be NULL. */
void jit_arrive_with(jit_builder *b, jit_join *join, jit_node **values);
void jit_arrive(jit_builder *b, jit_join *join, jit_node *value);

/* Adds another path, and stays on the present one. */
void jit_arrive_from(jit_builder *b, jit_join *join, jit_path path, jit_node *value);

/* Goes on from the join. The first sets the `values` for which `wanted` is true, or all if that is
 * NULL, and clears the rest. */
void jit_meet_with(jit_builder *b, jit_join *join, jit_node **values, uint32_t count,
                   const uint64_t *wanted);
jit_node *jit_meet(jit_builder *b, jit_join *join);

/* Adds a block to the graph, and goes on in it. */
void jit_start_block(jit_builder *b, jit_block *block);

/* Ends the path with `end`, which has that many successors, and returns its last block or NULL. */
jit_block *jit_end_path(jit_builder *b, jit_node *end, uint32_t successor_count);

/* ---- nodes.c ---- */

/* Adds `node`, and returns it or its equal. */
jit_node *jit_emit(jit_builder *b, jit_node *node);

/* Lets `node` exit to the instruction. */
jit_node *jit_may_exit(jit_builder *b, jit_node *node, js_guard_kind reason);

void jit_guard(jit_builder *b, jit_node *test, js_guard_kind reason);

/* For an instruction that has never run. Returns false if it is to be built anyway. */
bool jit_exit_unreached(jit_builder *b);

/* Any value, or any cell. */
jit_node *jit_constant(jit_builder *b, js_value value);

/* The cell that a node always is, or NULL. */
void *jit_cell_of(const jit_builder *b, const jit_node *node);

JS_INLINE jit_node *jit_pointer(jit_builder *b, const void *cell)
{
    return jit_constant(b, js_cell(cell));
}

JS_INLINE jit_node *jit_undefined(jit_builder *b)
{
    return jit_word(b->graph, JS_UNDEFINED);
}

void jit_assume(jit_builder *b, const void *subject, js_key key);

/* Tests, for jit_if, jit_guard and jit_boolean. Each is used once. */
jit_node *jit_test(jit_builder *b, jit_test_kind kind, uint32_t input_count);
jit_node *jit_compare(jit_builder *b, jit_node *left, js_condition condition, jit_node *right);
jit_node *jit_compare_int(jit_builder *b, jit_node *left, js_condition condition, int32_t right);
jit_node *jit_identical(jit_builder *b, jit_node *left, jit_node *right);
jit_node *jit_is_word(jit_builder *b, jit_node *value, js_value bits);
jit_node *jit_has_type(jit_builder *b, jit_node *value, unsigned types);
jit_node *jit_truthy(jit_builder *b, jit_node *value);
jit_node *jit_boolean(jit_builder *b, jit_node *test);

JS_INLINE jit_node *jit_not(jit_node *test)
{
    test->sense = !test->sense;
    return test;
}

/* These three guard. */
jit_node *jit_to_int(jit_builder *b, jit_node *value);
jit_node *jit_to_double(jit_builder *b, jit_node *value);
jit_node *jit_to_bits(jit_builder *b, jit_node *value);

jit_node *jit_integer(jit_builder *b, jit_node *left, js_integer_op operation, jit_node *right);
jit_node *jit_on_words(jit_builder *b, jit_node *left, js_integer_op operation, jit_node *right);
jit_node *jit_float(jit_builder *b, jit_node *left, js_float_op operation, jit_node *right);
jit_node *jit_unary(jit_builder *b, js_unary_op operation, jit_node *input);
jit_node *jit_widen(jit_builder *b, jit_node *number);

/* A uint32 as a number. It guards that it is an int32, unless `may_be_large`. */
jit_node *jit_unsigned(jit_builder *b, jit_node *bits, bool may_be_large);

/* ---- memory.c ---- */

typedef struct jit_place {
    jit_node *base, *index; /* the second may be NULL */
    ptrdiff_t offset;
    js_access access;
    unsigned field;
    jit_node *holder; /* for the barrier, if it is not the base */
} jit_place;

/* A member of a struct, of 32 or 64 bits. */
#define JIT_MEMBER(node, type, member, FIELD)                                                    \
    ((jit_place){.base = (node),                                                                 \
                 .offset = offsetof(type, member),                                               \
                 .access =                                                                       \
                     sizeof(__typeof__(((type *)0)->member)) == 4 ? JS_ACCESS_32 : JS_ACCESS_64, \
                 .field = JIT_FIELD_##FIELD})

JS_INLINE jit_place jit_word_at(jit_node *base, size_t offset, unsigned field)
{
    return (jit_place){
        .base = base, .offset = (ptrdiff_t)offset, .access = JS_ACCESS_64, .field = field};
}

jit_node *jit_load(jit_builder *b, jit_place place);

/* A load of a pointer that is not NULL, and is no value. */
jit_node *jit_load_cell(jit_builder *b, jit_place place);

/* The second has no barrier. */
void jit_store(jit_builder *b, jit_place place, jit_node *value);
void jit_store_plain(jit_builder *b, jit_place place, jit_node *value);

/* `cell` is one. */
jit_node *jit_class_of(jit_builder *b, jit_node *cell);
jit_node *jit_shape_of(jit_builder *b, jit_node *cell);

void jit_guard_type(jit_builder *b, jit_node *value, unsigned types);
void jit_guard_class(jit_builder *b, jit_node *value, js_class class);
void jit_guard_shape(jit_builder *b, jit_node *value, const js_shape *shape);
jit_node *jit_guard_initialized(jit_builder *b, jit_node *value);

/* `count` is small. The second sets the shape and the elements, which may be NULL. */
jit_node *jit_new_cell(jit_builder *b, js_class class, uint32_t count);
jit_node *jit_new_object(jit_builder *b, js_shape *shape, uint32_t count, jit_node *elements);

unsigned jit_named_field(js_key key);

/* The shape that an object made here probably has, or NULL. */
js_shape *jit_expected_shape(const jit_builder *b, const jit_node *object);
void jit_expect_shape(jit_builder *b, jit_node *object, js_shape *shape);

/* ---- generic.c ---- */

typedef struct jit_helper {
    uintptr_t function;
    jit_rep result;
    jit_effects effects;
    bool is_silent; /* it throws only for lack of memory, and does not look at the stack */
    unsigned writes;
} jit_helper;

/* For a function that may do anything. */
#define JIT_SLOWLY(name, rep) ((jit_helper){(uintptr_t)(name), (rep), JIT_ANY_EFFECT, false, 0})
#define JIT_PURELY(name, rep) ((jit_helper){(uintptr_t)(name), (rep), JIT_NO_EFFECT, true, 0})
#define JIT_ALLOCATING(name, rep, FIELD) \
    ((jit_helper){(uintptr_t)(name), (rep), JIT_COLLECTS, true, JIT_FIELD_##FIELD})

jit_node *jit_call_helper(jit_builder *b, jit_helper helper, uint32_t count, jit_node **arguments);

#define JIT_CALL_HELPER(b, helper, ...)                                              \
    jit_call_helper(b, helper, sizeof((jit_node *[]){__VA_ARGS__}) / sizeof(void *), \
                    (jit_node *[]){__VA_ARGS__})

/* The instruction's address, as an argument. */
jit_node *jit_pc(jit_builder *b);

/* Has the interpreter run the instruction. */
void jit_build_generic(jit_builder *b);

/* Hands the frame back to the interpreter, at this instruction. */
void jit_build_suspension(jit_builder *b);

/* ---- The instructions, by subject. Each returns false to leave one to the interpreter. ---- */

bool jit_build_variable(jit_builder *b, js_opcode opcode);
bool jit_build_arithmetic(jit_builder *b, js_opcode opcode);
bool jit_build_comparison(jit_builder *b, js_opcode opcode);
bool jit_build_field(jit_builder *b, js_opcode opcode);
bool jit_build_element(jit_builder *b, js_opcode opcode);
bool jit_build_literal(jit_builder *b, js_opcode opcode);
bool jit_build_call(jit_builder *b, js_opcode opcode);
bool jit_build_iteration(jit_builder *b, js_opcode opcode);

/* variables.c. The scope at that depth outside the function, which may be NULL. */
jit_node *jit_outer_scope(jit_builder *b, unsigned depth);
jit_node *jit_scope_or_null(jit_builder *b, jit_node *scope_or_undefined);

/* lookups.c. Resolves `key` from `prototype` up, and assumes that the answer holds. */
bool jit_resolve_inherited(jit_builder *b, js_object *prototype, js_key key, js_site *site);

/* The value that objects of that shape always inherit, or the hole. It assumes that too. */
js_value jit_inherited_constant(jit_builder *b, const js_shape *shape, js_key key);

/* The value that `object` always has as its own, or the hole. Likewise. */
js_value jit_own_constant(jit_builder *b, js_object *object, js_key key);

/* elements.c. `object` is one. */
jit_node *jit_elements_of(jit_builder *b, jit_node *object);
jit_node *jit_capacity_of(jit_builder *b, jit_node *elements);
jit_place jit_item(jit_builder *b, jit_node *elements, jit_node *index);
jit_node *jit_dense_at(jit_builder *b, jit_node *object, jit_node *index); /* guards that it is */
void jit_guard_plain(jit_builder *b, jit_node *object);
/* For one that has been guarded to be plain. */
void jit_put_item(jit_builder *b, jit_node *object, jit_node *index, jit_node *value);

/* typed_arrays.c. `kinds` is a set of js_element_kind, and `value` NULL for a read. */
jit_node *jit_access_typed(jit_builder *b, jit_node *array, unsigned kinds, jit_node *index,
                           jit_node *value);
jit_node *jit_typed_length(jit_builder *b, jit_node *array);

/* strings.c. `string` is one. */
jit_node *jit_string_length(jit_builder *b, jit_node *string);
jit_node *jit_character(jit_builder *b, jit_node *unit);

/* The unit at `index`, or its character, or `otherwise` if there is none. */
jit_node *jit_string_at(jit_builder *b, jit_node *string, jit_node *index, bool is_character,
                        js_value otherwise);

/* literals.c. For `Array(...)` and `new Array(...)`; or NULL if it is neither, or not of the simple
 * kind. */
jit_node *jit_construct_array(jit_builder *b, jit_call call);

/* calls.c. `target` is what the call's site has recorded, or JS_MANY_TARGETS. */
jit_node *jit_make_call(jit_builder *b, jit_call call, js_value target);
jit_node *jit_call_unknown(jit_builder *b, jit_call call);

/* inlining.c. The callee has that code. */
bool jit_should_inline(const jit_builder *b, const js_code *code);
jit_node *jit_inline(jit_builder *b, js_code *code, jit_call call);

/* roles.c. Does the work of `native`, which is the callee; or returns NULL. */
jit_node *jit_play_role(jit_builder *b, const js_native_function *native, jit_call call);

#endif
