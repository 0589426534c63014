/* How caches learn that a prototype has changed.
 *
 * A cache that depends on a prototype first makes it watched: a dictionary that reports each
 * change. Keys hash to JS_STAMP_COUNT stamps, and a change to a watched object's property renews
 * the stamp of its key. So one comparison tells a cache that nothing on a whole chain has hidden,
 * changed or removed its property, and a change costs only the caches of that key, and a few
 * others, one miss.
 */
#ifndef JS_RUNTIME_WATCH_H
#define JS_RUNTIME_WATCH_H

#include "runtime/object.h"

void js_start_watching(js_runtime *rt, js_object *object);

JS_INLINE void js_watch(js_runtime *rt, js_object *object)
{
    if (JS_UNLIKELY(!(object->shape->flags & JS_SHAPE_WATCHED)))
        js_start_watching(rt, object);
}

/* The present stamp of a key that is no index, or 0 if it has run out and nothing may be cached. */
uint32_t js_take_stamp(js_runtime *rt, js_key key);

/* A stamp's low bits say which it is. */
JS_INLINE bool js_stamp_holds(const js_runtime *rt, uint32_t stamp)
{
    return rt->stamps[stamp % JS_STAMP_COUNT] == stamp;
}

void js_note_watched_change(js_runtime *rt, const js_object *object, js_key key);

JS_INLINE void js_note_change(js_runtime *rt, const js_object *object, js_key key)
{
    if (JS_UNLIKELY(object->shape->flags & JS_SHAPE_WATCHED))
        js_note_watched_change(rt, object, key);
}

/* A watched object's own prototype has changed. */
void js_note_new_chain(js_runtime *rt, const js_object *object);

#endif
