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
} place;

static const model_object no_object = {NULL, NULL};

world *world_create(tn_gc_options options, const tagging *tags)
{
    world *shared = calloc(1, sizeof *shared);
    REQUIRE(shared);
    options.tag_mask = tags->mask;
    options.reference_tag = tags->reference_tag;
    shared->tags = tags;
    shared->limit_bytes = options.limit_bytes;
    REQUIRE((shared->gc = tn_gc_create(&options)));
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        REQUIRE((shared->types[i] = tn_gc_define(shared->gc, &shapes[i])));
    return shared;
}

void world_destroy(world *shared)
{
    tn_gc_destroy(shared->gc);
    model_clear(&shared->graph);
    free(shared);
}

void world_check(world *shared)
{
    if (!model_compare(&shared->graph))
        require_failed(shared->graph.fault, __FILE__, __LINE__);
    REQUIRE(!shared->limit_bytes ||
            tn_gc_stats_read(shared->gc).peak_held_bytes <= shared->limit_bytes);
}

program program_create(world *shared, rng random, bool collects)
{
    program self = {.shared = shared, .random = random, .collects = collects};
    self.refs = model_add_roots(&shared->graph);
    self.values = model_add_roots(&shared->graph);
    self.hands = model_add_roots(&shared->graph);
    REQUIRE(tn_gc_add_roots(shared->gc, self.refs->slots, MODEL_ROOT_COUNT));
    REQUIRE(tn_gc_add_value_roots(shared->gc, self.values->slots, MODEL_ROOT_COUNT));
    return self;
}

/* ---- Finding things ---- */

static model_object contents(place from)
{
    return from.slot ? model_follow(from.word, *from.slot) : no_object;
}

static place pick_root(program *self)
{
    word_kind kind = rng_one_in(&self->random, 2) ? WORD_REF : WORD_VALUE;
    model_roots *roots = kind == WORD_REF ? self->refs : self->values;
    size_t index = rng_below(&self->random, MODEL_ROOT_COUNT);
    return (place){NULL, &roots->slots[index], &roots->words[index], kind};
}

static place pick_slot(program *self, model_object holder)
{
    size_t word_count = holder.node ? holder.node->size / 8 : 0;
    for (int i = 0; word_count && i < SLOT_TRIES; i++) {
        const tn_type_spec *shape = holder.node->shape;
        size_t index = rng_below(&self->random, word_count);
        if (shape->tail < TN_TAIL_REFS && (shape->refs | shape->values)) {
            uint64_t mask = shape->refs | shape->values, above = mask >> index % 64 << index % 64;
            index = (size_t)__builtin_ctzll(above ? above : mask);
        }
        word_kind kind = shape_word_kind(shape, index);
        if (kind != WORD_RAW)
            return (place){holder.address, (uint64_t *)holder.address + index,
                           &holder.node->words[index], kind};
    }
    return (place){0};
}

/* Returns where a random walk from a root or a hand ends. */
static place pick_place(program *self)
{
    place at = pick_root(self);
    model_object next = contents(at);
    if (rng_one_in(&self->random, 4)) {
        size_t hand = rng_below(&self->random, MODEL_ROOT_COUNT);
        next = model_follow(&self->hands->words[hand], self->hands->slots[hand]);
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
    if (!to.holder)
        *to.slot = word;
    else if (to.kind == WORD_REF)
        tn_store(self->mutator, to.holder, to.slot, target.address);
    else
        tn_store_value(self->mutator, to.holder, to.slot, word);
}

/* Fills the undeclared bytes. Some get an object's address, which must stay as it is. */
static void scribble(program *self, model_object object)
{
    uint64_t decoy = (uintptr_t)pick_object(self).address;
    for (size_t offset = 0; object.node && offset < object.node->size; offset += 8) {
        if (shape_word_kind(object.node->shape, offset / 8) != WORD_RAW)
            continue;
        size_t size = object.node->size - offset < 8 ? object.node->size - offset : 8;
        uint64_t noise = rng_next(&self->random), word = noise % 4 ? noise : decoy;
        memcpy((char *)object.address + offset, &word, size);
        memcpy(&object.node->words[offset / 8].bits, &word, size);
    }
}

/* Holds `object` by one stack word alone: its start, a byte inside, its end, or a tagged value. */
static void hold(program *self, size_t hand, model_object object)
{
    uint64_t word = model_point(&self->hands->words[hand], 0, object);
    self->hands->slots[hand] = word;
    if (object.node) {
        size_t size = object.node->size;
        const uint64_t forms[] = {word, word + rng_below(&self->random, size + 1), word + size,
                                  word | self->shared->tags->reference_tag};
        word = forms[rng_below(&self->random, COUNT_OF(forms))];
    }
    self->stack[hand] = word;
}

/* What a program does about NULL: it lets go of most of what it has. */
static void recover(program *self, uint64_t compactions_before)
{
    REQUIRE(errno == ENOMEM && self->shared->limit_bytes);
    REQUIRE(tn_gc_stats_read(self->shared->gc).compactions > compactions_before);
    world_check(self->shared);
    self->refusal_count++;
    for (size_t i = 0; i < MODEL_ROOT_COUNT; i++) {
        hold(self, i, no_object);
        for (int cut = 0; cut < 4; cut++)
            put(self, pick_root(self), no_object);
    }
}

static model_object allocate(program *self)
{
    world *shared = self->shared;
    size_t tail_count;
    const tn_type_spec *shape = shape_pick(&self->random, &tail_count);
    tn_type type = shared->types[shape - shapes];
    uint64_t compactions = shared->limit_bytes ? tn_gc_stats_read(shared->gc).compactions : 0;
    char *address = shape->tail == TN_TAIL_NONE ? tn_new(self->mutator, type)
                                                : tn_new_array(self->mutator, type, tail_count);
    if (!address) {
        recover(self, compactions);
        return no_object;
    }

    size_t size = shape_size(shape, tail_count);
    REQUIRE((uintptr_t)address % 8 == 0);
    REQUIRE(!size || (!address[0] && memcmp(address, address + 1, size - 1) == 0));
    model_object object = model_adopt(&shared->graph, address, shape, size);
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

/* ---- Steps. An object is picked only after the allocation, so that picking it pins nothing. ----
 */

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

static void step_collect(program *self)
{
    if (rng_one_in(&self->random, 5))
        tn_gc_compact(self->mutator);
    else
        tn_gc_collect(self->mutator, (int)rng_below(&self->random, 3));
    if (rng_one_in(&self->random, 3))
        world_check(self->shared);
}

static void step(program *self, size_t step_count)
{
    size_t choice = rng_below(&self->random, 100);
    if (self->collects && rng_one_in(&self->random, step_count / 30 + 1))
        step_collect(self);
    else if (choice < 65)
        step_allocate(self);
    else if (choice < 94)
        step_link(self);
    else if (choice < 97)
        step_scatter(self);
    else if (choice < 99)
        scribble(self, pick_object(self));
    else if (!self->is_hoarding)
        hold(self, rng_below(&self->random, MODEL_ROOT_COUNT), pick_object(self));
}

void program_run(program *self, size_t step_count)
{
    volatile uint64_t stack[MODEL_ROOT_COUNT] = {0};
    self->stack = stack;
    REQUIRE((self->mutator = tn_gc_attach(self->shared->gc)));

    for (size_t phase = 0; phase < PHASES_PER_RUN; phase++) {
        self->is_hoarding = phase % 2 || rng_one_in(&self->random, 3);
        for (size_t i = 0; i < step_count / PHASES_PER_RUN; i++)
            step(self, step_count);
        world_check(self->shared);
    }

    REQUIRE(tn_gc_verify(self->mutator));
    for (size_t i = 0; i < MODEL_ROOT_COUNT; i++)
        hold(self, i, no_object);
    tn_gc_detach(self->mutator);
    self->stack = NULL;
}
