#include "program.h"

#include <errno.h>
#include <string.h>

#include "support/require.h"

enum { PHASES_PER_RUN = 10, SLOT_TRIES = 4 };

/* A declared word of an object, or a registered root, which has no holder. */
typedef struct place {
    void *holder;
    uint64_t *slot; /* NULL for no place */
    model_word *word;
    word_kind kind;
    uint64_t found; /* what it held */
} place;

static const model_object no_object = {NULL, NULL};

static void *wait_for_lock(void *lock)
{
    REQUIRE(pthread_mutex_lock(lock) == 0);
    return NULL;
}

/* A safepoint, if the model is shared. There is none while the lock is held. */
static void lock_model(program *self)
{
    if (pthread_mutex_trylock(&self->graph->lock) != 0)
        tn_gc_blocking(self->mutator, wait_for_lock, &self->graph->lock);
}

static void unlock_model(program *self)
{
    REQUIRE(pthread_mutex_unlock(&self->graph->lock) == 0);
}

void program_check(program *self)
{
    lock_model(self);
    if (!model_compare(self->graph, self->mutator))
        require_failed(self->graph->fault, __FILE__, __LINE__);
    unlock_model(self);
}

/* ---- Finding things ---- */

static model_object contents(place from)
{
    return from.slot ? model_follow(from.word, from.found) : no_object;
}

static place pick_root(program *self)
{
    word_kind kind = rng_one_in(&self->random, 2) ? WORD_REF : WORD_VALUE;
    model_roots *roots = kind == WORD_REF ? self->refs : self->values;
    size_t index = rng_below(&self->random, MODEL_ROOT_COUNT);
    return (place){NULL, &roots->slots[index], &roots->words[index], kind, roots->slots[index]};
}

static place pick_slot(program *self, model_object holder)
{
    size_t word_count = holder.node ? holder.node->size / 8 : 0;
    for (int i = 0; word_count && i < SLOT_TRIES; i++) {
        const tn_type_spec *shape = holder.node->shape;
        size_t index = rng_below(&self->random, word_count);
        if (shape->tail < TN_TAIL_REFS && (shape->refs | shape->values)) {
            uint64_t mask = shape->refs | shape->values | shape->weak | shape->key,
                     above = mask >> index % 64 << index % 64;
            index = (size_t)__builtin_ctzll(above ? above : mask);
        }
        word_kind kind = shape_word_kind(shape, index);
        if (kind != WORD_RAW)
            return (place){holder.address, (uint64_t *)holder.address + index,
                           &holder.node->words[index], kind,
                           model_read(self->mutator, holder, index)};
    }
    return (place){0};
}

/* Returns where a random walk from a root or a hand ends. */
static place pick_place(program *self)
{
    place at = pick_root(self);
    model_object next = contents(at);
    if (rng_one_in(&self->random, 4)) {
        /* Those of the model's last program, which may be another thread's. */
        const model_roots *hands = rng_one_in(&self->random, 2) ? self->hands : self->graph->roots;
        size_t hand = rng_below(&self->random, MODEL_ROOT_COUNT);
        next = model_follow(&hands->words[hand], hands->slots[hand]);
    }
    for (size_t steps = rng_below(&self->random, 16); steps; steps--) {
        place inner = pick_slot(self, next);
        if (!inner.slot)
            break;
        next = contents(at = inner);
    }
    return at;
}

static model_object pick_object(program *self)
{
    model_object found = no_object;
    for (int i = 0; i < SLOT_TRIES && !found.node; i++)
        found = contents(pick_place(self));
    return found;
}

/* ---- Changing things ---- */

static void put(program *self, place to, model_object target)
{
    const tagging *tags = self->shared->tags;
    uint64_t bits = 0;
    if (to.kind == WORD_VALUE && (target.node || rng_one_in(&self->random, 4)))
        bits = tagging_pick_reference(tags, &self->random);
    else if (to.kind == WORD_VALUE)
        bits = tagging_pick_immediate(tags, &self->random, (uintptr_t)pick_object(self).address);

    uint64_t word = model_point(to.word, bits, target);
    tn_mutator *mutator = self->mutator;
    size_t way = rng_below(&self->random, 16);
    if (!to.holder || self->mistake == MISSED_BARRIER ||
        (self->shared->options.never_move && way < 8)) {
        *to.slot = word;
    } else if (way == 0) {
        tn_will_change(mutator, to.holder);
        *to.slot = word;
    } else if (way == 1) {
        tn_store_range(mutator, to.holder, to.slot, &word, sizeof word);
    } else if (way == 2 && to.kind == WORD_REF) {
        for (void *seen = NULL, *held; (held = tn_compare_and_swap(mutator, to.holder, to.slot,
                                                                   seen, target.address)) != seen;)
            seen = held;
    } else if (way == 2) {
        for (tn_value seen = 0, held;
             (held = tn_compare_and_swap_value(mutator, to.holder, to.slot, seen, word)) != seen;)
            seen = held;
    } else if (to.kind == WORD_REF) {
        tn_store(mutator, to.holder, to.slot, target.address);
    } else {
        tn_store_value(mutator, to.holder, to.slot, word);
    }
}

/* Fills the undeclared bytes. Some get an object's address, which must stay as it is. */
static void scribble(program *self, model_object object)
{
    uint64_t decoy = (uintptr_t)pick_object(self).address;
    for (size_t offset = 0; object.node && offset < object.node->size; offset += 8) {
        size_t size = object.node->size - offset < 8 ? object.node->size - offset : 8;
        if (size == 8 && shape_word_kind(object.node->shape, offset / 8) != WORD_RAW)
            continue;
        uint64_t noise = rng_next(&self->random), word = noise % 4 ? noise : decoy;
        memcpy((char *)object.address + offset, &word, size);
        memcpy(&object.node->words[offset / 8].bits, &word, size);
    }
}

/* Holds `object` by a pin, by a pinning handle, or by one stack word alone: its start, a byte
 * inside, its end, or a tagged value. */
static void hold(program *self, size_t hand, model_object object)
{
    if (self->is_pinned[hand])
        tn_unpin(self->mutator, (void *)self->hands->slots[hand]);
    tn_handle_destroy(self->mutator, self->handles[hand]);
    self->is_pinned[hand] = false;
    self->handles[hand] = NULL;
    self->stack[hand] = 0;

    uint64_t word = (uintptr_t)object.address;
    size_t way = rng_below(&self->random, self->shared->options.exact_only ? 2 : 6);
    bool is_held = true;
    if (object.node && way >= 2) {
        size_t size = object.node->size;
        const uint64_t forms[] = {word, word + rng_below(&self->random, size + 1), word + size,
                                  word | self->shared->tags->reference_tag};
        self->stack[hand] = forms[way - 2];
    } else if (object.node && way == 1) {
        tn_handle_kind kind = self->mistake == MISSED_PIN ? TN_HANDLE_STRONG : TN_HANDLE_PINNING;
        is_held = (self->handles[hand] = tn_handle_create(self->mutator, NULL, kind));
        if (is_held)
            tn_handle_set(self->mutator, self->handles[hand], object.address);
    } else if (object.node) {
        is_held = self->is_pinned[hand] = tn_pin(self->mutator, object.address);
    }
    self->hands->slots[hand] =
        model_point(&self->hands->words[hand], 0, is_held ? object : no_object);
}

/* What a program does about NULL: it lets go of most of what it has. */
static void recover(program *self, uint64_t full_count_before)
{
    REQUIRE(errno == ENOMEM && self->shared->options.limit_bytes);
    REQUIRE(self->shared->options.hurry ||
            tn_gc_stats_read(self->shared->gc).full_collections > full_count_before);
    program_check(self);
    lock_model(self);
    self->refusal_count++;
    for (size_t i = 0; i < MODEL_ROOT_COUNT; i++) {
        hold(self, i, no_object);
        for (int cut = 0; cut < 4; cut++)
            put(self, pick_root(self), no_object);
    }
}

/* Returns with the model locked. */
static model_object allocate(program *self)
{
    world *shared = self->shared;
    size_t tail_count;
    const tn_type_spec *shape = shape_pick(&self->random, &tail_count);
    tn_type type = shared->types[shape - shapes];
    uint64_t full_count =
        shared->options.limit_bytes ? tn_gc_stats_read(shared->gc).full_collections : 0;
    bool is_fixed = rng_one_in(&self->random, 50);
    char *address = is_fixed                      ? tn_new_pinned(self->mutator, type, tail_count)
                    : shape->tail == TN_TAIL_NONE ? tn_new(self->mutator, type)
                                                  : tn_new_array(self->mutator, type, tail_count);
    if (!address) {
        recover(self, full_count);
        return no_object;
    }

    size_t size = shape_size(shape, tail_count);
    REQUIRE(!size || (!address[0] && memcmp(address, address + 1, size - 1) == 0));
    shape_unreleased_count += shape->release != NULL;
    lock_model(self);
    model_object object = model_adopt(self->graph, address, shape, size);
    object.node->fixed_at = is_fixed || shared->options.never_move ? address : NULL;
    scribble(self, object);
    return object;
}

/* Links `object` in without losing anything: it takes over what it displaces. */
static void splice(program *self, model_object object)
{
    place to = pick_place(self), inner = pick_slot(self, object);
    if (inner.slot)
        put(self, inner, contents(to));
    if (inner.slot || !to.word->target)
        put(self, to, object);
}

/* ---- Steps, which pick objects only after allocating, so that picking pins nothing ---- */

static void step_allocate(program *self)
{
    model_object object = allocate(self);
    if (object.node && (self->is_hoarding || rng_one_in(&self->random, 30)))
        splice(self, object);
    else if (rng_one_in(&self->random, 30))
        hold(self, rng_below(&self->random, MODEL_ROOT_COUNT), object);
}

/* Makes cycles and sharing, and references from any generation to any other. */
static void step_link(program *self)
{
    place to = pick_place(self);
    if (!to.word->target || (!self->is_hoarding && rng_one_in(&self->random, 8)))
        put(self, to, rng_one_in(&self->random, 3) ? no_object : pick_object(self));
}

/* Scatters references over one object, which matters for big arrays. */
static void step_scatter(program *self)
{
    model_object target = allocate(self), holder = pick_object(self);
    for (size_t count = holder.node ? holder.node->size / 256 : 0; count; count--) {
        place to = pick_slot(self, holder);
        if (to.slot && !to.word->target)
            put(self, to, rng_one_in(&self->random, 2) ? target : pick_object(self));
    }
}

/* Copies elements between two tails of one shape, or within one. */
static void step_copy(program *self)
{
    model_object to = pick_object(self), from = pick_object(self);
    if (!to.node || to.node->shape->tail < TN_TAIL_REFS || self->is_hoarding)
        return;
    const tn_type_spec *shape = to.node->shape;
    if (!from.node || from.node->shape != shape)
        from = to;
    size_t stride = shape_element_size(shape);
    size_t to_count = (to.node->size - shape->size) / stride,
           from_count = (from.node->size - shape->size) / stride;
    size_t count = rng_below(&self->random, (to_count < from_count ? to_count : from_count) + 1);
    size_t to_at = shape_size(shape, rng_below(&self->random, to_count - count + 1));
    size_t from_at = shape_size(shape, rng_below(&self->random, from_count - count + 1));
    tn_store_range(self->mutator, to.address, (char *)to.address + to_at,
                   (char *)from.address + from_at, count * stride);
    memmove(&to.node->words[to_at / 8], &from.node->words[from_at / 8],
            count * stride / 8 * sizeof(model_word));
}

static void step_hash(program *self)
{
    model_object object = pick_object(self);
    if (object.node && !object.node->hash)
        object.node->hash = tn_hash_of(object.address);
}

static void step_collect(program *self)
{
    if (rng_one_in(&self->random, 5))
        tn_gc_compact(self->mutator);
    else
        tn_gc_collect(self->mutator, (int)rng_below(&self->random, 3));
    if (rng_one_in(&self->random, 3))
        program_check(self);
}

void program_step(program *self)
{
    if (self->collects && rng_one_in(&self->random, self->step_count / 30 + 1))
        step_collect(self);
    size_t choice = rng_below(&self->random, 100);
    if (choice < 62) {
        step_allocate(self);
    } else if (choice < 65) {
        step_scatter(self);
    } else {
        tn_gc_poll(self->mutator);
        lock_model(self);
        if (choice < 93)
            step_link(self);
        else if (choice < 95)
            step_copy(self);
        else if (choice < 97)
            step_hash(self);
        else if (choice < 99)
            scribble(self, pick_object(self));
        else if (!self->is_hoarding)
            hold(self, rng_below(&self->random, MODEL_ROOT_COUNT), pick_object(self));
    }
    unlock_model(self);
}

static void run_phase(program *self)
{
    for (size_t i = 0; i < self->step_count / PHASES_PER_RUN; i++)
        program_step(self);
    program_check(self);
}

void program_leave(program *self)
{
    lock_model(self);
    for (size_t i = 0; i < MODEL_ROOT_COUNT; i++)
        hold(self, i, no_object);
    unlock_model(self);
    tn_gc_detach(self->mutator);
}

void *program_run(void *argument)
{
    program *self = argument;
    volatile uint64_t stack[MODEL_ROOT_COUNT] = {0};
    self->stack = stack;
    self->mutator = TN_MUST(tn_gc_attach(self->shared->gc));
    for (size_t phase = 0; phase < PHASES_PER_RUN; phase++) {
        self->is_hoarding = phase % 2 || rng_one_in(&self->random, 3);
        run_phase(self);
        if (!self->shared->options.limit_bytes && rng_one_in(&self->random, 4)) {
            program_leave(self);
            self->mutator = TN_MUST(tn_gc_attach(self->shared->gc));
        }
    }
    REQUIRE(self->mistake || tn_gc_verify(self->mutator));
    program_leave(self);
    self->stack = NULL;
    return NULL;
}
