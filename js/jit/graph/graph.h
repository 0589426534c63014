/* The graph: blocks of nodes, in single-assignment form.
 *
 * It is plain data in a zone. Only the builder reads the heap, and it leaves in the graph all that
 * later stages need, so those can run on another thread. Blocks are kept in an order in which each
 * follows its dominator, and only a loop's last block jumps backward.
 *
 * A node may be moved anywhere that its inputs and its `after` dominate. So whatever is safe only
 * because a guard or a branch has passed names that guard, or the block's `begin`, in `after`.
 */
#ifndef JS_JIT_GRAPH_GRAPH_H
#define JS_JIT_GRAPH_GRAPH_H

#include <setjmp.h>
#include <stdio.h>

#include "asm/asm.h"
#include "runtime/jit_options.h"
#include "runtime/value.h"

typedef struct jit_block jit_block;
typedef struct jit_node jit_node;

/* How a result is held. A pointer that is no value counts as tagged. An int fills only the low half
 * of its register, and the rest is zero. */
typedef enum jit_rep { JIT_NONE, JIT_INT, JIT_DOUBLE, JIT_TAGGED } jit_rep;

/* What a value may be, as a set. */
typedef enum jit_type {
    JIT_IS_INT = 1 << 0,
    JIT_IS_DOUBLE = 1 << 1,
    JIT_IS_STRING = 1 << 2,
    JIT_IS_OTHER_PRIMITIVE = 1 << 3, /* a symbol or a BigInt */
    JIT_IS_FUNCTION = 1 << 4,        /* anything callable */
    JIT_IS_OTHER_OBJECT = 1 << 5,
    JIT_IS_BOOLEAN = 1 << 6,
    JIT_IS_NULL = 1 << 7,
    JIT_IS_UNDEFINED = 1 << 8,
    JIT_IS_HOLE = 1 << 9,

    JIT_IS_NUMBER = JIT_IS_INT | JIT_IS_DOUBLE,
    JIT_IS_OBJECT = JIT_IS_FUNCTION | JIT_IS_OTHER_OBJECT,
    JIT_IS_PRIMITIVE_CELL = JIT_IS_STRING | JIT_IS_OTHER_PRIMITIVE,
    JIT_IS_CELL = JIT_IS_PRIMITIVE_CELL | JIT_IS_OBJECT,
    JIT_IS_NULLISH = JIT_IS_NULL | JIT_IS_UNDEFINED,
    JIT_IS_ANYTHING = (1 << 10) - 1
} jit_type;

enum {
    JIT_FLOATS = 1 << 0,  /* it is in no block, and is made afresh wherever it is used */
    JIT_PURE = 1 << 1,    /* the same inputs give the same result */
    JIT_DROPPED = 1 << 2, /* if nothing uses its result, and it has no state */
    JIT_TESTS = 1 << 3,   /* `test` and the inputs say what */
    JIT_EARLY = 1 << 4, /* it writes its result before it has finished with its inputs and state */
    JIT_ENDS = 1 << 5   /* its block */
};

/* clang-format off */
#define JIT_OPS(X)                                                                                 \
    X(CONSTANT, JIT_FLOATS)   /* `bits`; a cell only if it is pinned */                            \
    X(CELL, JIT_FLOATS)       /* number `bits` of the graph's cells */                             \
    X(FRAME, JIT_FLOATS)      /* the outermost js_frame */                                         \
    X(RUNTIME, JIT_FLOATS)                                                                         \
    X(BEGIN, 0)                                                                                    \
    X(ANCHOR, JIT_DROPPED)    /* stands for its `after` and its input together */                  \
    X(PHI, JIT_DROPPED)       /* an input for each predecessor */                                  \
    X(PARAMETER, JIT_DROPPED) /* the word at `offset` in the frame, which stays as it is */        \
    X(TAG, JIT_DROPPED)                                                                            \
    X(TO_INT, JIT_PURE | JIT_DROPPED)    /* exits unless it is that exactly */                     \
    X(TO_DOUBLE, JIT_PURE | JIT_DROPPED) /* exits unless it is a number, as does the next */       \
    X(TO_BITS, JIT_PURE | JIT_DROPPED)   /* ToInt32 */                                             \
    X(UNSIGNED_TO_DOUBLE, JIT_PURE | JIT_DROPPED)                                                  \
    X(WIDEN, JIT_PURE | JIT_DROPPED)     /* an int as a word */                                    \
    X(PURIFY, JIT_PURE | JIT_DROPPED)    /* makes any NaN the usual one */                         \
    X(INTEGER, JIT_PURE | JIT_DROPPED)   /* a js_integer_op, on ints or on words */                \
    X(CHECKED, JIT_PURE)                 /* exits on overflow, and where a product would be -0 */  \
    X(FLOAT, JIT_PURE | JIT_DROPPED)     /* a js_float_op */                                       \
    X(UNARY, JIT_PURE | JIT_DROPPED)     /* a js_unary_op */                                       \
    X(ADDRESS, JIT_PURE | JIT_DROPPED)   /* base, index */                                         \
    X(BOOLEAN, JIT_TESTS | JIT_DROPPED)                                                            \
    X(GUARD, JIT_TESTS)                  /* exits unless the test gives `sense` */                 \
    X(LOAD, JIT_DROPPED)                 /* base, index or NULL */                                 \
    X(STORE, 0)                          /* base, index or NULL, value, the barrier's holder */    \
    X(ALLOCATE, JIT_EARLY | JIT_DROPPED) /* `bits` is its header, and `offset` its tail's count */ \
    X(STRING_UNIT, JIT_PURE | JIT_EARLY | JIT_DROPPED) /* string, index */                         \
    X(KEEP, 0)       /* its input alive */                                                         \
    X(PUBLISH, 0)    /* the header of the inlined `frame`, given its callee */                     \
    X(RETRACT, 0)    /* makes `frame` the innermost again */                                       \
    X(CALL_C, 0)     /* the function at `bits`, with the runtime first unless it gives a double */ \
    X(CALL, 0)       /* callee, new.target or NULL, this, arguments; `bits` is its code or 0 */    \
    X(JUMP, JIT_ENDS)                    /* into a loop, with the state there */                   \
    X(LOOP, JIT_ENDS)                    /* back, unless an interrupt has come */                  \
    X(BRANCH, JIT_TESTS | JIT_ENDS)      /* to the first successor if the test gives `sense` */    \
    X(SWITCH, JIT_ENDS)                  /* by its block's `cases` */                            \
    X(RETURN, JIT_ENDS)                                                                            \
    X(TRAP, JIT_ENDS)                    /* after a call that throws */                            \
    X(EXIT, JIT_ENDS)
/* clang-format on */

#define JIT_OP_NAME(NAME, flags) JIT_##NAME,
typedef enum jit_op { JIT_OPS(JIT_OP_NAME) JIT_OP_COUNT } jit_op;
#undef JIT_OP_NAME

extern const uint8_t jit_op_flags[JIT_OP_COUNT];

enum { JIT_BASE, JIT_INDEX, JIT_VALUE, JIT_HOLDER };
enum { JIT_CALLEE, JIT_NEW_TARGET, JIT_THIS };

typedef enum jit_test_kind {
    JIT_TEST_COMPARE, /* two inputs held as `compared`, by `condition` */
    JIT_TEST_ONE_OF,  /* the first input has the bits of one of the constants after it */
    JIT_TEST_TYPE,    /* the input is one of the types in `bits` */
    JIT_TEST_TRUTHY,
    JIT_TEST_SAME /* === */
} jit_test_kind;

/* A store can change only what a load of the same field reads. */
typedef enum jit_field {
    JIT_FIELD_IMMUTABLE, /* stored only as a cell is made */
    JIT_FIELD_VOLATILE,  /* read again each time */
    JIT_FIELD_RARE,      /* changed only by calls that may do anything */
    JIT_FIELD_SHAPE,
    JIT_FIELD_OVERFLOW,
    JIT_FIELD_ELEMENTS, /* an object's pointer to them, and their head and capacity */
    JIT_FIELD_ITEM,
    JIT_FIELD_LENGTH,
    JIT_FIELD_BYTES, /* of a buffer, where accesses of different kinds overlap */
    JIT_FIELD_ENTRY,
    JIT_FIELD_NAMED = 16, /* by the key's hash */
    JIT_FIELD_SLOT = 144, /* of a scope, by its number */
    JIT_FIELD_BOX = 208,  /* by the key's hash */
    JIT_FIELD_COUNT = 256
} jit_field;

typedef enum jit_effects {
    JIT_NO_EFFECT,
    JIT_COLLECTS, /* and a CALL_C also writes its `field` */
    JIT_ANY_EFFECT
} jit_effects;

/* One run of a function: the outermost, or one that is inlined. */
typedef struct jit_frame {
    struct jit_frame *caller, *next;
    js_code *code;
    uint32_t start_bytes; /* from the outermost js_frame to its own */
    uint32_t next_bytes;  /* and to a callee's */
    uint32_t end_bytes;   /* and to the end of what it may use */
    uint32_t argument_count, flags;
    uint32_t return_offset; /* in the caller's instructions, just past the call */
    uint16_t number, depth;
} jit_frame;

/* What the interpreter needs to go on from an instruction: values, and the words of the stack that
 * they belong in. `outer` has those of the callers. One with an `object` instead describes an
 * allocation that was left out: its places are byte offsets, plus 1 for those of 32 bits. */
typedef struct jit_state {
    struct jit_state *outer;
    const jit_frame *frame;
    jit_node *object;
    uint32_t offset, count;
    uint32_t visit;
    jit_node **values;
    uint16_t *places;
} jit_state;

struct jit_node {
    /* These and the inputs say what it computes. */
    uint8_t op, rep;
    union {
        uint8_t operation, test, access;
    };
    uint8_t condition, compared;
    uint8_t shift; /* of an index */
    uint8_t field;
    bool sense;
    int32_t offset;
    uint64_t bits;

    uint16_t type;
    uint16_t known; /* the type of its first input, here */
    uint8_t effects;
    uint8_t class;       /* the js_class of its result, or 0 if that is unknown */
    uint8_t reason;      /* the js_guard_kind of its exit */
    bool is_often_whole; /* a double that should be tagged as an int where it can be */
    bool stays;          /* it has been hoisted before, and failed there */
    bool is_hoisted;
    bool is_unpublished; /* a CALL_C that allocates, and has not told the stack of frames */
    bool is_fused; /* a test whose first input is the base of a load, by `offset` and `fused` */
    uint8_t fused;

    uint32_t footprint_bytes; /* of an allocation, or of the frame of a call */
    uint32_t id, input_count;
    jit_node **inputs;
    jit_node *after;
    jit_state *state;       /* for a node that may exit */
    const jit_frame *frame; /* with `origin`, the instruction that it came from */
    uint32_t origin;
    uint32_t position; /* see jit_number_nodes */

    jit_block *block;
    jit_node *previous, *next;
    jit_node *replacement; /* set when it is removed, until its users are updated */

    /* Each stage's own. */
    uint32_t mark;
    void *notes;
};

typedef struct jit_loop {
    struct jit_loop *outer, *next; /* inner loops come first */
    jit_block *header, *last;
    uint64_t written[JIT_FIELD_COUNT / 64];
    bool has_any_effect;
} jit_loop;

struct jit_block {
    jit_node *begin, *end; /* the phis follow `begin` */
    jit_block **predecessors, **successors;
    uint32_t predecessor_count, predecessor_capacity, successor_count;
    uint32_t number;       /* its place in the graph's order */
    const uint32_t *cases; /* a switch's successors, for each input below `bits` and the rest */
    bool is_cold;
    bool is_edge;   /* it only lies between a branch and a join */
    bool is_header; /* of a loop: its predecessors are the way in, and the loop's last block */

    /* From jit_tidy. */
    jit_block *dominator;
    uint32_t first_dominated, last_dominated;
    jit_loop *loop; /* the innermost */

    void *notes; /* each stage's own */
};

typedef struct jit_graph {
    tn_zone *zone;
    jmp_buf *escape; /* taken when the zone is full, or the graph too large */
    js_jit_options options;

    jit_block **blocks;
    uint32_t block_count, block_capacity, node_count;
    jit_loop *loops;
    jit_frame *frames; /* the outermost, and then the others by `next` */
    uint32_t frame_count;
    uint32_t visit;

    jit_node *frame, *runtime;
    jit_node *constants[256]; /* recent ones, by hash */
} jit_graph;

/* ---- Sets of small numbers, as bits ---- */

JS_INLINE bool jit_set_has(const uint64_t *set, uint32_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

JS_INLINE void jit_set_add(uint64_t *set, uint32_t member)
{
    set[member / 64] |= (uint64_t)1 << member % 64;
}

/* ---- Questions ---- */

JS_INLINE bool jit_has(const jit_node *node, unsigned op_flags)
{
    return jit_op_flags[node->op] & op_flags;
}

JS_INLINE bool jit_is(const jit_node *node, unsigned types)
{
    return !(node->type & ~types);
}

/* `node` may be NULL. */
JS_INLINE jit_node *jit_current(jit_node *node)
{
    while (node && node->replacement)
        node = node->replacement;
    return node;
}

/* Equal constants may be different nodes. Either may be NULL. */
JS_INLINE bool jit_is_same_node(const jit_node *a, const jit_node *b)
{
    return a == b || (a && b && a->op == JIT_CONSTANT && b->op == JIT_CONSTANT &&
                      a->bits == b->bits && a->rep == b->rep);
}

/* Every block dominates itself. */
JS_INLINE bool jit_dominates(const jit_block *upper, const jit_block *lower)
{
    return upper->first_dominated <= lower->first_dominated &&
           lower->first_dominated <= upper->last_dominated;
}

JS_INLINE bool jit_loop_has(const jit_loop *loop, const jit_block *block)
{
    const jit_loop *inner = block ? block->loop : NULL;
    while (inner && inner != loop)
        inner = inner->outer;
    return inner;
}

JS_INLINE bool jit_loop_writes(const jit_loop *loop, unsigned field)
{
    return field != JIT_FIELD_IMMUTABLE &&
           (loop->has_any_effect || jit_set_has(loop->written, field));
}

#define JIT_EACH_BLOCK(graph, block)                                                      \
    for (jit_block * block, **block##_at = (graph)->blocks;                               \
         block##_at < (graph)->blocks + (graph)->block_count && (block = *block##_at, 1); \
         block##_at++)

/* The body may remove `node`, and insert others before it. */
#define JIT_EACH_NODE(block, node)                                                             \
    for (jit_node *node = (block)->begin, *node##_next; node && (node##_next = node->next, 1); \
         node = node##_next)

#define JIT_EACH_PHI(block, phi)                            \
    for (jit_node *phi = (block)->begin->next, *phi##_next; \
         phi && phi->op == JIT_PHI && (phi##_next = phi->next, 1); phi = phi##_next)

/* ---- graph.c ---- */

_Noreturn void jit_give_up(jit_graph *graph);
void *jit_allocate(jit_graph *graph, size_t count, size_t size);

#define JIT_NEW(graph, type, count) ((type *)jit_allocate(graph, count, sizeof(type)))

/* For an array that holds `count`: returns it, or a copy with room for one more. */
void *jit_make_room(jit_graph *graph, void *items, uint32_t count, uint32_t *capacity, size_t size);

jit_node *jit_new_node(jit_graph *graph, jit_op op, jit_rep rep, uint32_t input_count);
jit_node *jit_new_unary(jit_graph *graph, jit_op op, jit_rep rep, jit_node *input);

jit_node *jit_int(jit_graph *graph, int32_t number);
jit_node *jit_double(jit_graph *graph, double number);

/* Tagged, with exactly those bits. Any pointer counts as a cell. */
jit_node *jit_word(jit_graph *graph, uint64_t bits);

/* For a value that is no cell: a number is not left tagged. */
jit_node *jit_immediate(jit_graph *graph, js_value value);

double jit_number_of(const jit_node *constant);

/* How `node` needs an input to be held, or JIT_NONE if it takes it as it comes. */
jit_rep jit_input_rep(const jit_node *node, uint32_t index);

jit_block *jit_new_block(jit_graph *graph);
void jit_add_block(jit_graph *graph, jit_block *block);
void jit_append(jit_block *block, jit_node *node);
void jit_insert_before(jit_node *next, jit_node *node);
void jit_unlink(jit_node *node);
void jit_replace(jit_node *node, jit_node *replacement);

/* Appends `end`, which is to have that many successors. */
void jit_end_block(jit_graph *graph, jit_block *block, jit_node *end, uint32_t successor_count);
void jit_link(jit_graph *graph, jit_block *from, jit_block *to);

/* Takes `from` out of the predecessors of `to`, and out of its phis. */
void jit_remove_predecessor(jit_block *to, const jit_block *from);

/* Brings the inputs, and `after`, up to date with replacements. */
void jit_update_inputs(jit_node *node);

/* Gives the nodes rising positions. */
void jit_number_nodes(jit_graph *graph);

/* ---- tidy.c ---- */

/* Removes the blocks that cannot be reached and the phis that choose nothing, updates all users of
 * replaced nodes, and finds the dominators, the loops and what those write. */
void jit_tidy(jit_graph *graph);

/* ---- fold.c ---- */

/* Returns a node that exists and has the same value; or NULL, having perhaps simplified `node`. */
jit_node *jit_fold(jit_graph *graph, jit_node *node);

typedef enum jit_answer { JIT_FALSE, JIT_TRUE, JIT_UNKNOWN } jit_answer;

/* What the test of `node` gives, by `known` and by its inputs. It may simplify the test. */
jit_answer jit_fold_test(jit_graph *graph, jit_node *node);

/* ---- print.c and verify.c ---- */

void jit_print(const jit_graph *graph, const char *stage, FILE *to);

/* Ends the process unless the graph is well formed. `has_reps` asks that inputs are held rightly.
 */
void jit_verify(jit_graph *graph, const char *stage, bool has_reps);

#endif
