#include "runtime/watch.h"

#include "runtime/array.h"
#include "runtime/bulk.h"
#include "runtime/compiled.h"
#include "runtime/storage.h"

void js_start_watching(js_runtime *rt, js_object *object)
{
    js_make_dictionary(rt, object, JS_SHAPE_WATCHED);
    js_dictionary *dictionary = object->dictionary;
    for (uint32_t i = 0; i < dictionary->used; i++)
        dictionary->entries[i].link &= ~(uint32_t)JS_MUTATED;
}

uint32_t js_take_stamp(js_runtime *rt, js_key key)
{
    uint32_t which = js_name_hash(key) % JS_STAMP_COUNT;
    if (!rt->stamps[which])
        rt->stamps[which] = JS_STAMP_COUNT + which;
    if (rt->stamps[which] > UINT32_MAX - JS_STAMP_COUNT)
        return 0;
    rt->stamp_is_used[which] = true;
    return rt->stamps[which];
}

static void renew(js_runtime *rt, uint32_t which)
{
    if (rt->stamp_is_used[which]) {
        rt->stamp_is_used[which] = false;
        rt->stamps[which] += JS_STAMP_COUNT;
    }
}

void js_note_watched_change(js_runtime *rt, const js_object *object, js_key key)
{
    js_will_change(rt, object, key);
    rt->watch_epoch++;
    if (js_key_is_index(key))
        rt->index_epoch++;
    else
        renew(rt, js_name_hash(key) % JS_STAMP_COUNT);
}

void js_note_new_chain(js_runtime *rt, const js_object *object)
{
    js_will_change(rt, object, JS_WHOLE);
    rt->watch_epoch++;
    rt->index_epoch++;
    for (uint32_t which = 0; which < JS_STAMP_COUNT; which++)
        renew(rt, which);
}

bool js_check_plain_elements(js_runtime *rt, js_object *object)
{
    const unsigned odd = JS_SHAPE_EXOTIC_INDICES | JS_SHAPE_SPARSE;
    js_shape *shape = object->shape;
    if (shape->flags & (odd | JS_SHAPE_CLOSED | JS_SHAPE_WATCHED))
        return false;
    uint32_t depth = 0;
    for (js_object *above = shape->prototype; above; above = above->shape->prototype) {
        js_poll_along(rt, depth++);
        if (above->shape->flags & odd || above->elements->capacity)
            return false;
        js_watch(rt, above);
    }
    shape->plain_epoch = rt->index_epoch;
    return true;
}
