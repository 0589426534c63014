/* Why objects are alive: the shortest path to one, and what each type retains. An object retains
 * what would die with it. Both work on a copy of the strong edges. */
#include "inspect/writers.h"

#include "gc/graph.h"
#include "inspect/dominators.h"
#include "inspect/ranking.h"
#include "inspect/sheet.h"

#include <errno.h>

/* Node 0 leads to one for each kind of root, and the objects follow. */
enum { FIRST_OBJECT = 1 + GC_ROOT_KIND_COUNT };
enum { LISTED_TYPES = 20, PATH_END_STEPS = 12 };

typedef struct node {
    gc_object *object;
    uint64_t bytes; /* its own, and later all that it retains */
    uint32_t type;  /* in the ranking */
    uint32_t via;   /* the node before it on its shortest path, or 0 */
} node;

typedef struct study {
    tn_output *out;
    gc_graph heap;
    tn_digraph graph;
    tn_vector nodes;
    tn_vector reached;  /* uint32_t: the nodes, nearest first */
    tn_ranking types;   /* `other_bytes` are the objects' own, and `bytes` what they retain */
    tn_map plain_types; /* those of the program's own objects */
    bool has_failed;
} study;

static node *node_at(const study *s, size_t number)
{
    return (node *)s->nodes.items + number;
}

static size_t number_of(const study *s, const gc_object *object)
{
    return FIRST_OBJECT + gc_graph_number(&s->heap, object);
}

/* ---- Copying the graph ---- */

static void add_word(study *s, tn_vector *words, size_t value)
{
    uint32_t *word = value < UINT32_MAX ? TN_VECTOR_ADD(words, uint32_t) : NULL;
    s->has_failed |= !word;
    if (word)
        *word = (uint32_t)value;
}

static void add_target(void *context, gc_object *object)
{
    study *s = context;
    add_word(s, &s->graph.targets, number_of(s, object));
}

static void add_edge(void *context, const gc_edge *edge)
{
    if (edge->kind != GC_EDGE_WEAK)
        add_target(context, edge->target);
}

static void end_node(study *s)
{
    add_word(s, &s->graph.firsts, s->graph.targets.count);
}

static void add_object(void *context, gc_object *object)
{
    study *s = context;
    gc_portrait portrait;
    gc_portray(s->heap.gc, object, &portrait, add_edge, s);
    end_node(s);
    size_t type =
        tn_ranking_add(&s->types, gc_class_of(&portrait), (tn_score){1, 0, portrait.size_bytes});
    s->has_failed |=
        !type || (portrait.role == TN_OBJECT_PLAIN && !tn_map_set(&s->plain_types, type, true));
    *node_at(s, number_of(s, object)) = (node){object, portrait.size_bytes, (uint32_t)type, 0};
}

/* ---- Paths ---- */

/* Searches breadth first from the kinds of roots `first` up to `end`. */
static void reach_from(study *s, size_t first, size_t end)
{
    const uint32_t *firsts = s->graph.firsts.items, *targets = s->graph.targets.items;
    size_t next = s->reached.count;
    for (size_t kind = first; kind < end; kind++)
        add_word(s, &s->reached, 1 + kind);
    for (; next < s->reached.count; next++) {
        uint32_t from = ((const uint32_t *)s->reached.items)[next];
        for (uint32_t edge = firsts[from]; edge < firsts[from + 1]; edge++) {
            if (!node_at(s, targets[edge])->via) {
                node_at(s, targets[edge])->via = from;
                add_word(s, &s->reached, targets[edge]);
            }
        }
    }
}

static bool open_study(study *s, tn_gc *gc)
{
    if (!gc_graph_open(&s->heap, gc) ||
        !tn_vector_extend(&s->nodes, sizeof(node), FIRST_OBJECT + s->heap.object_count))
        return false;
    end_node(s);
    for (size_t kind = 0; kind < GC_ROOT_KIND_COUNT; kind++)
        add_word(s, &s->graph.targets, 1 + kind);
    end_node(s);
    for (gc_root_kind kind = 0; kind < GC_ROOT_KIND_COUNT; kind++) {
        gc_graph_visit_roots(&s->heap, kind, add_target, s);
        end_node(s);
    }
    gc_graph_visit(&s->heap, add_object, s);
    if (!s->has_failed) {
        reach_from(s, GC_ROOTS_REGISTERED, GC_ROOTS_STACKS);
        reach_from(s, GC_ROOTS_STACKS, GC_ROOT_KIND_COUNT);
    }
    return !s->has_failed;
}

static void close_study(study *s)
{
    gc_graph_close(&s->heap);
    tn_digraph_destroy(&s->graph);
    tn_vector_destroy(&s->nodes);
    tn_vector_destroy(&s->reached);
    tn_ranking_destroy(&s->types);
    tn_map_destroy(&s->plain_types);
}

typedef struct step {
    tn_output *out;
    const gc_object *target; /* NULL once its edge has been written */
} step;

static void put_edge(void *context, const gc_edge *edge)
{
    step *wanted = context;
    if (edge->target != wanted->target || edge->kind == GC_EDGE_WEAK)
        return;
    wanted->target = NULL;
    if (edge->kind == GC_EDGE_ELEMENT) {
        tn_put_format(wanted->out, "[%zu] -> ", edge->index);
        return;
    }
    tn_put(wanted->out, edge->kind == GC_EDGE_PROPERTY   ? "."
                        : edge->kind == GC_EDGE_VARIABLE ? "variable "
                                                         : "(");
    tn_put_name(wanted->out, edge->name);
    tn_put(wanted->out, edge->kind == GC_EDGE_INTERNAL ? ") -> " : " -> ");
}

static void put_step(const study *s, const node *to)
{
    gc_portrait portrait;
    tn_put(s->out, "    ");
    if (to->via >= FIRST_OBJECT)
        gc_portray(s->heap.gc, node_at(s, to->via)->object, &portrait, put_edge,
                   &(step){s->out, to->object});
    gc_portray(s->heap.gc, to->object, &portrait, NULL, NULL);
    tn_put(s->out, portrait.role == TN_OBJECT_FUNCTION ? "function "
                   : portrait.role == TN_OBJECT_STRING ? "string "
                                                       : "");
    tn_put_name(s->out, portrait.name);
    tn_put_format(s->out, " at %p\n", (void *)to->object);
}

/* Shows only the ends of a long one. */
static void put_path(study *s, size_t number)
{
    if (!node_at(s, number)->via) {
        tn_put(s->out, "  No root leads to it now: a stack that did has changed.\n");
        return;
    }
    uint32_t *path = s->reached.items; /* which has room for it */
    size_t length = 0;
    for (; number >= FIRST_OBJECT; number = node_at(s, number)->via)
        path[length++] = (uint32_t)number;
    tn_put_format(s->out, "  %s\n", gc_root_names[number - 1]);
    for (size_t i = 0; i < length; i++) {
        if (i == PATH_END_STEPS && length > 2 * PATH_END_STEPS + 1) {
            i = length - PATH_END_STEPS;
            tn_put_format(s->out, "    ... %zu more steps\n", i - PATH_END_STEPS);
        }
        put_step(s, node_at(s, path[length - 1 - i]));
    }
}

void tn_put_why_alive(tn_output *out, tn_gc *gc, const gc_object *object)
{
    study s = {.out = out};
    if (open_study(&s, gc)) {
        tn_put_format(out, "tenure: the shortest path to %p\n", (const void *)object);
        put_path(&s, number_of(&s, object));
    } else {
        tn_output_fail(out, ENOMEM);
    }
    close_study(&s);
}

/* ---- Types ---- */

/* A type retains what its objects do, but for those that another of its objects retains. With each
 * subtree of the dominators laid out as a run, that is any object inside the last run counted. */
static bool add_up(study *s, const tn_dominators *tree)
{
    const uint32_t *nodes = tree->nodes.items, *parents = tree->parents.items;
    size_t count = tree->nodes.count;
    tn_vector words = {0};
    uint32_t *sizes = tn_vector_extend(&words, sizeof *sizes, 3 * count + s->types.scores.count);
    if (!sizes)
        return false;
    uint32_t *next_free = sizes + count, *laid = next_free + count, *run_ends = laid + count;
    for (size_t at = count; --at;) {
        sizes[parents[at]] += ++sizes[at];
        node_at(s, nodes[parents[at]])->bytes += node_at(s, nodes[at])->bytes;
    }
    next_free[0] = 1;
    for (size_t at = 1; at < count; at++) {
        uint32_t place = next_free[parents[at]];
        next_free[parents[at]] += sizes[at];
        next_free[at] = place + 1;
        laid[place] = (uint32_t)at;
    }
    for (uint32_t place = 1; place < count; place++) {
        const node *n = node_at(s, nodes[laid[place]]);
        if (n->type && place >= run_ends[n->type]) {
            tn_ranking_score(&s->types, n->type)->bytes += n->bytes;
            run_ends[n->type] = place + sizes[laid[place]];
        }
    }
    tn_vector_destroy(&words);
    return true;
}

static void put_types(const study *s)
{
    size_t top[LISTED_TYPES], count = tn_ranking_top(&s->types, top, LISTED_TYPES, NULL);
    tn_sheet sheet = {.out = s->out};
    tn_sheet_open_table(&sheet, "types that retain most", "count own retained", "type");
    for (size_t i = 0; i < count; i++) {
        const tn_score *score = tn_ranking_score(&s->types, top[i]);
        TN_SHEET_ROW(&sheet, tn_ranking_name(&s->types, top[i]), score->count, score->other_bytes,
                     score->bytes);
    }
}

static size_t largest_plain_type(const study *s)
{
    tn_pair largest = {0};
    TN_VECTOR_EACH (const tn_pair, type, &s->plain_types.pairs)
        if (type->key)
            tn_top_insert(
                &largest, 1, 1,
                (tn_pair){tn_ranking_score(&s->types, type->key)->other_bytes, type->key});
    return largest.value;
}

/* The middle one by distance from the roots: where a type leaks, most of its objects have. */
static void put_typical_path(study *s, size_t type)
{
    uint64_t count = tn_ranking_score(&s->types, type)->count, seen_count = 0;
    uint32_t typical = 0;
    TN_VECTOR_EACH (const uint32_t, number, &s->reached)
        if (node_at(s, *number)->type == type && seen_count++ <= count / 2)
            typical = *number;
    tn_put(s->out, "\nThe shortest path to a typical ");
    tn_put_name(s->out, tn_ranking_name(&s->types, type));
    tn_put(s->out, ", of ");
    tn_put_grouped(s->out, count, 0);
    tn_put(s->out, "\n");
    put_path(s, typical);
}

void tn_put_retainers(tn_output *out, tn_gc *gc, const char *type_name)
{
    study s = {.out = out};
    tn_dominators tree = {0};
    if (!open_study(&s, gc) || !tn_dominators_find(&s.graph, &tree) || !add_up(&s, &tree)) {
        tn_output_fail(out, ENOMEM);
    } else {
        tn_put(out, "tenure: what retains memory in heap ");
        tn_put_name(out, gc_title_of(gc).text);
        tn_put(out, ", in bytes\n");
        put_types(&s);
        size_t type = type_name ? tn_catalog_find(&s.types.names, type_name, strlen(type_name))
                                : largest_plain_type(&s);
        if (type) {
            put_typical_path(&s, type);
        } else if (type_name) {
            tn_put(out, "\nNo live object has the type \"");
            tn_put_name(out, type_name);
            tn_put(out, "\".\n");
        }
    }
    tn_dominators_destroy(&tree);
    close_study(&s);
}
