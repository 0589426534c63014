/* One walk in order, which keeps three kinds of knowledge:
 *
 *   values   a table of the pure nodes, each of use in the blocks that it dominates
 *   facts    the tests that have been made of each value, with the guard or block that saw them
 *   memory   what the loads and stores so far have left there: see memory.h
 */
#include "jit/passes/memory.h"
#include "jit/passes/passes.h"

/* A list of these is the notes of the test's first input. */
typedef struct fact {
    struct fact *next;
    const jit_node *test;
    jit_node *witness;
    uint16_t type; /* that the input then has */
    bool truth;
} fact;

typedef struct value {
    struct value *next;
    jit_node *node;
} value;

typedef struct walk {
    jit_graph *graph;
    value **values;
    uint32_t value_mask;
    jit_memory *memory;
} walk;

enum { MOST_FACTS_READ = 24, MOST_VALUES_READ = 16 };

static bool have_same_operands(const jit_node *a, const jit_node *b)
{
    if (a->operation != b->operation || a->condition != b->condition || a->bits != b->bits ||
        a->offset != b->offset || a->shift != b->shift || a->input_count != b->input_count)
        return false;
    for (uint32_t i = 0; i < a->input_count; i++)
        if (!jit_is_same_node(a->inputs[i], b->inputs[i]))
            return false;
    return true;
}

/* ---- Values ---- */

static uint32_t hash_of(const jit_node *node)
{
    uint64_t hash = (uint64_t)node->op << 8 ^ node->operation ^ (uint64_t)node->offset << 16;
    for (uint32_t i = 0; i < node->input_count; i++) {
        const jit_node *input = node->inputs[i];
        if (input)
            hash =
                (hash + (input->op == JIT_CONSTANT ? input->bits : input->id)) * 0x9e3779b97f4a7c15;
    }
    return (uint32_t)(hash >> 32);
}

/* Returns an equal node that dominates `node`; or NULL, having added it. */
static jit_node *number(walk *w, jit_node *node)
{
    value **first = &w->values[hash_of(node) & w->value_mask];
    int left = MOST_VALUES_READ;
    for (const value *known = *first; known && left--; known = known->next)
        if (known->node->op == node->op && known->node->rep == node->rep &&
            have_same_operands(known->node, node) && jit_dominates(known->node->block, node->block))
            return known->node;
    value *added = JIT_NEW(w->graph, value, 1);
    *added = (value){*first, node};
    *first = added;
    return NULL;
}

/* ---- Facts ---- */

static void add_fact(walk *w, jit_node *subject, fact content)
{
    if (subject->op == JIT_CONSTANT)
        return;
    content.next = subject->notes;
    subject->notes = JIT_NEW(w->graph, fact, 1);
    *(fact *)subject->notes = content;
}

static unsigned type_after(const jit_node *test, bool truth)
{
    const unsigned single = JIT_IS_NULLISH | JIT_IS_HOLE;
    if (test->test == JIT_TEST_TYPE)
        return (unsigned)(truth ? test->bits : ~test->bits);
    if (test->test == JIT_TEST_TRUTHY)
        return truth ? ~(unsigned)JIT_IS_NULLISH : ~(unsigned)JIT_IS_OBJECT;
    if (test->test != JIT_TEST_COMPARE || test->compared != JIT_TAGGED ||
        test->condition != JS_IF_EQUAL)
        return JIT_IS_ANYTHING;
    const jit_node *other = test->inputs[1];
    return truth                                                ? other->type
           : other->op == JIT_CONSTANT && jit_is(other, single) ? ~(unsigned)other->type
                                                                : JIT_IS_ANYTHING;
}

static bool names_a_constant(const jit_node *test)
{
    return test->test == JIT_TEST_COMPARE && test->condition == JS_IF_EQUAL &&
           test->compared != JIT_DOUBLE && test->inputs[1]->op == JIT_CONSTANT;
}

/* A cell with a certain shape, or one of the classes that code asks for, is an object. */
static bool shows_an_object(const jit_node *test)
{
    const jit_node *load = test->inputs[0];
    return load->op == JIT_LOAD && (load->field == JIT_FIELD_SHAPE || load->offset < 0) &&
           (test->test == JIT_TEST_ONE_OF || names_a_constant(test));
}

static void learn(walk *w, const jit_node *test, bool truth, jit_node *witness)
{
    uint16_t type = (uint16_t)(test->known & type_after(test, truth));
    add_fact(w, test->inputs[0],
             (fact){.test = test, .witness = witness, .type = type, .truth = truth});
    if (truth && shows_an_object(test))
        add_fact(w, test->inputs[0]->inputs[JIT_BASE],
                 (fact){.witness = witness, .type = JIT_IS_OBJECT});
}

static void depend(walk *w, jit_node *node, jit_node *witness)
{
    if (node->after && node->after != witness) {
        witness = jit_new_unary(w->graph, JIT_ANCHOR, JIT_NONE, witness);
        witness->after = node->after;
        jit_insert_before(node, witness);
    }
    node->after = witness;
}

/* What `node` must give, if the value is the constant that `known` found. */
static jit_answer answer_for_constant(const jit_node *node, const jit_node *known)
{
    if (node->test != JIT_TEST_ONE_OF && !names_a_constant(node))
        return JIT_UNKNOWN;
    for (uint32_t i = 1; i < node->input_count; i++)
        if (jit_is_same_node(node->inputs[i], known->inputs[1]))
            return JIT_TRUE;
    return JIT_FALSE;
}

static jit_answer answer_from(const fact *known, const jit_node *node)
{
    if (!known->test || !jit_has(node, JIT_TESTS))
        return JIT_UNKNOWN;
    if (known->test->compared == node->compared && have_same_operands(known->test, node))
        return known->truth;
    return known->truth && names_a_constant(known->test) ? answer_for_constant(node, known->test)
                                                         : JIT_UNKNOWN;
}

/* Narrows `known`, and makes the node depend on whatever it has drawn on. */
static jit_answer recall(walk *w, jit_node *node)
{
    bool minds_type =
        !jit_has(node, JIT_TESTS) || node->test != JIT_TEST_COMPARE || node->compared == JIT_TAGGED;
    int left = MOST_FACTS_READ;
    for (const fact *known = node->inputs[0]->notes; known && left--; known = known->next) {
        if (!jit_dominates(known->witness->block, node->block))
            continue;
        jit_answer answer = answer_from(known, node);
        bool narrows = minds_type && node->known & ~known->type;
        if (answer != JIT_UNKNOWN || narrows)
            depend(w, node, known->witness);
        if (answer != JIT_UNKNOWN)
            return answer;
        if (narrows)
            node->known &= known->type;
    }
    return JIT_UNKNOWN;
}

static jit_answer decide(walk *w, jit_node *node)
{
    jit_answer answer = jit_fold_test(w->graph, node);
    if (answer != JIT_UNKNOWN) {
        /* The input may have come from a store, and then the answer holds only from there on. */
        if (node->test != JIT_TEST_TYPE)
            node->after = node->block->begin;
        return answer;
    }
    answer = recall(w, node);
    return answer == JIT_UNKNOWN ? jit_fold_test(w->graph, node) : answer;
}

/* ---- The walk ---- */

static void visit_guard(walk *w, jit_node *node)
{
    if (decide(w, node) == node->sense)
        jit_replace(node, node->after ? node->after : w->graph->blocks[0]->begin);
    else
        learn(w, node, node->sense, node);
}

static void visit_branch(walk *w, jit_node *node)
{
    jit_block *block = node->block;
    jit_answer answer = decide(w, node);
    if (answer == JIT_UNKNOWN) {
        learn(w, node, node->sense, block->successors[0]->begin);
        learn(w, node, !node->sense, block->successors[1]->begin);
        return;
    }
    bool takes_first = answer == node->sense;
    jit_remove_predecessor(block->successors[takes_first], block);
    block->successors[0] = block->successors[!takes_first];
    block->successors[0]->is_cold = block->is_cold;
    block->successor_count = 1;
    node->op = JIT_JUMP;
    node->input_count = 0;
    node->after = NULL;
}

static jit_node *find_equal(walk *w, jit_node *node)
{
    jit_node *equal = jit_fold(w->graph, node);
    if (equal)
        return equal;
    if (node->op == JIT_LOAD && node->field != JIT_FIELD_VOLATILE) {
        equal = jit_memory_find(w->memory, node);
        return equal || node->field != JIT_FIELD_IMMUTABLE ? equal : number(w, node);
    }
    bool is_pure = jit_has(node, JIT_PURE) || (node->op == JIT_CALL_C && !node->effects);
    return is_pure ? number(w, node) : NULL;
}

/* Once it has passed, the value is a number, and anything that follows may know it. */
static void visit_conversion(walk *w, jit_node *node)
{
    recall(w, node);
    if (!(node->known & ~(node->op == JIT_TO_INT ? JIT_IS_INT : JIT_IS_NUMBER)))
        node->state = NULL;
    else
        add_fact(w, node->inputs[0], (fact){.witness = node, .type = JIT_IS_NUMBER});
}

static void visit(walk *w, jit_node *node)
{
    jit_update_inputs(node);
    if (node->op == JIT_GUARD) {
        visit_guard(w, node);
        return;
    }
    if (node->op == JIT_BRANCH) {
        visit_branch(w, node);
        return;
    }
    jit_node *equal = find_equal(w, node);
    if (equal) {
        jit_replace(node, equal);
    } else if (node->op == JIT_STORE &&
               jit_memory_find(w->memory, node) == node->inputs[JIT_VALUE] &&
               node->field != JIT_FIELD_BYTES) {
        jit_unlink(node);
    } else if (node->op >= JIT_TO_INT && node->op <= JIT_TO_BITS) {
        visit_conversion(w, node);
    } else {
        jit_memory_update(w->memory, node);
    }
}

static bool is_reached(const jit_block *block)
{
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (block->predecessors[i]->notes)
            return true;
    return !block->number;
}

/* A phi has one value left if the other ways in have been cut. */
static void settle_phis(jit_block *block)
{
    uint32_t reached_count = 0, way = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (block->predecessors[i]->notes) {
            reached_count++;
            way = i;
        }
    if (reached_count == 1 && !block->is_header)
        JIT_EACH_PHI (block, phi)
            jit_replace(phi, phi->inputs[way]);
}

void jit_remove_redundancy(jit_graph *graph)
{
    walk w = {.graph = graph, .value_mask = UINT32_MAX >> __builtin_clz(graph->node_count / 2 + 1)};
    w.values = JIT_NEW(graph, value *, w.value_mask + 1);
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node) {
            for (uint32_t i = 0; i < node->input_count; i++)
                if (node->inputs[i])
                    node->inputs[i]->notes = NULL;
            node->notes = NULL;
        }

    JIT_EACH_BLOCK (graph, block) {
        if (!is_reached(block))
            continue;
        settle_phis(block);
        w.memory = JIT_NEW(graph, jit_memory, 1);
        jit_memory_enter(w.memory, block);
        JIT_EACH_NODE (block, node)
            visit(&w, node);
        block->notes = w.memory;
    }
    jit_tidy(graph);
}
