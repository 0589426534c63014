/* Handles, guards, and the C macros as C++ sees them. */
#include "cpp/fixture.hpp"

namespace
{

struct escape {
};

void count_cleanup(tn_zone *zone, int *count)
{
    assert_true(tn_zone_add_cleanup(
        zone, [](void *counter) { ++*static_cast<int *>(counter); }, count));
}

void a_handle_destroys_once(void **)
{
    int first_ended = 0, second_ended = 0;
    tn_zone *released = nullptr;
    {
        tn::zone first, second;
        count_cleanup(first, &first_ended);
        count_cleanup(second, &second_ended);
        tn::zone moved(std::move(first)), &same = moved;
        moved = std::move(same);
        assert_int_equal(first_ended, 0);
        moved = std::move(second);
        assert_int_equal(first_ended, 1);
        released = moved.release();
        assert_null(moved.get());
    }
    assert_true(first_ended == 1 && second_ended == 0);
    tn_zone_destroy(released);
    assert_int_equal(second_ended, 1);
}

void handles_are_charged_until_they_end(void **)
{
    tn::budget parent("parent", MIB), child("child", 0, parent);
    {
        tn::zone zone("zone", child);
        tn::heap heap("heap", child);
        assert_non_null(tn_zone_alloc(zone, 100 * KIB));
        assert_non_null(tn_heap_alloc(heap, 100 * KIB));
        assert_refused(tn_heap_alloc(heap, MIB), ENOMEM);
        tn_usage usage = tn_usage_read(parent);
        assert_true(usage.zone.bytes >= 100 * KIB && usage.heap.bytes >= 100 * KIB);
    }
    assert_int_equal(tn_usage_read(parent).total.bytes, 0);
}

void a_bad_option_is_not_bad_alloc(void **)
{
    tn_zone_options options{};
    options.buffer_bytes = KIB;
    assert_true(throws<std::invalid_argument>([&] { tn::zone zone(options); }));
}

void a_mark_rewinds_on_request_and_at_its_end(void **)
{
    tn::zone zone;
    int before = 0, after = 0;
    count_cleanup(zone, &before);
    assert_true(throws<escape>([&] {
        tn::mark mark(zone);
        count_cleanup(zone, &after);
        mark.rewind();
        assert_int_equal(after, 1);
        count_cleanup(zone, &after);
        throw escape();
    }));
    assert_true(before == 0 && after == 2);
}

void an_exception_ends_scopes_and_bans(void **)
{
    tn::scratch outer;
    int ended = 0;
    assert_true(throws<escape>([&] {
        tn::scratch same;
        tn::scratch other(tn::apart, outer);
        TN_SCRATCH(by_macro);
        TN_SCRATCH_APART(back, other);
        assert_true(same.get() == outer.get() && other.get() != outer.get());
        assert_true(by_macro == other.get() && back == outer.get());
        for (tn_zone *zone : {back, by_macro})
            count_cleanup(zone, &ended);
        tn::zone_ban ban;
        TN_ZONE_FORBID();
        throw escape();
    }));
    assert_int_equal(ended, 2);
    assert_ptr_equal(tn_scratch_zone(), outer.get());
    assert_non_null(tn_zone_alloc(outer, 8));
    assert_aborts("no tn_zone_forbid to end", tn_zone_permit);
}

struct pair {
    int key, value;
};

template <class Item> void check_list(tn_allocator allocator)
{
    TN_LIST(Item) list = TN_LIST_ON(allocator);
    assert_true(TN_LIST_RESERVE(&list, 2));
    for (int i = 0; i < 100; i++)
        assert_true(TN_LIST_PUSH(&list, Item{i, -i}));
    assert_true(TN_LIST_INSERT(&list, 1, Item{500, 0}));
    TN_LIST_REMOVE(&list, 0);
    Item last = TN_LIST_POP(&list);
    assert_true(last.value == -99 && list.count == 99);
    assert_true(list.items[0].key == 500 && list.items[98].key == 98);
    TN_LIST_FREE(&list);
}

void the_list_macros_work(void **)
{
    tn::heap heap;
    TN_SCRATCH(scratch);
    check_list<pair>(tn_zone_allocator(scratch));
    check_list<pair>(tn_heap_allocator(heap));
    assert_int_equal(live_blocks(heap), 0);
}

#ifdef TN_DEBUG
void allocate_under_ban(tn_zone *zone)
{
    tn::zone_ban ban;
    tn_zone_alloc(zone, 8);
}

void the_debug_checks_name_the_place(void **)
{
    tn::zone zone;
    assert_aborts("forbidden, by \"allocate_under_ban\"", [&] { allocate_under_ban(zone); });
    assert_aborts("scopes_test.cpp:", [&] {
        TN_ZONE_FORBID();
        tn_zone_alloc(zone, 8);
    });
    assert_aborts("no scope open", [] { opaque_pointer(new tn::scratch_object); });
}
#endif

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_destroys_once),
        cmocka_unit_test(handles_are_charged_until_they_end),
        cmocka_unit_test(a_bad_option_is_not_bad_alloc),
        cmocka_unit_test(a_mark_rewinds_on_request_and_at_its_end),
        cmocka_unit_test(an_exception_ends_scopes_and_bans),
        cmocka_unit_test(the_list_macros_work),
#ifdef TN_DEBUG
        cmocka_unit_test(the_debug_checks_name_the_place),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
