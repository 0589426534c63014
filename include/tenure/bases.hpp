/* Base classes that say where a class may live, and refuse any other `new` and `delete`.
 *
 * They are empty, and share no root: two empty subobjects of one type cannot have one address, so
 * a root would pad any object whose first member has a base too.
 */
#ifndef TENURE_BASES_HPP
#define TENURE_BASES_HPP

#include <tenure/impl.hpp>
#include <tenure/inspect.h>
#include <tenure/scratch.h>

#include <cstdio>
#include <cstdlib>

namespace tn
{
namespace impl
{

/* `new` gives no alignment up to the default one, which is more than a zone's. But a type's
 * alignment divides its size, and that of an array with its count in front. */
constexpr size_t implied_alignment(size_t size) noexcept
{
    size |= __STDCPP_DEFAULT_NEW_ALIGNMENT__;
    return size & (0 - size);
}

/* The place of a class that leaves no choice. */
template <tn_kind Kind> struct in_kind {
    explicit in_kind() = default;
};

template <tn_kind Kind> void *allocate(in_kind<Kind>, size_t size, size_t alignment)
{
    return allocate(tn_heap_of(Kind), size, alignment);
}

inline void leave_to_zone(void *) noexcept
{
}

[[noreturn, gnu::cold]] inline void refuse_delete(const void *object) noexcept
{
    char place[320];
    std::fprintf(stderr, "tenure: delete of an object whose class forbids it: %s\n",
                 tn_describe_to(object, place, sizeof place));
    std::abort();
}

} // namespace impl

/* One form of `new (place)`, plain and over-aligned, each with the `delete` that runs only if the
 * constructor throws. `allocation` is an expression of `place`, `size` and `alignment`.
 *
 * Where a bare `new` is allowed, it is such a form with a default argument. A throwing constructor
 * in scratch is thereby told from a `delete`, which must stop the program. */
#define TN_IMPL_FORM(brackets, Place, fallback, specifier, allocation, undo)               \
    static void *operator new brackets(size_t size, [[maybe_unused]] Place place fallback) \
        specifier                                                                          \
    {                                                                                      \
        size_t alignment = impl::implied_alignment(size);                                  \
        return allocation;                                                                 \
    }                                                                                      \
    static void *operator new brackets(size_t size, std::align_val_t wanted,               \
                                       [[maybe_unused]] Place place fallback) specifier    \
    {                                                                                      \
        size_t alignment = static_cast<size_t>(wanted);                                    \
        return allocation;                                                                 \
    }                                                                                      \
    static void operator delete brackets(void *block, Place) noexcept                      \
    {                                                                                      \
        undo(block);                                                                       \
    }                                                                                      \
    static void operator delete brackets(void *block, std::align_val_t, Place) noexcept    \
    {                                                                                      \
        undo(block);                                                                       \
    }

#define TN_IMPL_FORMS(...) TN_IMPL_FORM(, __VA_ARGS__) TN_IMPL_FORM([], __VA_ARGS__)

#define TN_IMPL_NEW(Place, fallback, undo) \
    TN_IMPL_FORMS(Place, fallback, , impl::allocate(place, size, alignment), undo)

#define TN_IMPL_NEW_NOTHROW(kind)                     \
    TN_IMPL_FORMS(const std::nothrow_t &, , noexcept, \
                  impl::try_allocate(tn_heap_of(kind), size, alignment), tn_free)

#define TN_IMPL_DELETE                                  \
    static void operator delete(void *block) noexcept   \
    {                                                   \
        tn_free(block);                                 \
    }                                                   \
    static void operator delete[](void *block) noexcept \
    {                                                   \
        tn_free(block);                                 \
    }

/* Protected and not deleted, since a virtual destructor needs one. `delete this`, and `delete`
 * through an unrelated base, get as far as calling it. */
#define TN_IMPL_NO_DELETE                              \
    static void operator delete[](void *) = delete;    \
                                                       \
  protected:                                           \
    static void operator delete(void *object) noexcept \
    {                                                  \
        impl::refuse_delete(object);                   \
    }

/* `new T` and `new (std::nothrow) T` in the primary heap, `new (heap) T` in another. */
struct heap_object {
    TN_IMPL_NEW(tn_heap *, = tn_heap_of(TN_KIND_PRIMARY), tn_free)
    TN_IMPL_NEW_NOTHROW(TN_KIND_PRIMARY)
    TN_IMPL_DELETE
};

/* `new T` and `new (std::nothrow) T` in the heap of `Kind`, and in no other. */
template <tn_kind Kind> struct heap_object_of {
    TN_IMPL_NEW(impl::in_kind<Kind>, = impl::in_kind<Kind>(), tn_free)
    TN_IMPL_NEW_NOTHROW(Kind)
    TN_IMPL_DELETE
};

/* `new (zone) T`. The zone frees it, and runs no destructor. */
struct zone_object {
    TN_IMPL_NEW(tn_zone *, , impl::leave_to_zone)
    TN_IMPL_NO_DELETE
};

/* `new T` in the innermost scratch scope, `new (zone) T` or `new (heap) T`. `delete` frees the
 * last, and on the others ends the process. */
struct scratch_object {
    TN_IMPL_NEW(tn_zone *, = tn_scratch_zone(), impl::leave_to_zone)
    TN_IMPL_NEW(tn_heap *, , tn_free)
    TN_IMPL_DELETE
};

/* A variable, a member or a container's item, with no block of its own. `Self` is the class
 * itself, which keeps values that nest from being padded. */
template <class Self> struct value_object {
    static void *operator new(size_t) = delete;
    static void *operator new[](size_t) = delete;
    TN_IMPL_NO_DELETE
};

/* A local variable. It cannot be copied or moved, and Tenure's allocators refuse it. */
struct stack_object {
    stack_object() = default;
    stack_object(const stack_object &) = delete;
    stack_object &operator=(const stack_object &) = delete;

    static void *operator new(size_t) = delete;
    static void *operator new[](size_t) = delete;
    TN_IMPL_NO_DELETE
};

/* A class that has no instances. */
struct static_only {
    explicit static_only() = delete; /* explicit, or in C++17 braces would make one */
    static_only(const static_only &) = delete;
    ~static_only() = delete;
};

#undef TN_IMPL_FORM
#undef TN_IMPL_FORMS
#undef TN_IMPL_NEW
#undef TN_IMPL_NEW_NOTHROW
#undef TN_IMPL_DELETE
#undef TN_IMPL_NO_DELETE

} // namespace tn

#endif
