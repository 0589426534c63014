/* A walk over some lists that can stop and go on, while links are added at their fronts or removed.
 * It meets every link that was there when it reached that list, and still is. */
#ifndef TN_GC_PASS_H
#define TN_GC_PASS_H

#include "base/list.h"

/* All zero between walks. */
typedef struct gc_pass {
    tn_link *next;
    unsigned list_count; /* that it has reached */
} gc_pass;

static inline void gc_pass_remove(gc_pass *pass, tn_list *list, tn_link *link)
{
    if (pass->next == link)
        pass->next = link->next;
    tn_list_remove(list, link);
}

/* Returns the next link of the `count` lists, any of which may be NULL; or NULL at the end. */
static inline tn_link *gc_pass_take(gc_pass *pass, const tn_list *const *lists, unsigned count)
{
    for (; !pass->next && pass->list_count < count; pass->list_count++)
        pass->next = lists[pass->list_count] ? lists[pass->list_count]->first : NULL;
    tn_link *link = pass->next;
    *pass = link ? (gc_pass){link->next, pass->list_count} : (gc_pass){0};
    return link;
}

#endif
