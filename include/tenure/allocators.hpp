/* Standard allocators and std::pmr resources, for zones and heaps. None owns its zone or heap.
 *
 * Those of a zone free nothing. One on scratch belongs to the scope in which it was made, and the
 * debug checks stop it from allocating in a deeper scope on the same zone.
 */
#ifndef TENURE_ALLOCATORS_HPP
#define TENURE_ALLOCATORS_HPP

#include <tenure/bases.hpp>

#include <memory_resource>
#include <type_traits>
#include <utility>

namespace tn
{
namespace impl
{

/* Lets a container be given a handle or a scope, which would otherwise take two conversions. */
template <class Source, class Pointer>
using if_converts = std::enable_if_t<std::is_convertible_v<Source, Pointer>, bool>;

template <class T, class Place> T *allocate_items(Place *place, size_t count)
{
    static_assert(!std::is_base_of_v<stack_object, T>, "a stack_object lives on the stack only");
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): any item type */
    return static_cast<T *>(allocate(place, array_bytes(count, sizeof(T)), alignof(T)));
}

} // namespace impl

/* Two are equal when they have the same zone. A container keeps its zone when it is assigned to,
 * and trades it in a swap. */
template <class T> class zone_allocator
{
  public:
    using value_type = T;
    using propagate_on_container_swap = std::true_type;

    /* From a tn_zone *, a tn::zone or a tn::scratch. */
    template <class Zone, impl::if_converts<Zone, tn_zone *> = true>
    zone_allocator(Zone &&source) noexcept
        : place(std::forward<Zone>(source)), guard(tn_scope_guard_make(place))
    {
    }

    template <class Other>
    zone_allocator(const zone_allocator<Other> &other) noexcept
        : place(other.place), guard(other.guard)
    {
    }

    [[nodiscard]] T *allocate(size_t count)
    {
        tn_scope_guard_check(&guard);
        return impl::allocate_items<T>(place, count);
    }

    void deallocate(T *, size_t) noexcept
    {
    }

    /* A container's copy belongs to the scope in which it is made. */
    zone_allocator select_on_container_copy_construction() const noexcept
    {
        return place;
    }

    tn_zone *get() const noexcept
    {
        return place;
    }

    template <class Other> bool operator==(const zone_allocator<Other> &other) const noexcept
    {
        return place == other.place;
    }

    template <class Other> bool operator!=(const zone_allocator<Other> &other) const noexcept
    {
        return place != other.place;
    }

  private:
    template <class> friend class zone_allocator;

    tn_zone *place;
    tn_scope_guard guard;
};

/* Two are equal when they have the same heap: though tn_free takes any block, a container must not
 * adopt one that another heap's destruction would free. Assignment and swap are as for a zone. */
template <class T> class heap_allocator
{
  public:
    using value_type = T;
    using propagate_on_container_swap = std::true_type;

    heap_allocator() noexcept : place(tn_heap_of(TN_KIND_PRIMARY))
    {
    }

    /* From a tn_heap * or a tn::heap. */
    template <class Heap, impl::if_converts<Heap, tn_heap *> = true>
    heap_allocator(Heap &&source) noexcept : place(std::forward<Heap>(source))
    {
    }

    template <class Other>
    heap_allocator(const heap_allocator<Other> &other) noexcept : place(other.get())
    {
    }

    [[nodiscard]] T *allocate(size_t count)
    {
        return impl::allocate_items<T>(place, count);
    }

    void deallocate(T *items, size_t) noexcept
    {
        tn_free(items);
    }

    tn_heap *get() const noexcept
    {
        return place;
    }

    template <class Other> bool operator==(const heap_allocator<Other> &other) const noexcept
    {
        return place == other.get();
    }

    template <class Other> bool operator!=(const heap_allocator<Other> &other) const noexcept
    {
        return place != other.get();
    }

  private:
    tn_heap *place;
};

/* Like the standard's resources, each of these equals only itself. */

class zone_resource final : public std::pmr::memory_resource
{
  public:
    explicit zone_resource(tn_zone *source) noexcept
        : place(source), guard(tn_scope_guard_make(source))
    {
    }

    tn_zone *get() const noexcept
    {
        return place;
    }

  private:
    void *do_allocate(size_t size, size_t alignment) override
    {
        tn_scope_guard_check(&guard);
        return impl::allocate(place, size, alignment);
    }

    void do_deallocate(void *, size_t, size_t) override
    {
    }

    bool do_is_equal(const memory_resource &other) const noexcept override
    {
        return this == &other;
    }

    tn_zone *place;
    tn_scope_guard guard;
};

class heap_resource final : public std::pmr::memory_resource
{
  public:
    heap_resource() noexcept : place(tn_heap_of(TN_KIND_PRIMARY))
    {
    }

    explicit heap_resource(tn_heap *source) noexcept : place(source)
    {
    }

    tn_heap *get() const noexcept
    {
        return place;
    }

  private:
    void *do_allocate(size_t size, size_t alignment) override
    {
        return impl::allocate(place, size, alignment);
    }

    void do_deallocate(void *block, size_t, size_t) override
    {
        tn_free(block);
    }

    bool do_is_equal(const memory_resource &other) const noexcept override
    {
        return this == &other;
    }

    tn_heap *place;
};

} // namespace tn

#endif
