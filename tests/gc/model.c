#include "model.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "support/require.h"

/* The nodes that a comparison has found, in the order in which it checks them. */
typedef struct found_list {
    model_node **nodes;
    size_t count;
} found_list;

void model_clear(model *graph)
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

uint64_t model_point(model_word *word, uint64_t bits, model_object target)
{
    *word = (model_word){bits, target.node};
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

static bool check_object(model *graph, found_list *found, const model_node *node)
{
    const char *object = node->found_at;
    if (tn_id_of(object) != node->shape->id || tn_size_of(object) != node->size)
        return differs(graph, "%s of %zu bytes at %p has id %u and %zu bytes", node->shape->name,
                       node->size, (const void *)object, tn_id_of(object), tn_size_of(object));
    for (size_t offset = 0; offset < node->size; offset += 8) {
        uint64_t actual = 0;
        if (node->size - offset >= 8)
            memcpy(&actual, object + offset, 8);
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

bool model_compare(model *graph)
{
    size_t node_count = 0;
    for (const model_node *node = graph->nodes; node; node = node->next)
        node_count++;
    found_list found = {.nodes = (model_node **)calloc(node_count + 1, sizeof(model_node *))};
    REQUIRE(found.nodes);
    bool matches = check_graph(graph, &found);
    free((void *)found.nodes);
    if (matches)
        sweep(graph);
    return matches;
}
