#include "gc/graph.h"

#include "pool/survey.h"

const char gc_root_names[GC_ROOT_KIND_COUNT][20] = {"(registered roots)", "(handles)",
                                                    "(finalizers)", "(stacks)"};

static uint64_t *first_rank_of(const gc_block *block)
{
    return &tn_noted_span_at(block)->holders[GC_HOLDER_SCRATCH];
}

static void rank_block(void *context, gc_block *block)
{
    gc_graph *graph = context;
    size_t length = block->is_large ? 1 : GC_BITMAP_LENGTH;
    TN_POKE(*first_rank_of(block), graph->ranks.count);
    uint32_t *ranks = tn_vector_extend(&graph->ranks, sizeof *ranks, length);
    graph->has_failed |= !ranks;
    for (size_t i = 0; ranks && i < length; i++) {
        ranks[i] = (uint32_t)graph->object_count;
        graph->object_count += block->is_large ? 1 : (size_t)__builtin_popcountll(block->starts[i]);
    }
}

static void add_stacked(void *context, gc_object *object)
{
    gc_graph *graph = context;
    gc_object **added = TN_VECTOR_ADD(&graph->stacked, gc_object *);
    graph->has_failed |= !added;
    if (added)
        *added = object;
}

static void survey(void *context, gc_object *object)
{
    const tn_gc *gc = context;
    gc->survey_object(object, gc->naming_context);
}

bool gc_graph_open(gc_graph *graph, tn_gc *gc)
{
    *graph = (gc_graph){.gc = gc};
    gc_visit_blocks(gc, rank_block, graph);
    gc_threads_visit(gc, false, add_stacked, graph);
    GC_EACH_FIBER (fiber, &gc->fibers.dirty)
        gc_fiber_visit(fiber, false, add_stacked, graph);
    GC_EACH_FIBER (fiber, &gc->fibers.clean)
        gc_fiber_visit(fiber, false, add_stacked, graph);
    if (gc->survey_object)
        gc_graph_visit(graph, survey, gc);
    return !graph->has_failed;
}

void gc_graph_close(gc_graph *graph)
{
    if (graph->gc->survey_object)
        survey(graph->gc, NULL);
    tn_vector_destroy(&graph->ranks);
    tn_vector_destroy(&graph->stacked);
}

void gc_graph_visit(const gc_graph *graph, gc_object_visitor *visit, void *context)
{
    gc_visit_old_objects(graph->gc, visit, context);
}

size_t gc_graph_number(const gc_graph *graph, const gc_object *object)
{
    const gc_block *block = gc_block_of(object);
    const uint32_t *ranks = (const uint32_t *)graph->ranks.items + *first_rank_of(block);
    size_t word = gc_word_in_block(gc_base_of(object));
    if (block->is_large)
        return *ranks;
    return ranks[word / 64] +
           (size_t)__builtin_popcountll(block->starts[word / 64] & tn_low_bits(word % 64));
}

typedef struct root_visit {
    gc_tags tags;
    gc_object_visitor *visit;
    void *context;
} root_visit;

static void visit_root(void *context, gc_slot slot)
{
    const root_visit *wanted = context;
    gc_object *object = gc_slot_target(wanted->tags, slot);
    if (object)
        wanted->visit(wanted->context, object);
}

static void visit_anchors(tn_gc *gc, gc_anchor_kind kind, root_visit *wanted)
{
    gc_anchors_visit(gc, kind, GC_ANCHOR_YOUNG, visit_root, wanted);
    gc_anchors_visit(gc, kind, GC_ANCHOR_OLD, visit_root, wanted);
}

void gc_graph_visit_roots(const gc_graph *graph, gc_root_kind kind, gc_object_visitor *visit,
                          void *context)
{
    tn_gc *gc = graph->gc;
    root_visit wanted = {gc->tags, visit, context};
    switch (kind) {
    case GC_ROOTS_REGISTERED:
        gc_roots_visit(&gc->roots, visit_root, &wanted);
        break;
    case GC_ROOTS_HANDLES:
        visit_anchors(gc, GC_ANCHOR_STRONG, &wanted);
        visit_anchors(gc, GC_ANCHOR_PIN, &wanted);
        break;
    case GC_ROOTS_FINALIZERS:
        visit_anchors(gc, GC_ANCHOR_QUEUED, &wanted);
        break;
    default:
        TN_VECTOR_EACH (gc_object *, object, &graph->stacked)
            visit(context, *object);
    }
}
