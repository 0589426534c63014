/* The graph as text. */
#include <inttypes.h>

#include "jit/graph/graph.h"

#define NAME(NAME, flags) #NAME,
static const char op_names[JIT_OP_COUNT][20] = {JIT_OPS(NAME)};

static const char rep_names[][8] = {"", "int", "double", "tagged"};
static const char test_names[][8] = {"", "one-of", "type", "truthy", "same"};
static const char condition_names[][4] = {"==", "!=",  "<", "!<", ">",  "!>",  "<u", "!<u",
                                          ">u", "!>u", "&", "!&", "<=", "!<=", ">=", "!>="};
static const char integer_names[][4] = {"+", "-", "*", "&", "|", "^", "<<", ">>", ">>>", "/", "%"};

static void print_use(const jit_node *node, FILE *to)
{
    if (!node)
        return;
    if (node->op == JIT_CONSTANT && node->rep != JIT_TAGGED)
        (void)fprintf(to, " %.17g", jit_number_of(node));
    else if (node->op == JIT_CONSTANT)
        (void)fprintf(to, " %#" PRIx64, node->bits);
    else if (node->op == JIT_CELL)
        (void)fprintf(to, " cell%" PRIu64, node->bits);
    else if (jit_has(node, JIT_FLOATS))
        (void)fprintf(to, " %s", op_names[node->op]);
    else
        (void)fprintf(to, " v%u", node->id);
}

static void print_details(const jit_node *node, FILE *to)
{
    if (jit_has(node, JIT_TESTS))
        (void)fprintf(to, " %s%s", node->sense ? "" : "not ",
                      node->test ? test_names[node->test] : condition_names[node->condition]);
    else if (node->op == JIT_INTEGER || node->op == JIT_CHECKED)
        (void)fprintf(to, " %s", integer_names[node->operation]);
    else if (node->op == JIT_FLOAT)
        (void)fprintf(to, " %c", "+-*/"[node->operation]);
    else if (node->op == JIT_UNARY)
        (void)fprintf(to, " #%u", node->operation);
    else if (node->op == JIT_LOAD || node->op == JIT_STORE)
        (void)fprintf(to, " field%u", node->field);
    if (node->bits)
        (void)fprintf(to, " %#" PRIx64, node->bits);
    if (node->offset || node->is_fused)
        (void)fprintf(to, " [%d]", node->offset);
}

static void print_node(const jit_node *node, FILE *to)
{
    (void)fprintf(to, "    v%-5u %-6s %s", node->id, rep_names[node->rep], op_names[node->op]);
    print_details(node, to);
    for (uint32_t i = 0; i < node->input_count; i++)
        print_use(node->inputs[i], to);
    if (node->after)
        (void)fprintf(to, " after v%u", node->after->id);
    for (uint32_t i = 0; jit_has(node, JIT_ENDS) && i < node->block->successor_count; i++)
        (void)fprintf(to, " -> b%u", node->block->successors[i]->number);
    if (node->state && node->op != JIT_JUMP)
        (void)fprintf(to, " (%s)", js_guard_names[node->reason]);
    for (const jit_state *state = node->state; state; state = state->outer) {
        if (state->object)
            (void)fprintf(to, " {v%u:", state->object->id);
        else
            (void)fprintf(to, " {frame%u@%u:", state->frame->number, state->offset);
        for (uint32_t i = 0; i < state->count; i++)
            print_use(state->values[i], to);
        (void)fputc('}', to);
    }
    (void)fputc('\n', to);
}

void jit_print(const jit_graph *graph, const char *stage, FILE *to)
{
    (void)fprintf(to, "after %s:\n", stage);
    JIT_EACH_BLOCK (graph, block) {
        (void)fprintf(to, "  b%u v%u%s%s", block->number, block->begin->id,
                      block->is_header ? " loop" : "", block->is_cold ? " cold" : "");
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            (void)fprintf(to, " <- b%u", block->predecessors[i]->number);
        (void)fputc('\n', to);
        for (const jit_node *node = block->begin->next; node; node = node->next)
            print_node(node, to);
    }
}
