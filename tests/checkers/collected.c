/* A correct program on the collector, with threads, workers, a fiber and a finalizer. Given an
 * argument, it then uses a variable that it never wrote, which a scan of the stack must not hide.
 */
#include "gc/coroutine.h"

#include "support/opaque.h"

static void *work(void *argument)
{
    crowd *all = argument;
    fixture mine = attach_to(all->heap);
    struct node *chain = new_chain(&mine, 1);
    churn(&mine, MIB);
    wait_blocked(&mine, &all->go);
    REQUIRE(chain_starts_at(chain, 1));
    return NULL;
}

static void count_call(tn_mutator *mutator, void *object, void *count)
{
    (void)mutator;
    (void)object;
    ++*(int *)count;
}

int main(int argument_count, char **arguments)
{
    (void)arguments;
    int unwritten[1], finalized_count = 0;
    opaque_pointer(unwritten);
    REQUIRE(tn_set_option("TENURE_THREADS", "2"));
    fixture *heap = fixture_create((tn_gc_options){0});
    REQUIRE(tn_set_finalizer(heap->mutator, new_node(heap, 0), count_call, &finalized_count));
    coroutine *self = coroutine_of_thread(heap), *holder = coroutine_create(heap, hold_chains, 2);
    resume(self, holder);
    crowd *all = crowd_start(heap, 2, work, NULL);
    root_numbered_nodes(heap, 0, 100000);
    shake(heap);
    crowd_finish(all);
    finish_holder(self, holder);
    REQUIRE(nodes_are_numbered(heap, 0));
    free(self);
    fixture_destroy(heap);
    REQUIRE(finalized_count == 1);
    if (argument_count > 1 && *(int *)opaque_pointer(unwritten) == 12345)
        puts("by chance");
}
