/* How ephemerons wait for their keys in a marking that has no memory for a table.
 *
 * Nothing reads an object that has not been reached, and a key's slot says nothing that the key
 * does not. So the key's first word leads to a slot that waits for it, that slot to the next, and
 * the last holds what the word did. A link has the tag bits of the slot that it leads to, with one
 * that is known flipped for the last. Nothing else may read those slots until they are unlinked.
 */
#ifndef TN_GC_KEY_LINKS_H
#define TN_GC_KEY_LINKS_H

#include "gc/layout.h"

/* In a key's header. It is GC_IN_VIEW's bit too, which gc_resolve_all first clears everywhere. */
#define GC_LINKED GC_KEPT

/* `slot` holds `key`, which is not marked. Does nothing if its tag has no bit to spare. */
void gc_key_link(gc_tags tags, gc_object *key, gc_slot slot);

/* Puts back the key's word and its slots. Calls `visit`, unless NULL, on each ephemeron. */
void gc_key_unlink(tn_gc *gc, gc_object *key, gc_ephemeron_visitor *visit, void *context);

#endif
