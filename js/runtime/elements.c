/* Growing and shrinking dense elements, and moving indices between them and the dictionary. */
#include "runtime/array.h"
#include "runtime/bulk.h"
#include "runtime/storage.h"

/* Elements grow past a gap of up to LONGEST_GAP, and beyond that size only while one in
 * LEAST_DENSITY is there. A dictionary's entry costs several times an element. */
enum { LONGEST_GAP = 512, LEAST_DENSITY = 16, DENSITY_TO_RETURN = 6 };

const js_class_spec js_elements_class = {
    .type = {.name = "elements", .size = sizeof(js_elements), .tail = TN_TAIL_VALUES}};

/* Moves the first `count` elements to `at`, in new elements. */
static void reallocate(js_runtime *rt, js_object *object, uint32_t head, uint32_t capacity,
                       uint32_t at, uint32_t count)
{
    js_elements *elements = js_new_cell_with_tail(rt, JS_CLASS_ELEMENTS, (size_t)head + capacity);
    elements->head = head;
    elements->capacity = capacity;
    if (count)
        js_move_values(rt, elements, elements->items + head + at, js_items(object), count);
    js_store_cell(rt, object, &object->elements, elements);
}

static void require_dense_length(js_runtime *rt, uint64_t length)
{
    if (JS_UNLIKELY(length > JS_MAX_DENSE_LENGTH))
        js_throw_range_error(rt, "Invalid array length: at most %u elements can be stored",
                             JS_MAX_DENSE_LENGTH);
}

void js_init_elements(js_runtime *rt, js_object *object, const js_value *values, uint32_t count)
{
    if (!count)
        return;
    require_dense_length(rt, count);
    reallocate(rt, object, 0, count, 0, 0);
    if (values)
        js_move_values(rt, object->elements, object->elements->items, values, count);
}

void js_reserve_elements(js_runtime *rt, js_object *object, uint64_t capacity)
{
    uint32_t old = object->elements->capacity;
    if (capacity <= old)
        return;
    require_dense_length(rt, capacity);
    uint32_t grown = old < 64 ? old * 2 + 4 : JS_MIN(old + old / 2, JS_MAX_DENSE_LENGTH);
    reallocate(rt, object, 0, JS_MAX((uint32_t)capacity, grown), 0, old);
}

static uint32_t count_elements(js_runtime *rt, const js_object *object)
{
    const js_value *items = js_items(object);
    uint32_t count = 0;
    for (uint32_t i = 0; i < object->elements->capacity; js_poll_at(rt, i++))
        count += items[i] != JS_HOLE;
    return count;
}

bool js_try_reserve_index(js_runtime *rt, js_object *object, uint32_t index)
{
    if (index < object->elements->capacity)
        return true;
    if (index >= JS_MAX_DENSE_LENGTH ||
        (index > LONGEST_GAP &&
         count_elements(rt, object) < (index - LONGEST_GAP) / LEAST_DENSITY + 1))
        return false;
    js_reserve_elements(rt, object, index + 1);
    return true;
}

void js_make_sparse(js_runtime *rt, js_object *object)
{
    if (object->shape->flags & JS_SHAPE_SPARSE)
        return;
    js_make_dictionary(rt, object, 0);
    js_dictionary *dictionary =
        js_dictionary_rebuild(rt, object->dictionary, count_elements(rt, object) + 1);
    for (uint32_t i = 0; i < object->elements->capacity; js_poll_at(rt, i++))
        if (js_items(object)[i])
            js_dictionary_add(rt, dictionary, js_index_key(i), js_items(object)[i], JS_ORDINARY);
    js_make_dictionary(rt, object, JS_SHAPE_SPARSE);
    js_store_cell(rt, object, &object->dictionary, dictionary);
    js_store_cell(rt, object, &object->elements, rt->roots.no_elements);
}

/* The capacity that the dictionary's indices need as elements, or 0 if they should stay. */
static uint32_t dense_capacity(js_runtime *rt, const js_dictionary *dictionary)
{
    uint64_t count = 0, end = 0;
    for (uint32_t i = 0; i < dictionary->used; js_poll_at(rt, i++)) {
        const js_entry *entry = &dictionary->entries[i];
        if (!js_key_is_index(entry->key))
            continue;
        if ((js_entry_attributes(entry) & ~(unsigned)JS_MUTATED) != JS_ORDINARY)
            return 0;
        count++;
        end = JS_MAX(end, js_key_index(entry->key) + 1);
    }
    return end <= count * DENSITY_TO_RETURN && end <= JS_MAX_DENSE_LENGTH ? (uint32_t)end : 0;
}

void js_try_make_dense(js_runtime *rt, js_object *object)
{
    const js_shape *old = object->shape;
    if (old->flags != (JS_SHAPE_DICTIONARY | JS_SHAPE_SPARSE))
        return;
    js_dictionary *sparse = object->dictionary;
    uint32_t capacity = dense_capacity(rt, sparse), name_count = 0;
    if (!capacity)
        return;
    for (uint32_t i = 0; i < sparse->used; js_poll_at(rt, i++))
        name_count += sparse->entries[i].key && !js_key_is_index(sparse->entries[i].key);

    js_shape *shape = js_root_shape(rt, old->class, old->prototype, 0, JS_SHAPE_DICTIONARY);
    js_dictionary *names = js_new_dictionary(rt, name_count);
    js_elements *elements = js_new_cell_with_tail(rt, JS_CLASS_ELEMENTS, capacity);
    elements->capacity = capacity;
    for (uint32_t i = 0; i < sparse->used; js_poll_at(rt, i++)) {
        const js_entry *entry = &sparse->entries[i];
        if (js_key_is_index(entry->key))
            js_store(rt, elements, &elements->items[js_key_index(entry->key)], entry->value);
        else if (entry->key)
            js_dictionary_add(rt, names, entry->key, entry->value, js_entry_attributes(entry));
    }
    js_store_cell(rt, object, &object->elements, elements);
    js_store_cell(rt, object, &object->dictionary, names);
    js_store_cell(rt, object, &object->shape, shape);
}

static void clear(js_runtime *rt, js_object *object, uint32_t start, uint32_t end)
{
    js_value *items = js_items(object);
    for (uint32_t i = start; i < end; js_poll_at(rt, i++ - start))
        js_store(rt, object->elements, &items[i], JS_HOLE);
}

void js_array_drop_front(js_runtime *rt, js_array *array, uint32_t count)
{
    js_elements *elements = array->object.elements;
    uint32_t stored = JS_MIN(count, elements->capacity);
    clear(rt, &array->object, 0, stored);
    array->length -= count;
    elements->head += stored;
    elements->capacity -= stored;
}

void js_array_open_front(js_runtime *rt, js_array *array, uint32_t count)
{
    js_elements *elements = array->object.elements;
    uint32_t stored = JS_MIN(array->length, elements->capacity);
    require_dense_length(rt, (uint64_t)stored + count);
    if (count <= elements->head) {
        elements->head -= count;
        elements->capacity += count;
    } else {
        uint32_t spare_after = JS_MIN(elements->capacity - stored, stored / 2 + 4);
        reallocate(rt, &array->object, stored / 2 + 2, count + stored + spare_after, count, stored);
    }
    array->length += count;
}

typedef struct shrinking {
    js_object *object;
    uint32_t length;
} shrinking;

static js_value move_to_fit(js_runtime *rt, void *context)
{
    const shrinking *wanted = context;
    reallocate(rt, wanted->object, 0, wanted->length * 2, 0, wanted->length);
    return JS_UNDEFINED;
}

/* Shortening is how a script recovers from a lack of memory, so that must not make it fail. With no
 * room to move, the capacity is cut in place, or each further pop would compact the heap in vain.
 */
static JS_NOINLINE void shrink(js_runtime *rt, js_object *object, uint32_t length)
{
    js_value ignored;
    if (js_try(rt, move_to_fit, &(shrinking){object, length}, &ignored))
        return;
    clear(rt, object, length, object->elements->capacity);
    object->elements->capacity = length * 2;
}

void js_array_resize(js_runtime *rt, js_array *array, uint32_t length)
{
    js_object *object = &array->object;
    uint32_t capacity = object->elements->capacity;
    if (length < array->length && capacity > JS_MAX_UNSHRUNK_CAPACITY && length < capacity / 4)
        shrink(rt, object, length);
    else
        clear(rt, object, length, JS_MIN(array->length, capacity));
    array->length = length;
}
