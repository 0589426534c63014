/* A typed, growable list on any allocator.
 *
 *     TN_LIST(int) primes = TN_LIST_ON(tn_zone_allocator(zone));
 *     if (!TN_LIST_PUSH(&primes, 2)) ...
 *     for (size_t i = 0; i < primes.count; i++) ... primes.items[i] ...
 *
 * `items` and `count` are the program's to read; it may write the items and lower `count`. Growing
 * may move the items, by copying their bytes. The macros evaluate each argument once. Those that
 * grow a list return false, with the list untouched, when memory runs out.
 *
 * A list on scratch may grow only in the scope that it was made in, or in one apart from its zone.
 * The debug checks stop any other growth.
 */
#ifndef TENURE_LIST_H
#define TENURE_LIST_H

#include <tenure/scratch.h>

typedef struct tn_impl_list {
    size_t capacity;
    tn_allocator allocator;
    tn_scope_guard guard;
} tn_impl_list;

TN_API tn_impl_list tn_impl_list_make(tn_allocator allocator);

/* `items` is the address of the list's pointer. */
TN_API bool tn_impl_list_grow(tn_impl_list *list, void *items, size_t count, size_t extra_count,
                              size_t item_size, size_t alignment);
TN_API __attribute__((noreturn, cold)) void tn_impl_list_bad_index(size_t index, size_t count);

static inline bool tn_impl_list_reserve(tn_impl_list *list, void *items, size_t count,
                                        size_t extra_count, size_t item_size, size_t alignment)
{
    return TN_LIKELY(extra_count <= list->capacity - count) ||
           tn_impl_list_grow(list, items, count, extra_count, item_size, alignment);
}

/* Makes room at `index`, or closes it. */
static inline void tn_impl_list_shift(void *items, size_t *count, size_t index, size_t item_size,
                                      bool opens)
{
    if (TN_UNLIKELY(index >= *count + opens))
        tn_impl_list_bad_index(index, *count);
    char *gap = (char *)items + index * item_size;
    if (opens)
        __builtin_memmove(gap + item_size, gap, ((*count)++ - index) * item_size);
    else
        __builtin_memmove(gap, gap + item_size, (--*count - index) * item_size);
}

/* A list type. Give it a typedef to pass lists around. */
#define TN_LIST(type)            \
    struct {                     \
        __typeof__(type) *items; \
        size_t count;            \
        tn_impl_list impl;       \
    }

/* The initializer of an empty list. It allocates nothing. */
#define TN_LIST_ON(allocator)                 \
    {                                         \
        NULL, 0, tn_impl_list_make(allocator) \
    }

/* Runs `body` with a name for the list and another for the body's own use, both unique. */
#define TN_IMPL_LIST_DO(body, ...) TN_IMPL_LIST_DO_AS(__COUNTER__, body, __VA_ARGS__)
#define TN_IMPL_LIST_DO_AS(id, body, ...)                                                \
    __extension__ body(TN_IMPL_JOIN(tn_impl_list_, id), TN_IMPL_JOIN(tn_impl_item_, id), \
                       __VA_ARGS__)

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): names, and any item type */
#define TN_IMPL_LIST_ROOM(l, extra_count)                                              \
    tn_impl_list_reserve(&l->impl, &l->items, l->count, extra_count, sizeof *l->items, \
                         __alignof__(*l->items))

#define TN_IMPL_LIST_RESERVE(l, extra, list, extra_count) \
    ({                                                    \
        __typeof__(&*(list)) l = (list);                  \
        size_t extra = (extra_count);                     \
        TN_IMPL_LIST_ROOM(l, extra);                      \
    })

#define TN_IMPL_LIST_PUSH(l, item, list, ...)                                   \
    ({                                                                          \
        __typeof__(&*(list)) l = (list);                                        \
        __typeof__(*l->items) item = (__VA_ARGS__);                             \
        (bool)(TN_IMPL_LIST_ROOM(l, 1) && (l->items[l->count++] = item, true)); \
    })

#define TN_IMPL_LIST_INSERT(l, item, list, at, ...)                                           \
    ({                                                                                        \
        __typeof__(&*(list)) l = (list);                                                      \
        size_t TN_IMPL_JOIN(item, _at) = (size_t)(at);                                        \
        __typeof__(*l->items) item = (__VA_ARGS__);                                           \
        (bool)(TN_IMPL_LIST_ROOM(l, 1) &&                                                     \
               (tn_impl_list_shift(l->items, &l->count, TN_IMPL_JOIN(item, _at), sizeof item, \
                                   true),                                                     \
                l->items[TN_IMPL_JOIN(item, _at)] = item, true));                             \
    })

#define TN_IMPL_LIST_REMOVE(l, index, list, at)                                  \
    ({                                                                           \
        __typeof__(&*(list)) l = (list);                                         \
        size_t index = (size_t)(at);                                             \
        tn_impl_list_shift(l->items, &l->count, index, sizeof *l->items, false); \
    })

#define TN_IMPL_LIST_POP(l, unused, list) \
    ({                                    \
        __typeof__(&*(list)) l = (list);  \
        if (TN_UNLIKELY(!l->count))       \
            tn_impl_list_bad_index(0, 0); \
        l->items[--l->count];             \
    })

#define TN_IMPL_LIST_FREE(l, unused, list)                                               \
    ({                                                                                   \
        __typeof__(&*(list)) l = (list);                                                 \
        if (l->items)                                                                    \
            tn_release(l->impl.allocator, l->items, l->impl.capacity * sizeof *l->items, \
                       __alignof__(*l->items));                                          \
        l->items = NULL;                                                                 \
        (void)(l->count = l->impl.capacity = 0);                                         \
    })
/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression) */

/* Each takes the list's address. A bad index, or popping an empty list, ends the process. */
#define TN_LIST_PUSH(list, ...) TN_IMPL_LIST_DO(TN_IMPL_LIST_PUSH, list, __VA_ARGS__)
#define TN_LIST_INSERT(list, index, ...) \
    TN_IMPL_LIST_DO(TN_IMPL_LIST_INSERT, list, index, __VA_ARGS__)
#define TN_LIST_REMOVE(list, index) TN_IMPL_LIST_DO(TN_IMPL_LIST_REMOVE, list, index)

/* Removes the last item, and yields it. */
#define TN_LIST_POP(list) TN_IMPL_LIST_DO(TN_IMPL_LIST_POP, list)

/* Makes room for `extra_count` more items. */
#define TN_LIST_RESERVE(list, extra_count) TN_IMPL_LIST_DO(TN_IMPL_LIST_RESERVE, list, extra_count)

/* Frees the items, and leaves the list empty and usable. A list on a zone does not need it. */
#define TN_LIST_FREE(list) TN_IMPL_LIST_DO(TN_IMPL_LIST_FREE, list)

#endif
