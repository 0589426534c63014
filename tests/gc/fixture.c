#include "fixture.h"

#include <string.h>

#include "support/require.h"

static size_t list_length(const void *list)
{
    return tn_size_of(list) / sizeof(void *);
}

fixture *fixture_create(tn_gc_options options)
{
    fixture *heap = TN_MUST(calloc(1, sizeof *heap));
    if (!options.young_bytes && !options.pause_goal_us)
        options.young_bytes = BLOCK_BYTES;
    heap->gc = TN_MUST(tn_gc_create(&options));
    heap->node = tn_gc_define(
        heap->gc, &(tn_type_spec){.name = "node",
                                  .size = sizeof(struct node),
                                  .refs = TN_REF(struct node, left) | TN_REF(struct node, right)});
    heap->list = tn_gc_define(heap->gc, &(tn_type_spec){.name = "list", .tail = TN_TAIL_REFS});
    heap->text = tn_gc_define(heap->gc, &(tn_type_spec){.name = "text", .tail = TN_TAIL_BYTES});
    REQUIRE(heap->node && heap->list && heap->text);
    REQUIRE(tn_gc_add_roots(heap->gc, (void *)heap->roots, COUNT_OF(heap->roots)));
    heap->mutator = TN_MUST(tn_gc_attach(heap->gc));
    return heap;
}

void fixture_destroy(fixture *heap)
{
    REQUIRE(tn_gc_verify(heap->mutator));
    tn_gc_detach(heap->mutator);
    tn_gc_destroy(heap->gc);
    free(heap);
}

tn_gc_stats stats_of(const fixture *heap)
{
    return tn_gc_stats_read(heap->gc);
}

uint64_t collection_count(const fixture *heap)
{
    tn_gc_stats stats = stats_of(heap);
    return stats.young_collections + stats.full_collections;
}

struct node *new_node(fixture *heap, long value)
{
    struct node *node = TN_MUST(tn_new(heap->mutator, heap->node));
    node->value = value;
    return node;
}

void **new_list(fixture *heap, size_t count)
{
    return (void **)TN_MUST(tn_new_array(heap->mutator, heap->list, count));
}

tn_type define_type(fixture *heap, tn_type_spec spec)
{
    tn_type type = tn_gc_define(heap->gc, &spec);
    REQUIRE(type);
    return type;
}

void *item_at(const fixture *heap, size_t root, size_t index)
{
    return tn_load_weak(heap->mutator, (tn_value *)heap->roots[root] + index);
}

void set_item(fixture *heap, size_t root, size_t index, const void *object)
{
    tn_store(heap->mutator, heap->roots[root], (tn_value *)heap->roots[root] + index, object);
}

NOINLINE void root_numbered_nodes(fixture *heap, size_t root, size_t count)
{
    heap->roots[root] = (void *)new_list(heap, count);
    for (size_t i = 0; i < count; i++)
        set_item(heap, root, i, new_node(heap, (long)i));
}

void drop_odd_items(fixture *heap, size_t root)
{
    for (size_t i = 1; i < list_length(heap->roots[root]); i += 2)
        set_item(heap, root, i, NULL);
}

NOINLINE bool nodes_are_numbered(const fixture *heap, size_t root)
{
    struct node **list = (struct node **)heap->roots[root];
    for (size_t i = 0; i < list_length(heap->roots[root]); i++)
        if (list[i] && list[i]->value != (long)i)
            return false;
    return true;
}

NOINLINE void **record_addresses(const fixture *heap, size_t root)
{
    size_t size = tn_size_of(heap->roots[root]);
    return (void **)memcpy(TN_MUST(malloc(size)), heap->roots[root], size);
}

NOINLINE size_t count_moved(const fixture *heap, size_t root, void *const *recorded)
{
    void **list = (void **)heap->roots[root];
    size_t moved = 0;
    for (size_t i = 0; i < list_length(heap->roots[root]); i++)
        moved += list[i] != recorded[i];
    return moved;
}

NOINLINE size_t root_chain(fixture *heap, size_t root, size_t count)
{
    heap->roots[root] = NULL;
    for (size_t i = 0; i < count; i++) {
        struct node *node = tn_new(heap->mutator, heap->node);
        if (!node)
            return i;
        node->value = (long)i;
        tn_store(heap->mutator, node, (void *)&node->left, heap->roots[root]);
        heap->roots[root] = node;
    }
    return count;
}

NOINLINE bool chain_is_whole(const fixture *heap, size_t root, size_t count)
{
    const struct node *node = heap->roots[root];
    for (; node && count; node = node->left)
        if (node->value != (long)--count)
            return false;
    return !node && !count;
}

NOINLINE void churn(fixture *heap, size_t bytes)
{
    for (size_t i = 0; i < bytes / NODE_BYTES; i++)
        new_node(heap, -1);
}

/* Unsanitized, or AddressSanitizer would move the array off the stack. */
NOINLINE __attribute__((no_sanitize("address", "thread"))) void scrub_stack(void)
{
    volatile uintptr_t words[2048];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = 0;
}

void collect(fixture *heap, int generation)
{
    scrub_stack();
    tn_gc_collect(heap->mutator, generation);
}

void compact(fixture *heap)
{
    scrub_stack();
    tn_gc_compact(heap->mutator);
}
