#include "inspect/dominators.h"

#define NONE UINT32_MAX

/* Nodes go by their positions in a depth-first order here. */
typedef struct vertex {
    uint32_t parent, semidominator;
    uint32_t ancestor, best; /* in the forest of those done; `best` has the least semidominator */
    uint32_t bucket, next_in_bucket;
    uint32_t next_edge; /* while searching; later where its predecessors end */
} vertex;

typedef struct search {
    const uint32_t *firsts, *targets;
    uint32_t *nodes, *dominators;
    uint32_t *positions; /* by node, from 1 */
    uint32_t *predecessors, *path;
    vertex *vertices;
    uint32_t count;
} search;

static void discover(search *s, uint32_t node, uint32_t parent)
{
    uint32_t at = s->count++;
    s->nodes[at] = node;
    s->positions[node] = at + 1;
    s->vertices[at] = (vertex){parent, at, NONE, at, NONE, NONE, s->firsts[node]};
}

static void order(search *s)
{
    discover(s, 0, NONE);
    for (uint32_t at = 0; at != NONE;) {
        vertex *v = &s->vertices[at];
        if (v->next_edge == s->firsts[s->nodes[at] + 1]) {
            v->next_edge = 0;
            at = v->parent;
        } else if (!s->positions[s->targets[v->next_edge++]]) {
            discover(s, s->targets[v->next_edge - 1], at);
            at = s->count - 1;
        }
    }
}

static void reverse_edges(search *s)
{
    for (int fills = 0; fills < 2; fills++) {
        for (uint32_t at = 0; at < s->count; at++) {
            for (uint32_t edge = s->firsts[s->nodes[at]]; edge < s->firsts[s->nodes[at] + 1];
                 edge++) {
                uint32_t place = s->vertices[s->positions[s->targets[edge]] - 1].next_edge++;
                if (fills)
                    s->predecessors[place] = at;
            }
        }
        for (uint32_t at = 0, sum = 0; !fills && at < s->count; at++) {
            uint32_t count = s->vertices[at].next_edge;
            s->vertices[at].next_edge = sum;
            sum += count;
        }
    }
}

/* Returns the vertex with the least semidominator on the way from `at` up its tree in the forest.
 */
static uint32_t evaluate(const search *s, uint32_t at)
{
    vertex *v = s->vertices;
    size_t length = 0;
    for (uint32_t up = at; v[up].ancestor != NONE && v[v[up].ancestor].ancestor != NONE;
         up = v[up].ancestor)
        s->path[length++] = up;
    while (length) {
        vertex *low = &v[s->path[--length]], *high = &v[low->ancestor];
        if (v[high->best].semidominator < v[low->best].semidominator)
            low->best = high->best;
        low->ancestor = high->ancestor;
    }
    return v[at].best;
}

static void dominate(const search *s)
{
    vertex *v = s->vertices;
    for (uint32_t at = s->count - 1; at; at--) {
        for (uint32_t edge = v[at - 1].next_edge; edge < v[at].next_edge; edge++)
            v[at].semidominator = (uint32_t)tn_min(
                v[at].semidominator, v[evaluate(s, s->predecessors[edge])].semidominator);
        v[at].next_in_bucket = v[v[at].semidominator].bucket;
        v[v[at].semidominator].bucket = at;
        uint32_t parent = v[at].ancestor = v[at].parent;
        for (uint32_t waiting = v[parent].bucket; waiting != NONE;
             waiting = v[waiting].next_in_bucket) {
            uint32_t best = evaluate(s, waiting);
            s->dominators[waiting] =
                v[best].semidominator < v[waiting].semidominator ? best : parent;
        }
        v[parent].bucket = NONE;
    }
    for (uint32_t at = 1; at < s->count; at++)
        if (s->dominators[at] != v[at].semidominator)
            s->dominators[at] = s->dominators[s->dominators[at]];
}

bool tn_dominators_find(const tn_digraph *graph, tn_dominators *tree)
{
    size_t count = tn_digraph_node_count(graph);
    tn_vector words = {0}, vertices = {0};
    *tree = (tn_dominators){0};
    search s = {.firsts = graph->firsts.items,
                .targets = graph->targets.items,
                .nodes = tn_vector_extend(&tree->nodes, sizeof(uint32_t), count),
                .dominators = tn_vector_extend(&tree->parents, sizeof(uint32_t), count),
                .positions =
                    tn_vector_extend(&words, sizeof(uint32_t), count + graph->targets.count),
                .vertices = tn_vector_extend(&vertices, sizeof(vertex), count)};
    bool has_room = s.nodes && s.dominators && s.positions && s.vertices;
    if (has_room) {
        s.predecessors = s.positions + count;
        order(&s);
        reverse_edges(&s);
        s.path = s.positions; /* which are no longer needed */
        dominate(&s);
        tree->nodes.count = tree->parents.count = s.count;
    }
    tn_vector_destroy(&words);
    tn_vector_destroy(&vertices);
    return has_room;
}

void tn_dominators_destroy(tn_dominators *tree)
{
    tn_vector_destroy(&tree->nodes);
    tn_vector_destroy(&tree->parents);
}

void tn_digraph_destroy(tn_digraph *graph)
{
    tn_vector_destroy(&graph->firsts);
    tn_vector_destroy(&graph->targets);
}
