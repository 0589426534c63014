#include "gc/types.h"

#include "base/check.h"
#include "base/sized.h"
#include "gc/heap.h"
#include "gc/layout.h"

#include <errno.h>

#define FIRST_CAPACITY 15

static bool is_taken(const gc_types *types, size_t id)
{
    return gc_types_find(types, id << TN_IMPL_ID_SHIFT) != NULL;
}

static tn_type refuse(const tn_type_spec *spec, const char *fault)
{
    tn_message("cannot define type \"%.100s\": %s", spec->name, fault);
    errno = EINVAL;
    return 0;
}

/* All but its name and its layout. */
static gc_type describe(const tn_type_spec *spec, size_t id)
{
    /* What inline code needs to know: whether an element is a byte or a word. */
    static const tn_tail header_tails[] = {TN_TAIL_NONE,   TN_TAIL_BYTES, TN_TAIL_REFS,
                                           TN_TAIL_VALUES, TN_TAIL_REFS,  TN_TAIL_VALUES,
                                           TN_TAIL_BYTES};
    tn_tail tail = header_tails[spec->tail];
    bool has_slots =
        spec->refs || spec->values || tail >= TN_TAIL_REFS || gc_layout_is_needed(spec);
    uint64_t header = tn_impl_resize(
        (uint64_t)id << TN_IMPL_ID_SHIFT | (uint64_t)tail << TN_IMPL_TAIL_SHIFT |
            (has_slots ? GC_TRACED : 0) | (spec->alignment > GC_WORD ? GC_ALIGNED : 0),
        spec->size);
    bool is_inline = !spec->release && !(header & GC_ALIGNED) && spec->tail != TN_TAIL_STRUCTS;
    return (gc_type){.refs = spec->refs,
                     .values = spec->values,
                     .header = header,
                     .token =
                         is_inline ? header : header | (uint64_t)UINT32_MAX << TN_IMPL_WORDS_SHIFT,
                     .element_bytes = spec->tail == TN_TAIL_STRUCTS ? spec->element.size
                                      : tail >= TN_TAIL_REFS        ? GC_WORD
                                                                    : tail == TN_TAIL_BYTES,
                     .release = spec->release};
}

static size_t table_size(size_t capacity)
{
    return sizeof(gc_type_table) + capacity * sizeof(gc_type);
}

static bool make_room(tn_gc *gc, size_t id)
{
    gc_type_table *old = gc->types.table;
    size_t capacity = old ? old->capacity : FIRST_CAPACITY;
    if (old && id < capacity)
        return true;
    while (id >= capacity)
        capacity = 2 * capacity + 1;
    gc_type_table *table = tn_metadata_alloc(&gc->account, table_size(capacity));
    if (!table)
        return false;
    table->capacity = capacity;
    table->outgrown = old;
    if (old)
        memcpy(table->by_id, old->by_id, old->capacity * sizeof(gc_type));
    __atomic_store_n(&gc->types.table, table, __ATOMIC_RELEASE);
    return true;
}

/* ---- Names ---- */

static const char *next_name(const char *name)
{
    return name + strlen(name) + 1;
}

/* Returns the size of a type's `name`, and writes it unless `to` is NULL; that is zeroed. */
static size_t pack_names(const tn_type_spec *spec, char *to)
{
    static const char separators[] = ", \t\n";
    const char *name = spec->name, *rest = spec->slot_names ? spec->slot_names : "";
    size_t size = 0, length = strlen(name);
    do {
        if (to)
            *(char *)mempcpy(to + size, name, length) = '\0';
        size += length + 1;
        name = rest + strspn(rest, separators);
        length = strcspn(name, separators);
        rest = name + length;
    } while (length);
    return size + 1;
}

static size_t packed_size(const gc_type *type)
{
    const char *name = next_name(type->name);
    while (*name)
        name = next_name(name);
    return (size_t)(name - type->name) + 1;
}

static size_t slots_before(const gc_type *type, size_t word)
{
    if (!type->layout)
        return (size_t)__builtin_popcountll((type->refs | type->values) &
                                            (word < 64 ? tn_low_bits(word) : UINT64_MAX));
    const gc_record *fixed = &type->layout->fixed;
    size_t count = fixed->key.count && fixed->key.word < word;
    for (const gc_run *run = fixed->runs; run < fixed->runs + fixed->run_count && run->word < word;
         run++)
        count += tn_min(run->count, word - run->word);
    return count;
}

static const char *nth_slot_name(const gc_type *type, size_t index)
{
    const char *name = next_name(type->name);
    for (; *name && index; index--)
        name = next_name(name);
    return *name ? name : NULL;
}

const char *gc_slot_name(const gc_type *type, size_t word)
{
    size_t index = slots_before(type, word);
    return slots_before(type, word + 1) > index ? nth_slot_name(type, index) : NULL;
}

/* ---- The table ---- */

static void free_parts(tn_gc *gc, const gc_type *type)
{
    if (type->name)
        tn_metadata_free(&gc->account, type->name, packed_size(type));
    if (type->layout)
        tn_metadata_free(&gc->account, type->layout, type->layout->size_bytes);
}

static tn_type add(tn_gc *gc, const tn_type_spec *spec)
{
    gc_types *types = &gc->types;
    while (!types->taken_below ||
           (types->taken_below <= TN_TYPE_ID_MAX && is_taken(types, types->taken_below)))
        types->taken_below++;
    size_t id = spec->id ? spec->id : types->taken_below;
    if (id > TN_TYPE_ID_MAX)
        return refuse(spec, "every id is taken");
    if (is_taken(types, id))
        return refuse(spec, "another type has its .id");

    gc_type type = describe(spec, id);
    if (make_room(gc, id) && (type.name = tn_metadata_alloc(&gc->account, pack_names(spec, NULL))))
        pack_names(spec, type.name);
    if (!type.name ||
        (gc_layout_is_needed(spec) && !(type.layout = gc_layout_create(&gc->account, spec)))) {
        free_parts(gc, &type);
        errno = ENOMEM;
        return 0;
    }
    bool has_overlap = type.layout && gc_layout_has_overlap(type.layout);
    if (has_overlap || nth_slot_name(&type, slots_before(&type, SIZE_MAX))) {
        free_parts(gc, &type);
        return refuse(spec, has_overlap ? "a slot is declared twice"
                                        : ".slot_names has more names than there are slots");
    }
    gc_type *entry = &types->table->by_id[id];
    size_t before = offsetof(gc_type, header), after = offsetof(gc_type, token);
    memcpy(entry, &type, before);
    memcpy(&entry->token, &type.token, sizeof type - after);
    __atomic_store_n(&entry->header, type.header, __ATOMIC_RELEASE);
    return type.token;
}

static const char *fault_in(const tn_type_spec *spec)
{
    if (spec->id > TN_TYPE_ID_MAX)
        return ".id is above TN_TYPE_ID_MAX";
    if (spec->alignment > 2 * GC_WORD || spec->alignment & (spec->alignment - 1))
        return ".alignment is neither 8 nor 16";
    return gc_layout_fault(spec);
}

tn_type tn_impl_gc_define(tn_gc *gc, const tn_type_spec *given, size_t given_size)
{
    tn_type_spec spec;
    tn_copy_sized(&spec, sizeof spec, given, given_size);
    if (!spec.name)
        spec.name = "(unnamed)";
    const char *fault = given ? fault_in(&spec) : "the spec is NULL";
    if (fault)
        return refuse(&spec, fault);
    gc_lock(gc);
    tn_type type = add(gc, &spec);
    if (!type && errno == ENOMEM && gc_blocks_make_way(gc))
        type = add(gc, &spec);
    gc_unlock(gc);
    return type;
}

void gc_types_destroy(tn_gc *gc)
{
    gc_type_table *table = gc->types.table;
    for (size_t id = 0; table && id < table->capacity; id++)
        free_parts(gc, &table->by_id[id]);
    while (table) {
        gc_type_table *outgrown = table->outgrown;
        tn_metadata_free(&gc->account, table, table_size(table->capacity));
        table = outgrown;
    }
}

const gc_type *gc_type_of_token(const tn_gc *gc, tn_type token)
{
    const gc_type *type = gc_types_find(&gc->types, token);
    if (!type || type->token != token)
        tn_fatal("%#zx is not a type of this heap", (size_t)token);
    return type;
}

uint64_t gc_header_for(const gc_type *type, size_t count)
{
    if (!count)
        return type->header;
    if (!type->element_bytes) {
        tn_message("tn_new_array: type \"%.100s\" has no tail", type->name);
        errno = EINVAL;
        return 0;
    }
    size_t fixed_size = tn_impl_size(type->header), tail_size;
    if (__builtin_mul_overflow(count, type->element_bytes, &tail_size) ||
        tail_size > GC_OBJECT_MAX_BYTES - fixed_size) {
        errno = ENOMEM;
        return 0;
    }
    return tn_impl_resize(type->header, fixed_size + tail_size);
}

tn_type tn_type_of(tn_gc *gc, const void *object)
{
    const gc_type *type = gc_types_find(&gc->types, gc_header(object));
    if (!type)
        tn_fatal("tn_type_of: %p is not an object of this heap", object);
    return type->token;
}

const char *tn_type_name(tn_gc *gc, tn_type type)
{
    return gc_type_of_token(gc, type)->name;
}
