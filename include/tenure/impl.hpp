/* How the C++ headers allocate and fail. Programs do not use it. */
#ifndef TENURE_IMPL_HPP
#define TENURE_IMPL_HPP

#include <tenure/heap.h>
#include <tenure/zone.h>

#include <cerrno>
#include <new>
#include <stdexcept>

namespace tn::impl
{

#ifdef __cpp_exceptions
template <class T> T *or_throw(T *result, const char *call)
{
    if (TN_LIKELY(result))
        return result;
    if (errno == EINVAL)
        throw std::invalid_argument(call);
    throw std::bad_alloc();
}
#define TN_IMPL_OR_FAIL(call) ::tn::impl::or_throw(call, #call)
#else
#define TN_IMPL_OR_FAIL(call) TN_MUST(call)
#endif

inline void *refuse_oversized_array() noexcept
{
    errno = ENOMEM;
    return nullptr;
}

inline size_t array_bytes(size_t count, size_t item_size)
{
    if (TN_UNLIKELY(count > PTRDIFF_MAX / item_size))
        (void)TN_IMPL_OR_FAIL(refuse_oversized_array());
    return count * item_size;
}

inline void *try_allocate(tn_heap *heap, size_t size, size_t alignment) noexcept
{
    return alignment <= 16 ? tn_heap_alloc(heap, size)
                           : tn_heap_alloc_aligned(heap, alignment, size);
}

inline void *allocate(tn_heap *heap, size_t size, size_t alignment)
{
    return TN_IMPL_OR_FAIL(try_allocate(heap, size, alignment));
}

inline void *allocate(tn_zone *zone, size_t size, size_t alignment)
{
    size += !size; /* in C++ an empty block too has an address of its own */
    return alignment <= 8 ? TN_IMPL_OR_FAIL(tn_zone_alloc(zone, size))
                          : TN_IMPL_OR_FAIL(tn_zone_alloc_aligned(zone, alignment, size));
}

} // namespace tn::impl

/* Handles and scopes convert to these pointers, and so to void *. Without these overloads,
 * `new (zone) int` would be the standard placement form, and write over the zone itself. */
void *operator new(size_t, tn_zone *) = delete;
void *operator new(size_t, tn_heap *) = delete;
void *operator new[](size_t, tn_zone *) = delete;
void *operator new[](size_t, tn_heap *) = delete;

#endif
