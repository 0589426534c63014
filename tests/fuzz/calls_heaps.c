#include "calls.h"

#include <errno.h>
#include <string.h>

#include "heap/model.h"
#include "support/thread.h"

enum { HEAP_COUNT = 3, SLOT_COUNT = 256 };

/* Heap 0 stays NULL, and stands for the primary one. That has no limit, so its blocks are small. */
static tn_heap *heaps[HEAP_COUNT];
static model_slot slots[HEAP_COUNT][SLOT_COUNT];
static bool is_calling;

/* Steps on slots that lie evenly apart, so that whole pages fill, thin out and come free. */
typedef struct run {
    size_t heap, first, stride, count, size;
    bool only_frees;
    rng random;
} run;

static void *take_steps(void *argument)
{
    run *plan = argument;
    tn_heap *heap = heaps[plan->heap];
    for (size_t i = 0; i < plan->count; i++) {
        model_slot *slot = &slots[plan->heap][(plan->first + i * plan->stride) % SLOT_COUNT];
        if (plan->only_frees)
            model_clear(slot);
        else
            REQUIRE(model_try_step(heap, slot, &plan->random, plan->size) || heap);
    }
    return NULL;
}

static void run_steps(size_t heap, tape *input)
{
    size_t manner = tape_byte(input);
    run plan = {.heap = heap, .stride = 1 + manner % 4, .only_frees = manner / 4 % 4 == 0};
    plan.first = tape_byte(input);
    plan.size = tape_size(input, heap ? 26 : 18);
    plan.random = calls_random(input);
    plan.count = calls_steps(input, SLOT_COUNT, plan.size < 32 * KIB ? 1 + plan.size / KIB : 40);
    if (manner / 16 == 15)
        thread_join(thread_start(take_steps, &plan));
    else
        take_steps(&plan);
}

static void destroy(size_t heap)
{
    model_check_all(slots[heap], SLOT_COUNT);
    for (size_t i = 0; !heaps[heap] && i < SLOT_COUNT; i++)
        model_clear(&slots[heap][i]);
    tn_heap_destroy(heaps[heap]);
    heaps[heap] = NULL;
    memset(slots[heap], 0, sizeof slots[heap]);
}

static void create(size_t heap, tape *input)
{
    tn_heap_options options = {.budget = calls_budget(input)};
    options.pool = calls_pool(input);
    errno = 0;
    REQUIRE((heaps[heap] = tn_heap_create(&options)) || errno == ENOMEM);
}

void heaps_call(tape *input)
{
    size_t choice = tape_byte(input), heap = choice % HEAP_COUNT;
    is_calling = true;
    if (heap && !heaps[heap])
        create(heap, input);
    else if (choice >= 240)
        destroy(heap);
    else
        run_steps(heap, input);
    is_calling = false;
}

void heaps_give_way(void)
{
    for (size_t heap = 1; heap < HEAP_COUNT && !is_calling; heap++)
        for (model_slot *slot = slots[heap]; slot < slots[heap] + SLOT_COUNT; slot++)
            if (slot->block) {
                model_clear(slot);
                return;
            }
}

void heaps_end(void)
{
    for (size_t heap = 0; heap < HEAP_COUNT; heap++)
        destroy(heap);
}
