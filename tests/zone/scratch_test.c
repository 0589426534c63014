/* Scratch scopes in one thread. */
#include <string.h>

#include "fixture.h"
#include "support/child.h"
#include "support/test.h"

static jmp_buf escape;

static int leave_by_return(void)
{
    TN_SCRATCH(scratch);
    trail_add(scratch, 'r');
    return trail_is(""); /* the scope is still open here */
}

static void the_macro_closes_on_every_way_out(void **state)
{
    (void)state;
    for (int way = 0;; way++) {
        assert_true(trail_is((const char *[]){"", "0", "1"}[way]));
        TN_SCRATCH(scratch);
        trail_add(scratch, (char)('0' + way));
        if (way == 1)
            continue;
        if (way == 2)
            break;
    }
    assert_true(trail_is("2"));
    assert_true(leave_by_return());
    assert_true(trail_is("r"));
    {
        TN_SCRATCH(outer);
        trail_add(outer, 'o');
        TN_SCRATCH_APART(inner, outer);
        trail_add(inner, 'i');
        goto out;
    }
out:
    assert_true(trail_is("io"));
}

static void plain_calls_free_only_their_own_scope(void **state)
{
    (void)state;
    tn_scope outer = tn_scratch_open("outer", NULL);
    char *kept = TN_MUST(tn_zone_strdup(outer.zone, "kept"));
    for (size_t bytes = 64; bytes <= 4 * MIB; bytes *= 4) {
        tn_scope inner = tn_scratch_open(NULL, NULL);
        assert_ptr_equal(tn_scratch_zone(), inner.zone);
        assert_ptr_equal(tn_zone_alloc(inner.zone, 8), kept + 8);
        zone_fill(inner.zone, bytes);
        tn_scratch_close(inner);
    }
    assert_string_equal(kept, "kept");
    tn_scratch_close(outer);
    assert_in_range(tn_zone_held_bytes(outer.zone), 0, 8 * KIB + 64 * KIB);
}

static char *count_up(tn_zone *out, int to)
{
    TN_SCRATCH_APART(scratch, out);
    REQUIRE(scratch != out);
    const char *before = to ? count_up(scratch, to - 1) : "";
    REQUIRE(tn_scratch_zone() == scratch);
    zone_fill(scratch, 10 * KIB);
    char *text = TN_MUST(tn_zone_printf(out, "%s%d", before, to));
    zone_fill(scratch, 10 * KIB);
    return text;
}

static void results_pass_up_through_many_apart_scopes(void **state)
{
    TN_SCRATCH(scratch);
    char *brief = count_up(scratch, 9), *lasting = count_up(*state, 4);
    zone_fill(scratch, 200 * KIB);
    assert_string_equal(brief, "0123456789");
    assert_string_equal(lasting, "01234");
}

static void use_scratch(void *unused)
{
    (void)unused;
    TN_SCRATCH(scratch);
    assert_string_equal(count_up(scratch, 2), "012");
    trail_add(scratch, 'c');
}

static void a_cleanup_may_use_scratch(void **state)
{
    (void)state;
    {
        TN_SCRATCH(scratch);
        trail_add(scratch, 'a');
        assert_true(tn_zone_add_cleanup(scratch, use_scratch, NULL));
    }
    assert_true(trail_is("ca"));
}

static void descend_and_jump(tn_zone *out, char letter)
{
    TN_SCRATCH_APART(scratch, out);
    trail_add(scratch, letter);
    zone_fill(scratch, 40 * KIB);
    if (letter == 'e')
        longjmp(escape, 1);
    if (letter < 'e')
        descend_and_jump(scratch, (char)(letter + 1));
}

static void jump_out_of(tn_zone *out)
{
    if (!setjmp(escape))
        descend_and_jump(out, 'a');
}

static void a_restore_closes_what_a_jump_skipped(void **state)
{
    (void)state;
    TN_SCRATCH(scratch);
    char *kept = TN_MUST(tn_zone_strdup(scratch, "kept"));
    tn_scratch_state saved = tn_scratch_save();
    for (int round = 0; round < 3; round++) {
        jump_out_of(scratch);
        assert_true(trail_is(""));
        tn_scratch_restore(&saved);
        assert_true(trail_is("edcba"));
        assert_ptr_equal(tn_scratch_zone(), scratch);
        assert_ptr_equal(tn_zone_alloc(scratch, 8), kept + 8);
    }
    assert_string_equal(kept, "kept");
}

static void a_restore_returns_to_the_saved_area(void **state)
{
    (void)state;
    tn_scratch_state saved = tn_scratch_save();
    tn_scratch *area = TN_MUST(tn_scratch_create(NULL));
    assert_null(tn_scratch_switch(area));
    jump_out_of(NULL);
    tn_scratch_restore(&saved);
    assert_null(tn_scratch_switch(NULL));
    assert_true(trail_is(""));
    tn_scratch_destroy(area);
    assert_true(trail_is("edcba"));
    tn_scratch_destroy(NULL);
}

static void reset_scratch(void *unused)
{
    (void)unused;
    use_scratch(NULL);
    tn_zone_reset(tn_scratch_zone());
}

static void destroy_scratch(void *unused)
{
    (void)unused;
    tn_zone_destroy(tn_scratch_zone());
}

static void destroy_the_area_in_use(void *unused)
{
    (void)unused;
    tn_scratch *area = TN_MUST(tn_scratch_create(NULL));
    tn_scratch_switch(area);
    tn_scratch_destroy(area);
}

static void only_scopes_release_scratch(void **state)
{
    (void)state;
    assert_child_aborts(reset_scratch, NULL, "tn_zone_reset: the zone is a scratch area's");
    assert_child_aborts(destroy_scratch, NULL, "tn_zone_destroy: the zone is a scratch area's");
    assert_child_aborts(destroy_the_area_in_use, NULL, "still switched to the area");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_macro_closes_on_every_way_out),
        cmocka_unit_test(plain_calls_free_only_their_own_scope),
        ZONE_TEST(results_pass_up_through_many_apart_scopes),
        cmocka_unit_test(a_cleanup_may_use_scratch),
        cmocka_unit_test(a_restore_closes_what_a_jump_skipped),
        cmocka_unit_test(a_restore_returns_to_the_saved_area),
        cmocka_unit_test(only_scopes_release_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
