/* An intrusive, doubly linked list. Zeroed memory is an empty list. */
#ifndef TN_BASE_LIST_H
#define TN_BASE_LIST_H

#include "base/attributes.h"

typedef struct tn_link {
    struct tn_link *next, *previous;
} tn_link;

typedef struct tn_list {
    tn_link *first; /* written atomically, so that tn_list_seems_empty needs no lock */
    tn_link *last;
} tn_list;

/* The body may remove `link`, and no other. */
#define TN_LIST_EACH(link, list)                                                                \
    for (tn_link *link = (list)->first, *link##_next; link && (link##_next = link->next, true); \
         link = link##_next)

static inline bool tn_list_seems_empty(const tn_list *list)
{
    return !TN_PEEK(list->first);
}

static inline void tn_list_join(tn_list *list, tn_link *previous, tn_link *next)
{
    if (previous)
        previous->next = next;
    else
        TN_POKE(list->first, next);
    if (next)
        next->previous = previous;
    else
        list->last = previous;
}

static inline void tn_list_push(tn_list *list, tn_link *link)
{
    tn_list_join(list, link, list->first);
    tn_list_join(list, NULL, link);
}

static inline void tn_list_append(tn_list *list, tn_link *link)
{
    tn_list_join(list, list->last, link);
    tn_list_join(list, link, NULL);
}

static inline void tn_list_remove(tn_list *list, tn_link *link)
{
    tn_list_join(list, link->previous, link->next);
}

static inline tn_link *tn_list_pop(tn_list *list)
{
    tn_link *link = list->first;
    if (link)
        tn_list_join(list, NULL, link->next);
    return link;
}

/* Moves all of `other` to the end of `list`. */
static inline void tn_list_splice(tn_list *list, tn_list *other)
{
    if (!other->first)
        return;
    tn_list_join(list, list->last, other->first);
    list->last = other->last;
    tn_list_join(other, NULL, NULL);
}

#endif
