/* The rule by which the pool does without huge pages, on made-up timings. */
#include "support/test.h"

#include "pool/price.h"

#define HUGE_BYTES (2 * TN_MIB)
#define USUAL_NS (2 * (uint64_t)TN_PRICE_USUAL_SMALL_NS) /* for HUGE_BYTES in small pages */

static void test_cheap_huge_pages_stay_in_favour(void **state)
{
    (void)state;
    tn_price price = {0};
    assert_true(tn_price_favours_huge(&price));
    tn_price_note_huge(&price, HUGE_BYTES, USUAL_NS, 0);
    assert_true(tn_price_favours_huge(&price));
}

static void test_the_wait_after_a_dear_one_grows_with_the_pool(void **state)
{
    (void)state;
    const size_t used[] = {0, 1024 * TN_MIB}, wait[] = {TN_PRICE_WAIT_MIN_BYTES, 1024 * TN_MIB};
    for (size_t i = 0; i < 2; i++) {
        tn_price price = {0};
        tn_price_note_huge(&price, HUGE_BYTES, 5 * USUAL_NS, used[i]);
        tn_price_note_fresh(&price, wait[i] - 1);
        assert_false(tn_price_favours_huge(&price));
        tn_price_note_fresh(&price, TN_MIB);
        assert_true(tn_price_favours_huge(&price));
    }
}

static void test_small_pages_that_cost_as_much_end_the_wait(void **state)
{
    (void)state;
    tn_price price = {0};
    tn_price_note_huge(&price, HUGE_BYTES, 5 * USUAL_NS, 0);
    tn_price_note_small(&price, HUGE_BYTES, 5 * USUAL_NS);
    assert_false(tn_price_favours_huge(&price));
    for (int i = 0; i < 100; i++)
        tn_price_note_small(&price, HUGE_BYTES, 5 * USUAL_NS);
    assert_true(tn_price_favours_huge(&price));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cheap_huge_pages_stay_in_favour),
        cmocka_unit_test(test_the_wait_after_a_dear_one_grows_with_the_pool),
        cmocka_unit_test(test_small_pages_that_cost_as_much_end_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
