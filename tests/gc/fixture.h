/* A collected heap with three types and a few roots, attached to the calling thread.
 *
 * Any stale word on the stack may pin an object. So a test that expects objects to move or die
 * makes many, handles them in NOINLINE functions, keeps their addresses off the stack, and allows
 * for STRAY_PINS.
 */
#ifndef TESTS_GC_FIXTURE_H
#define TESTS_GC_FIXTURE_H

#include <tenure/tenure.h>

#define NOINLINE __attribute__((noinline))

enum { STRAY_PINS = 16, NODE_BYTES = 32 /* with its header */, BLOCK_BYTES = 256 << 10 };

struct node {
    struct node *left, *right;
    long value;
};

typedef struct fixture {
    tn_gc *gc;
    tn_mutator *mutator;
    tn_type node, list, text; /* a struct node, a tail of references, a tail of bytes */
    void *roots[4];           /* registered, and off the stack */
} fixture;

/* Unless `options` has a pause goal, a slow machine does not shrink generation 0. */
fixture *fixture_create(tn_gc_options options);

/* Verifies the heap first. */
void fixture_destroy(fixture *heap);

tn_gc_stats stats_of(const fixture *heap);
uint64_t collection_count(const fixture *heap);

/* These end the process rather than return NULL. */
struct node *new_node(fixture *heap, long value);
void **new_list(fixture *heap, size_t count);

/* Ends the process if `spec` is refused. */
tn_type define_type(fixture *heap, tn_type_spec spec);

/* Read and write word `index` of the object in root `root`, wherever that now is. */
void *item_at(const fixture *heap, size_t root, size_t index);
void set_item(fixture *heap, size_t root, size_t index, const void *object);

/* Puts a list of `count` nodes, whose values are their indexes, in root `root`. */
void root_numbered_nodes(fixture *heap, size_t root, size_t count);

void drop_odd_items(fixture *heap, size_t root);

/* Whether each node that the list in root `root` still has is numbered as it was. */
bool nodes_are_numbered(const fixture *heap, size_t root);

/* Returns the addresses in the list in root `root`, where the collector cannot see them, for
 * `free`; and how many of them have changed since. */
void **record_addresses(const fixture *heap, size_t root);
size_t count_moved(const fixture *heap, size_t root, void *const *recorded);

/* Pushes nodes, numbered from 0, on a chain through `left` in root `root`, until there are `count`
 * or one is refused. Returns how many there are. */
size_t root_chain(fixture *heap, size_t root, size_t count);
bool chain_is_whole(const fixture *heap, size_t root, size_t count);

/* Allocates `bytes` of nodes and drops them, which overwrites what has been freed. */
void churn(fixture *heap, size_t bytes);

/* Clears what finished calls left below the caller's frame. */
void scrub_stack(void);

/* Scrubs the stack, then collects. */
void collect(fixture *heap, int generation);
void compact(fixture *heap);

#endif
