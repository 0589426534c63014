/* The debug checks. This is the only file of its program that asks for them. */
#define TN_DEBUG

#include <string.h>

#include "fixture.h"
#include "support/child.h"
#include "support/test.h"
#include "support/thread.h"

/* Each misuse is given a zone named "tree". */
static void allocate_after_the_last_scope(tn_zone *zone)
{
    {
        TN_SCRATCH(scratch);
        zone_fill(zone = scratch, 1);
    }
    zone_fill(zone, 1);
}

static void allocate_before_any_scope(tn_zone *zone)
{
    zone = tn_scratch_zone();
    zone_fill(zone, 1);
}

static void close_out_of_order(tn_zone *zone)
{
    tn_scope outer = tn_scratch_open("outer", zone);
    tn_scratch_open("inner", NULL);
    tn_scratch_close(outer);
}

static void close_around_an_apart_scope(tn_zone *zone)
{
    tn_scope outer = tn_scratch_open(NULL, zone);
    tn_scratch_open("apart", outer.zone);
    tn_scratch_close(outer);
}

static void close_twice(tn_zone *zone)
{
    tn_scope scope = tn_scratch_open("once", zone);
    tn_scratch_close(scope);
    tn_scratch_open("next", NULL);
    tn_scratch_close(scope);
}

static void close_in_another_area(tn_zone *zone)
{
    tn_scope scope = tn_scratch_open("left", zone);
    tn_scratch_switch(TN_MUST(tn_scratch_create(NULL)));
    tn_scratch_close(scope);
}

static void restore_a_closed_scope(tn_zone *zone)
{
    tn_scope scope = tn_scratch_open("closed", zone);
    tn_scratch_state state = tn_scratch_save();
    tn_scratch_close(scope);
    tn_scratch_restore(&state);
}

static void restore_into_a_later_scope(tn_zone *zone)
{
    tn_scope scope = tn_scratch_open("closed", zone);
    tn_scratch_state state = tn_scratch_save();
    tn_scratch_close(scope);
    tn_scratch_open("later", NULL);
    tn_scratch_restore(&state);
}

static void grow_a_list_in_another_file(tn_zone *zone)
{
    TN_SCRATCH_APART(home, zone);
    int_list list = TN_LIST_ON(tn_zone_allocator(home));
    push_in_own_scope(&list, 1);
}

static void grow_an_array_deeper(tn_zone *zone)
{
    tn_scope_guard guard = tn_scope_guard_make(tn_scratch_open("home", zone).zone);
    tn_scratch_open("deeper", NULL);
    tn_scope_guard_check(&guard);
}

static void grow_a_list_after_its_scope(tn_zone *zone)
{
    tn_scope scope = tn_scratch_open("home", zone);
    int_list list = TN_LIST_ON(tn_zone_allocator(scope.zone));
    tn_scratch_close(scope);
    push_in_own_scope(&list, 1);
}

static void allocate_under_a_ban(tn_zone *zone)
{
    zone_fill(zone, 1);
    TN_ZONE_FORBID();
    zone_fill(zone, 1);
}

static void allocate_after_an_inner_ban(tn_zone *zone)
{
    TN_SCRATCH_APART(scratch, zone);
    tn_zone_forbid("outer");
    tn_zone_forbid("inner");
    tn_zone_permit();
    zone_fill(scratch, 1);
}

static void grow_in_place_under_a_ban(tn_zone *zone)
{
    void *block = TN_MUST(tn_zone_alloc(zone, 8));
    tn_zone_forbid("ban");
    TN_MUST(tn_zone_realloc(zone, block, 8, 16));
}

static void permit_too_often(tn_zone *zone)
{
    (void)zone;
    tn_zone_permit();
}

static void rewind_forward(tn_zone *zone)
{
    zone_fill(zone, 1);
    tn_mark first = tn_zone_mark(zone);
    zone_fill(zone, 1);
    tn_mark second = tn_zone_mark(zone);
    tn_zone_rewind(zone, first);
    tn_zone_rewind(zone, second);
}

static void rewind_after_a_reset(tn_zone *zone)
{
    zone_fill(zone, 1);
    tn_mark mark = tn_zone_mark(zone);
    tn_zone_reset(zone);
    zone_fill(zone, KIB);
    tn_zone_rewind(zone, mark);
}

static void rewind_a_buffer_after_a_reset(tn_zone *zone)
{
    char buffer[4096];
    zone = TN_MUST(
        tn_zone_create(&(tn_zone_options){.buffer = buffer, .buffer_bytes = sizeof buffer}));
    rewind_after_a_reset(zone);
}

typedef struct misuse {
    void (*commit)(tn_zone *zone);
    const char *texts[2];
} misuse;

static misuse misuses[] = {
    {allocate_after_the_last_scope, {"scratch with no scope open"}},
    {allocate_before_any_scope, {"scratch with no scope open"}},
    {close_out_of_order, {"\"outer\" was closed out of order", "\"inner\" is still open"}},
    {close_around_an_apart_scope, {"\"unnamed\" was closed out of order", "\"apart\""}},
    {close_twice, {"closed twice"}},
    {close_in_another_area, {"\"left\" was closed by a thread that is not using its area"}},
    {restore_a_closed_scope, {"open at tn_scratch_save has closed"}},
    {restore_into_a_later_scope, {"open at tn_scratch_save has closed"}},
    {grow_a_list_in_another_file, {"scope \"home at " __FILE__, "deeper scope \"elsewhere at "}},
    {grow_an_array_deeper, {"scope \"home\" grew in the deeper scope \"deeper\""}},
    {grow_a_list_after_its_scope, {"\"home\" grew after that scope closed"}},
    {allocate_under_a_ban, {"zone \"tree\" where that is forbidden", __FILE__}},
    {allocate_after_an_inner_ban, {"zone \"scratch\" where that is forbidden, by \"outer\""}},
    {grow_in_place_under_a_ban, {"forbidden, by \"ban\""}},
    {permit_too_often, {"no tn_zone_forbid to end"}},
    {rewind_forward, {"zone \"tree\" was rewound"}},
    {rewind_after_a_reset, {"zone \"tree\" was rewound"}},
    {rewind_a_buffer_after_a_reset, {"zone \"unnamed\" was rewound"}},
};

static void commit(void *fault)
{
    ((misuse *)fault)->commit(TN_MUST(tn_zone_create(&(tn_zone_options){.name = "tree"})));
}

static void each_misuse_gets_its_message(void **state)
{
    (void)state;
    for (misuse *fault = misuses; fault < misuses + COUNT_OF(misuses); fault++) {
        child_result result = child_run(commit, fault);
        for (size_t i = 0; i < 2 && fault->texts[i]; i++)
            assert_true(child_aborted_with(&result, fault->texts[i]));
    }
}

static char *filled(tn_zone *zone, size_t size)
{
    return memset(TN_MUST(tn_zone_alloc(zone, size)), 1, size);
}

static void assert_all(const char *block, size_t size, int byte)
{
    for (size_t i = 0; i < size; i++)
        REQUIRE(block[i] == (char)byte);
}

static void released_memory_is_filled(void **state)
{
    char *kept = filled(*state, 100);
    assert_ptr_equal(tn_zone_realloc(*state, kept, 100, 50), kept);
    assert_all(kept + 50, 50, 0xcd);
    tn_mark mark = tn_zone_mark(*state);
    char *near = filled(*state, 100), *far = filled(*state, 8100);
    tn_zone_rewind(*state, mark);
    assert_all(kept, 50, 1);
    assert_all(near, 100, 0xcd);
    assert_all(far, 8100, 0xcd);
    tn_zone_reset(*state);
    assert_all(kept, 50, 0xcd);

    tn_scope scope = tn_scratch_open("filled", NULL);
    char *brief = filled(scope.zone, 100);
    tn_scratch_close(scope);
    assert_all(brief, 100, 0xcd);
}

static void legal_growth_raises_no_alarm(void **state)
{
    TN_SCRATCH(home);
    int_list list = TN_LIST_ON(tn_zone_allocator(home));
    int_list lasting = TN_LIST_ON(tn_zone_allocator(*state));
    push_in_own_scope(&lasting, 1000);
    assert_true(TN_LIST_RESERVE(&list, 10));
    push_in_own_scope(&list, 10);
    {
        TN_SCRATCH_APART(apart, home);
        push_in_own_scope(&list, 1000);
    }
    assert_true(TN_LIST_RESERVE(&list, 10000));
    assert_int_equal(list.items[1009], 999);
    tn_scope_guard_check(&(tn_scope_guard){0});
}

static void *fill(void *zone)
{
    zone_fill(zone, 1);
    return zone;
}

static void a_ban_holds_only_for_its_block_its_thread_and_zones(void **state)
{
    {
        TN_ZONE_FORBID();
        TN_ZONE_FORBID();
        TN_SCRATCH(unused);
        tn_free(TN_MUST(tn_malloc(8)));
        thread_run(fill, *state);
        tn_zone_reset(*state);
    }
    fill(*state);
    tn_scratch_state saved = tn_scratch_save();
    tn_zone_forbid("jumped out of");
    tn_scratch_restore(&saved);
    assert_non_null(tn_zone_alloc(*state, 8));
}

static void fill_and_note(void *zone)
{
    trail_add(zone, 'a');
}

static void *exit_under_a_ban(void *zone)
{
    REQUIRE(tn_zone_add_cleanup(tn_scratch_open("open", NULL).zone, fill_and_note, zone));
    tn_zone_forbid("left by exit");
    pthread_exit(NULL);
}

static void a_threads_exit_ends_its_bans(void **state)
{
    thread_run(exit_under_a_ban, *state);
    tn_zone_reset(*state);
    assert_true(trail_is("a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_misuse_gets_its_message),
        ZONE_TEST(released_memory_is_filled),
        ZONE_TEST(legal_growth_raises_no_alarm),
        ZONE_TEST(a_ban_holds_only_for_its_block_its_thread_and_zones),
        ZONE_TEST(a_threads_exit_ends_its_bans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
