#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cpp/fixture.hpp"

namespace
{

template <class T> using zone_vector = std::vector<T, tn::zone_allocator<T>>;
template <class T> using heap_vector = std::vector<T, tn::heap_allocator<T>>;

struct alignas(512) wide {
    char byte;
};

/* Names an allocator of a type that is not complete yet. */
struct tree {
    zone_vector<tree> children;
};

template <template <class> class Allocator, class Owner> void check_containers(const char *place)
{
    Owner owner("own");
    std::vector<int, Allocator<int>> numbers(owner);
    std::map<int, int, std::less<>, Allocator<std::pair<const int, int>>> squares(owner);
    for (int i = 0; i < 3000; i++) {
        numbers.push_back(i);
        squares[i] = i * i;
    }
    for (int number : numbers)
        assert_int_equal(squares.at(number), number * number);
    auto shared = std::allocate_shared<wide>(numbers.get_allocator());
    std::vector<wide, Allocator<wide>> wides(3, owner);
    assert_true(block_is_aligned(shared.get(), 512) && block_is_aligned(wides.data(), 512));
    assert_true(is_described(numbers.data(), place) && is_described(&squares[7], place));
    assert_true(is_described(shared.get(), place) && is_described(wides.data(), place));
}

void containers_live_in_their_place(void **)
{
    check_containers<tn::zone_allocator, tn::zone>("zone \"own\"");
    check_containers<tn::heap_allocator, tn::heap>("heap \"own\"");

    tn::zone zone("own");
    tree root{zone_vector<tree>(zone)};
    root.children.push_back(root);
    assert_true(is_described(root.children.data(), "zone \"own\""));
}

template <template <class> class Allocator, class Owner> void check_identity()
{
    Owner first("first"), second("second");
    Allocator<int> ints(first);
    Allocator<wide> rebound(ints), other(second);
    assert_true(ints == rebound && !(ints != rebound) && ints != other && !(ints == other));

    std::vector<int, Allocator<int>> kept(first), moved(9, 1, second), traded(5, 2, second);
    kept = std::move(moved);
    assert_true(kept.size() == 9 && is_described(kept.data(), "\"first\""));
    kept.swap(traded);
    kept.resize(500);
    assert_true(kept[4] == 2 && is_described(kept.data(), "\"second\""));
}

void assignment_keeps_the_place_and_swap_trades_it(void **)
{
    check_identity<tn::zone_allocator, tn::zone>();
    check_identity<tn::heap_allocator, tn::heap>();
}

void heaps_get_their_blocks_back(void **)
{
    tn::heap heap;
    {
        tn::heap_resource resource(heap);
        std::pmr::vector<std::pmr::string> texts(&resource);
        heap_vector<int> numbers(100, heap);
        texts.emplace_back(100, 'x');
        assert_int_equal(live_blocks(heap), 3);
    }
    assert_int_equal(live_blocks(heap), 0);
    assert_ptr_equal(tn::heap_allocator<int>().get(), tn_heap_of(TN_KIND_PRIMARY));
    assert_ptr_equal(tn::heap_resource().get(), tn_heap_of(TN_KIND_PRIMARY));
}

template <class Resource, class Owner> void check_resource()
{
    Owner owner("own"), elsewhere;
    Resource resource(owner), other(elsewhere);
    assert_true(resource == resource && resource != other);
    for (size_t alignment = 1; alignment <= 64 * KIB; alignment *= 2)
        for (size_t size : {size_t{0}, size_t{3}, 70 * KIB}) {
            void *first = resource.allocate(size, alignment);
            void *second = resource.allocate(size, alignment);
            assert_true(block_is_aligned(first, alignment) && block_is_aligned(second, alignment));
            assert_true(opaque_pointer(first) != second && is_described(first, "\"own\""));
            std::memset(first, 1, size);
            resource.deallocate(first, size, alignment);
            resource.deallocate(second, size, alignment);
        }
    assert_true(
        throws<std::bad_alloc>([&] { opaque_pointer(resource.allocate(opaque_size(SIZE_MAX))); }));
}

void resources_honour_size_and_alignment(void **)
{
    check_resource<tn::zone_resource, tn::zone>();
    check_resource<tn::heap_resource, tn::heap>();
}

template <template <class> class Allocator, class Owner> void check_failure()
{
    tn::budget budget("tight", MIB);
    Owner owner("own", budget);
    std::vector<long, Allocator<long>> numbers(10, 7, owner);
    assert_true(throws<std::bad_alloc>([&] { numbers.resize(MIB); }));
    size_t wraps_to_one = SIZE_MAX / sizeof(long) + 2;
    assert_true(throws<std::bad_alloc>(
        [&] { opaque_pointer(numbers.get_allocator().allocate(wraps_to_one)); }));
    numbers.push_back(8);
    assert_true(numbers.size() == 11 && numbers[9] == 7);
}

void failure_throws_and_loses_nothing(void **)
{
    check_failure<tn::zone_allocator, tn::zone>();
    check_failure<tn::heap_allocator, tn::heap>();
}

void a_vector_on_scratch_may_grow_in_a_scope_apart(void **)
{
    tn::scratch outer;
    zone_vector<int> result(outer);
    {
        tn::scratch inner(tn::apart, outer);
        zone_vector<int> work(1000, 1, inner);
        result.assign(work.begin(), work.end());
    }
    {
        tn::scratch inner;
        zone_vector<int> copy = result;
        copy.resize(5000, 2);
    }
    assert_true(result == zone_vector<int>(1000, 1, outer));
}

#ifdef TN_DEBUG
template <class Vector> void grow_deeper(Vector &numbers)
{
    tn::scratch inner;
    numbers.push_back(1);
}

void growth_in_a_deeper_scope_is_caught(void **)
{
    const char *message = "scope \"outer\" grew in the deeper scope \"grow_deeper";
    tn::scratch outer("outer");
    tn::zone_resource resource(outer);
    zone_vector<int> plain(outer), rebound(tn::zone_allocator<char>{outer});
    std::pmr::vector<int> polymorphic(&resource);
    assert_aborts(message, [&] { grow_deeper(plain); });
    assert_aborts(message, [&] { grow_deeper(rebound); });
    assert_aborts(message, [&] { grow_deeper(polymorphic); });
}
#endif

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(containers_live_in_their_place),
        cmocka_unit_test(assignment_keeps_the_place_and_swap_trades_it),
        cmocka_unit_test(heaps_get_their_blocks_back),
        cmocka_unit_test(resources_honour_size_and_alignment),
        cmocka_unit_test(failure_throws_and_loses_nothing),
        cmocka_unit_test(a_vector_on_scratch_may_grow_in_a_scope_apart),
#ifdef TN_DEBUG
        cmocka_unit_test(growth_in_a_deeper_scope_is_caught),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
