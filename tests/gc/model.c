#include "model.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "support/require.h"

/* The nodes that a comparison has found, in the order in which it checks them. */
typedef struct found_list {
    model_node **nodes;
    size_t count;
    tn_mutator *mutator;
} found_list;

void model_free(model *graph)
{
    for (model_node *node; (node = graph->nodes); free(node))
        graph->nodes = node->next;
    for (model_roots *roots; (roots = graph->roots); free(roots))
        graph->roots = roots->next;
}

model_roots *model_add_roots(model *graph)
{
    model_roots *roots = calloc(1, sizeof *roots);
    REQUIRE(roots);
    roots->next = graph->roots;
    return graph->roots = roots;
}

model_object model_adopt(model *graph, void *address, const tn_type_spec *shape, size_t size)
{
    model_node *node = calloc(1, sizeof *node + (size + 7) / 8 * sizeof(model_word));
    REQUIRE(node);
    node->next = graph->nodes;
    node->shape = shape;
    node->size = size;
    graph->nodes = node;
    return (model_object){node, address};
}

model_object model_follow(const model_word *word, uint64_t slot)
{
    return (model_object){word->target, word->target ? (void *)(slot & ADDRESS_BITS) : NULL};
}

uint64_t model_read(tn_mutator *mutator, model_object holder, size_t index)
{
    const uint64_t *slot = (const uint64_t *)holder.address + index;
    model_word *word = &holder.node->words[index];
    word_hold hold = shape_word_hold(holder.node->shape, index);
    if (hold == HOLD_STRONG)
        return *slot;
    if (hold == HOLD_DEPENDENT)
        model_read(mutator, holder, index - 1);
    if (word->is_void)
        return 0;
    uint64_t actual = shape_word_kind(holder.node->shape, index) == WORD_REF
                          ? (uintptr_t)tn_load_weak(mutator, slot)
                          : tn_load_weak_value(mutator, slot);
    if (hold != HOLD_DEPENDENT && word->target && !(actual & ADDRESS_BITS)) {
        word->target->has_died = true;
        word->target = NULL;
        if (hold == HOLD_KEY)
            word[1] = (model_word){.is_void = true};
    }
    return actual;
}

uint64_t model_point(model_word *word, uint64_t bits, model_object target)
{
    *word = (model_word){bits, target.node, false};
    return bits | (uintptr_t)target.address;
}

__attribute__((format(printf, 2, 3))) static bool differs(model *graph, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(graph->fault, sizeof graph->fault, format, arguments);
    va_end(arguments);
    return false;
}

static bool check_word(model *graph, found_list *found, const char *owner, size_t index,
                       const model_word *word, uint64_t actual)
{
    model_object target = model_follow(word, actual);
    if (actual != (word->bits | (uintptr_t)target.address) || (target.node && !target.address))
        return differs(graph, "word %zu of %s is %#" PRIx64 ", not %#" PRIx64 "%s", index, owner,
                       actual, word->bits, target.node ? " and an address" : "");
    if (!target.node)
        return true;
    if (!target.node->found_at) {
        target.node->found_at = target.address;
        found->nodes[found->count++] = target.node;
    }
    if (target.node->found_at != target.address)
        return differs(graph, "word %zu of %s has %p for the object at %p", index, owner,
                       target.address, (const void *)target.node->found_at);
    return true;
}

static bool check_object(model *graph, found_list *found, model_node *node)
{
    const char *object = node->found_at;
    if (tn_id_of(object) != node->shape->id || tn_size_of(object) != node->size)
        return differs(graph, "%s of %zu bytes at %p has id %u and %zu bytes", node->shape->name,
                       node->size, (const void *)object, tn_id_of(object), tn_size_of(object));
    if ((node->hash && tn_hash_of((void *)(uintptr_t)object) != node->hash) ||
        (node->fixed_at && node->fixed_at != object) ||
        (uintptr_t)object % (node->shape->alignment ? 16 : 8))
        return differs(graph, "%s at %p has lost its hash, its place or its alignment",
                       node->shape->name, (const void *)object);
    for (size_t offset = 0; offset < node->size; offset += 8) {
        uint64_t actual = 0;
        if (node->size - offset >= 8)
            actual = model_read(found->mutator, (model_object){node, (void *)(uintptr_t)object},
                                offset / 8);
        else
            memcpy(&actual, object + offset, node->size - offset);
        if (!check_word(graph, found, node->shape->name, offset / 8, &node->words[offset / 8],
                        actual))
            return false;
    }
    return true;
}

static int by_address(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)(*(model_node *const *)left)->found_at;
    uintptr_t b = (uintptr_t)(*(model_node *const *)right)->found_at;
    return (a > b) - (a < b);
}

static bool check_graph(model *graph, found_list *found)
{
    for (const model_roots *roots = graph->roots; roots; roots = roots->next)
        for (size_t i = 0; i < MODEL_ROOT_COUNT; i++)
            if (!check_word(graph, found, "the roots", i, &roots->words[i], roots->slots[i]))
                return false;
    for (size_t i = 0; i < found->count; i++)
        if (!check_object(graph, found, found->nodes[i]))
            return false;
    for (size_t i = 0; i < found->count; i++)
        if (found->nodes[i]->has_died)
            return differs(graph, "a weak word was cleared, though its %s at %p lives",
                           found->nodes[i]->shape->name, (const void *)found->nodes[i]->found_at);

    qsort((void *)found->nodes, found->count, sizeof(model_node *), by_address);
    for (size_t i = 1; i < found->count; i++) {
        const model_node *low = found->nodes[i - 1], *high = found->nodes[i];
        if (low->found_at + low->size + 8 > high->found_at)
            return differs(graph, "%s at %p overlaps %s at %p", low->shape->name,
                           (const void *)low->found_at, high->shape->name,
                           (const void *)high->found_at);
    }
    return true;
}

static void sweep(model *graph)
{
    graph->live_bytes = 0;
    for (model_node **link = &graph->nodes, *node; (node = *link);) {
        if (node->found_at) {
            node->found_at = NULL;
            graph->live_bytes += 8 + (node->size ? (node->size + 7) / 8 * 8 : 8);
            link = &node->next;
        } else {
            *link = node->next;
            free(node);
        }
    }
    if (graph->live_bytes > graph->peak_live_bytes)
        graph->peak_live_bytes = graph->live_bytes;
}

bool model_compare(model *graph, tn_mutator *mutator)
{
    size_t node_count = 0;
    for (const model_node *node = graph->nodes; node; node = node->next)
        node_count++;
    found_list found = {.nodes = (model_node **)calloc(node_count + 1, sizeof(model_node *)),
                        .mutator = mutator};
    REQUIRE(found.nodes);
    bool matches = check_graph(graph, &found);
    free((void *)found.nodes);
    if (matches)
        sweep(graph);
    return matches;
}
