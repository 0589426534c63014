/* The instruction set: three-address code over a frame's registers.
 *
 * Register 0 holds `this` and the parameters follow it. They and the next `cleared_count` registers
 * (see js_unit) are set on entry; the others hold garbage until written. Scopes that live in the
 * heap are values in registers like any other, so a handler has no scope chain to unwind.
 *
 * An instruction is a run of 16-bit units. The first has the opcode in its low byte; its high byte
 * has JS_STRICT_BIT, and the types that the interpreter has seen. The operands follow in the order
 * of the format, each of one unit, or of two, in the machine's byte order:
 *
 *   one unit    r  a register that is read      w  one that is written    m  both
 *               R  two in a row, read           W  two in a row, written  M  both
 *               n  an unsigned number           v  a count, and then that many registers read
 *   two units   i  an int32                     j  a jump, in units from the instruction's start
 *               k  the index of a word in the pool (see js_pool_kind); s, g and c are the same,
 *                  for a property site, a global site and a call site
 *               t  a count, and then that many jumps
 *
 * A written register is the last operand, so that a return finds it just before the next
 * instruction. It is written after all are read and only if nothing is thrown, so it may be one of
 * the others. Only `loop` jumps backward. Several may share a head: the last ends the loop, and
 * each of the others does what a jump to the last would do.
 *
 * A variable in its temporal dead zone holds the hole, which only the instructions that say so
 * accept. Strictness is the function's, except where JS_STRICT_BIT says it: see below.
 */
#ifndef JS_BYTECODE_OPCODES_H
#define JS_BYTECODE_OPCODES_H

#include "platform/base.h"

/* clang-format off */
/* X(name, format) */
#define JS_MOVE_OPCODES(X)                                                                         \
    X(move, "rw") /* accepts the hole */                                                           \
    X(load_int, "iw")                                                                              \
    X(load_constant, "kw")                                                                         \
    X(load_special, "nw") /* a js_special */                                                       \
    X(load_callee, "w")                                                                            \
    X(load_new_target, "w")                                                                        \
    X(coerce_this, "")  /* register 0, as a sloppy function that uses it must first */             \
    X(load_global, "w") /* the global object */

/* Reading a slot that holds the hole throws, naming the subject (see js_position). Slot numbers
 * start at 0. The outer scope at depth 0 is the one that the function was made with. */
#define JS_VARIABLE_OPCODES(X)                                                                     \
    X(check_initialized, "r")   /* throws if it is the hole */                                     \
    X(check_uninitialized, "r") /* throws if it is not: a second super() */                        \
    X(new_scope, "rnw")         /* parent or undefined, slot count; the slots hold the hole */     \
    X(new_first_scope, "nw")    /* its parent is the outer scope at depth 0 */                     \
    X(copy_scope, "m")          /* for the next iteration of a loop */                             \
    X(load_outer_scope, "nw")   /* depth; undefined if the function has none */                    \
    X(get_slot, "rnw")          /* scope, slot */                                                  \
    X(peek_slot, "rnw")         /* gives the hole, where get_slot throws */                        \
    X(set_slot, "rnr")          /* scope, slot, value; throws if the slot holds the hole */        \
    X(init_slot, "rnr")         /* does not, and accepts the hole */                               \
    X(clear_slots, "rnn")       /* scope, first, count: makes them undefined */                    \
    X(get_outer, "nnw")         /* depth, slot */                                                  \
    X(set_outer, "nnr")                                                                            \
    X(get_import, "rw")         /* reads the binding that an import's slot was found to hold */    \
    X(get_global, "gw")                                                                            \
    X(get_global_or_undefined, "gw") /* for typeof */                                              \
    X(set_global, "gr")                                                                            \
    X(init_global, "gr") /* a script's let, const or class, or a function that it declares */      \
    X(has_global, "kw")                                                                            \
    X(delete_global, "kw")                                                                         \
    X(declare_globals, "")     /* checks, and then creates, all the unit's `globals` */            \
    X(set_hoisted_global, "kr") /* Annex B: assigns, unless a lexical one has the name */          \
    X(jump_if_binds, "rkj")    /* object, name: whether `with` finds it, by @@unscopables too */   \
    X(get_binding, "rkw")      /* GetBindingValue of such an object */                             \
    X(set_binding, "rkr")      /* SetMutableBinding */                                             \
    X(new_variables, "w")      /* the object for the vars that direct evals add to a function */   \
    X(declare_variable, "rk")  /* in such an object, unless it is there */                         \
    X(implicit_this, "rw")     /* undefined for such an object; one of `with` is itself */

/* The second operand of a form that ends in _int is an immediate. */
#define JS_OPERATOR_OPCODES(X)                                                                     \
    X(add, "rrw") X(subtract, "rrw") X(multiply, "rrw") X(divide, "rrw") X(remainder, "rrw")       \
    X(power, "rrw") X(bit_and, "rrw") X(bit_or, "rrw") X(bit_xor, "rrw") X(shift_left, "rrw")      \
    X(shift_right, "rrw") X(shift_unsigned, "rrw")                                                 \
    X(add_int, "riw") X(subtract_int, "riw") X(multiply_int, "riw") X(remainder_int, "riw")        \
    X(bit_and_int, "riw") X(bit_or_int, "riw") X(bit_xor_int, "riw") X(shift_left_int, "riw")      \
    X(shift_right_int, "riw") X(shift_unsigned_int, "riw")                                         \
    X(negate, "rw") X(bit_not, "rw") X(logical_not, "rw") X(type_of, "rw")                         \
    X(increment, "rw") X(decrement, "rw")                                                          \
    X(post_increment, "mw") X(post_decrement, "mw") /* w, which is not m, gets the old number */   \
    X(to_number, "rw") X(to_string, "rw") X(to_object, "rw")                                       \
    X(to_key, "rw") /* ToPropertyKey; gives a value that converts again with no side effect */     \
    X(to_element_key, "rrw") /* object, key: to_key, but first throws if the object is nullish */  \
    X(equal, "rrw") X(not_equal, "rrw") X(same, "rrw") X(not_same, "rrw") /* == != === !== */      \
    X(less, "rrw") X(less_equal, "rrw") X(greater, "rrw") X(greater_equal, "rrw")                  \
    X(instance_of, "rrw") X(has_property, "rrw") /* in the source's order: key, object */

#define JS_JUMP_OPCODES(X)                                                                         \
    X(jump, "j")                                                                                   \
    X(loop, "j") /* backward; counts, and looks for an interrupt */                                \
    X(jump_if_true, "rj") X(jump_if_false, "rj") /* by ToBoolean */                                \
    X(jump_if_nullish, "rj") X(jump_unless_nullish, "rj")                                          \
    X(jump_if_special, "rnj") X(jump_unless_special, "rnj") /* === a js_special; the hole too */   \
    X(jump_if_type, "rnj") X(jump_unless_type, "rnj")       /* a js_type_test */                   \
    X(jump_if_equal, "rrj") X(jump_unless_equal, "rrj")                                            \
    X(jump_if_same, "rrj") X(jump_unless_same, "rrj")                                              \
    X(jump_if_less, "rrj") X(jump_unless_less, "rrj")                                              \
    X(jump_if_less_equal, "rrj") X(jump_unless_less_equal, "rrj")                                  \
    X(jump_if_greater, "rrj") X(jump_unless_greater, "rrj")                                        \
    X(jump_if_greater_equal, "rrj") X(jump_unless_greater_equal, "rrj")                            \
    X(jump_if_equal_int, "rij") X(jump_unless_equal_int, "rij")                                    \
    X(jump_if_same_int, "rij") X(jump_unless_same_int, "rij")                                      \
    X(jump_if_less_int, "rij") X(jump_unless_less_int, "rij")                                      \
    X(jump_if_less_equal_int, "rij") X(jump_unless_less_equal_int, "rij")                          \
    X(jump_if_greater_int, "rij") X(jump_unless_greater_int, "rij")                                \
    X(jump_if_greater_equal_int, "rij") X(jump_unless_greater_equal_int, "rij")                    \
    X(jump_if_same_string, "rkj") X(jump_unless_same_string, "rkj") /* === a string constant */    \
    X(jump_table, "rit") /* value, lowest case; goes on to the next instruction if none is === */

/* A site's name is never an array index: those take the _element forms. A private name is a symbol
 * that only these instructions see; a private method is guarded by get_private of the brand. */
#define JS_PROPERTY_OPCODES(X)                                                                     \
    X(get_field, "rsw") X(set_field, "rsr")                                                        \
    X(get_length, "rsw") /* get_field, for the name `length` */                                    \
    X(get_element, "rrw") X(set_element, "rrr") /* object, key, value */                           \
    X(get_element_int, "riw")                   /* not negative */                                 \
    X(delete_element, "rrw")                                                                       \
    X(get_super, "rrrw") X(set_super, "rrrr") /* base, key, this, value */                         \
    X(load_prototype, "rw") /* [[GetPrototypeOf]] of a home object or a constructor */             \
    X(new_private_name, "kw")                                                                      \
    X(get_private, "rrsw") X(set_private, "rrsr") /* object, name, a site with any name, value */  \
    X(define_private, "rrsr") X(has_private, "rrw")

/* The definitions are CreateDataPropertyOrThrow and its kin, on any object. */
#define JS_LITERAL_OPCODES(X)                                                                      \
    X(new_object, "nw")    /* with room for n properties */                                        \
    X(make_object, "kvw")  /* a JS_POOL_KEYS, and a value for each */                              \
    X(define_field, "rsr") /* object, site, value */                                               \
    X(define_element, "rrr")                                                                       \
    X(define_member, "rrrn")      /* object, key, function, js_member_flags; also names it */      \
    X(name_function, "rr")        /* function, key: unless it is a class with its own `name` */    \
    X(set_prototype, "rr")        /* `__proto__: value` in a literal */                            \
    X(copy_properties, "rrv")     /* target, source, and the keys to leave out */                  \
    X(make_array, "vw")           /* accepts holes */                                              \
    X(append, "rr")               /* array, value or hole */                                       \
    X(append_all, "rr")           /* array, iterable */                                            \
    X(new_regexp, "kw") X(load_template, "kw")                                                     \
    X(new_closure, "krw")         /* a JS_POOL_FUNCTION, and its scope or undefined */             \
    X(new_outer_closure, "kw")    /* with the outer scope at depth 0 */                            \
    X(make_class, "rrw")          /* constructor, heritage or the hole; gives the prototype */     \
    X(new_arguments, "w")         /* unmapped */                                                   \
    X(new_mapped_arguments, "rkw") /* scope, and JS_POOL_SLOTS for the parameters */               \
    X(new_rest, "nw")             /* an array of the arguments from the nth on, counted from 0 */

/* The subject of a call (see js_position) is the callee's text. A base constructor finds its new
 * object in register 0, a derived one undefined. If either returns something other than an object,
 * the result is register 0, or for a derived one what return_derived says. */
#define JS_CALL_OPCODES(X)                                                                         \
    X(call, "crvw")         /* callee, arguments; `this` is undefined */                           \
    X(call_method, "crrvw") /* callee, this, arguments */                                          \
    X(construct, "crrvw")   /* callee, new.target, arguments */                                    \
    X(call_spread, "rrrw")  /* callee, this, an array that make_array and append made */           \
    X(construct_spread, "rrrw")                                                                    \
    X(apply_arguments, "rrrj") /* function, its `apply`, this: see below */                        \
    X(call_forwarding, "rrw")  /* callee, this; with this frame's arguments */                     \
    X(construct_forwarding, "rrw") /* callee, new.target; likewise */                              \
    X(jump_unless_eval, "rj")  /* unless it is this realm's own eval */                            \
    X(direct_eval, "rrkw")     /* source, the innermost scope or undefined, JS_POOL_EVAL_SCOPE */  \
    X(require_new, "")         /* starts a class constructor */                                    \
    X(return_value, "r") X(return_undefined, "")                                                   \
    X(return_derived, "rr") /* value, this or the hole; throws in the caller, past any handler */  \
    X(throw_value, "r")                                                                            \
    X(throw_error, "nk")    /* a js_thrown_kind, and the message */                                \
    X(catch_value, "w")     /* starts each handler */                                              \
    X(require_object, "r")  /* of an iterator's result */                                          \
    X(require_coercible, "r") /* before destructuring */
/* apply_arguments lets `f.apply(x, arguments)` make no object, where that is the only use of
 * `arguments` and no parameter is assigned. It jumps unless `apply` is the built-in one: to code
 * that makes the object, once for the frame, and calls as usual. Otherwise call_forwarding follows.
 */

/* An iteration is two registers, the iterator and its `next`, but for an array or a for-in loop they
 * are private to these instructions. After iterator_step has finished or thrown, the iteration is
 * done: further steps jump at once and closing does nothing, as destructuring needs.
 *
 * A generator's prologue ends with generator_start, which returns the generator to the caller. An
 * async function starts with async_start, and catches all that is thrown in it, for async_reject.
 * An async generator does neither of those last two; it awaits what it yields or returns itself, and
 * awaits a value that it is resumed to return. A module's code first makes its scope and hoisted
 * functions, then stops at module_start until it is evaluated; with top-level await it then goes on
 * as an async function, from async_start. */
#define JS_ITERATION_OPCODES(X)                                                                    \
    X(keys_open, "rW") X(keys_step, "Mjw") /* for-in; a step jumps at the end */                   \
    X(iterator_open, "rW") X(iterator_step, "Mjw")                                                 \
    X(iterator_skip, "M")          /* a step that does not read the value */                       \
    X(iterator_close, "R")                                                                         \
    X(iterator_close_quietly, "R") /* before rethrowing: ignores all that goes wrong */            \
    X(get_iterator, "rW")       /* the true iterator and `next`, for yield* to call by hand */     \
    X(get_async_iterator, "rW") /* likewise, for for-await too; wraps a synchronous one */         \
    X(generator_start, "")                                                                         \
    X(yield, "rW")        /* resumes with the value sent, and a js_resumption as an int */         \
    X(yield_result, "rW") /* yields an inner iterator's result as it is; not for async ones */     \
    X(async_start, "")                                                                             \
    X(await, "rw") /* throws the reason for a rejection */                                         \
    X(async_resolve, "r") X(async_reject, "r") /* these return */                                  \
    X(module_start, "r")                       /* the module's scope */                            \
    X(import_module, "rw") X(load_import_meta, "w")

/* The interpreter rewrites instructions to these, as it learns what they meet. */
#define JS_QUICKENED_OPCODES(X)                                                                    \
    X(get_field_inline, "rsw") X(get_field_overflow, "rsw") X(get_field_inherited, "rsw")          \
    X(get_field_entry, "rsw") X(get_field_several, "rsw") X(get_field_many, "rsw")                 \
    X(set_field_inline, "rsr") X(set_field_added, "rsr")                                           \
    X(get_element_typed, "rrw") X(set_element_typed, "rrr")                                        \
    X(get_field_of_string, "rsw") X(get_outer_0, "nnw") X(get_outer_1, "nnw")

#define JS_OPCODES(X)                                                                              \
    JS_MOVE_OPCODES(X) JS_VARIABLE_OPCODES(X) JS_OPERATOR_OPCODES(X) JS_JUMP_OPCODES(X)            \
    JS_PROPERTY_OPCODES(X) JS_LITERAL_OPCODES(X) JS_CALL_OPCODES(X) JS_ITERATION_OPCODES(X)        \
    JS_QUICKENED_OPCODES(X)

/* clang-format on */

#define JS_OPCODE_NAME(name, format) JS_OP_##name,
typedef enum js_opcode { JS_OPCODES(JS_OPCODE_NAME) JS_OPCODE_COUNT } js_opcode;
#undef JS_OPCODE_NAME
_Static_assert(JS_OPCODE_COUNT <= 256, "an opcode is one byte");

/* The compiler sets this in the first unit of every instruction that assigns or deletes in strict
 * code: set_global, set_binding, set_field, set_element, set_super and delete_element. A class's
 * heritage and keys are strict inside a sloppy function. */
enum { JS_STRICT_BIT = 0x8000 };

/* These are also the values' own bits. */
typedef enum js_special {
    JS_SPECIAL_HOLE = 0,
    JS_SPECIAL_NULL = 2,
    JS_SPECIAL_FALSE = 6,
    JS_SPECIAL_TRUE = 7,
    JS_SPECIAL_UNDEFINED = 10
} js_special;

/* The results of typeof, and then a test for any object, as opposed to a primitive. */
typedef enum js_type_test {
    JS_TYPE_UNDEFINED,
    JS_TYPE_OBJECT,
    JS_TYPE_BOOLEAN,
    JS_TYPE_NUMBER,
    JS_TYPE_STRING,
    JS_TYPE_SYMBOL,
    JS_TYPE_BIGINT,
    JS_TYPE_FUNCTION,
    JS_TYPE_ANY_OBJECT
} js_type_test;

typedef enum js_member_flags {
    JS_MEMBER_METHOD = 0,
    JS_MEMBER_GETTER = 1,
    JS_MEMBER_SETTER = 2,
    JS_MEMBER_ENUMERABLE = 4,
    JS_MEMBER_COMPUTED = 8 /* the function takes its name from the key */
} js_member_flags;

typedef enum js_thrown_kind { JS_THROWN_TYPE_ERROR, JS_THROWN_REFERENCE_ERROR } js_thrown_kind;

typedef enum js_resumption { JS_RESUME_NEXT, JS_RESUME_THROW, JS_RESUME_RETURN } js_resumption;

/* An operand of two units. */
JS_INLINE uint32_t js_wide_operand(const uint16_t *at)
{
    uint32_t operand;
    memcpy(&operand, at, sizeof operand);
    return operand;
}

#endif
