/* An ephemeron's value lives exactly as long as its key and itself. */
#include "ephemerons.h"
#include "ways.h"

static void check_chains(fixture *heap, bool is_flat)
{
    for (chain_order order = CHAIN_FORWARD; order <= CHAIN_SCATTERED; order++) {
        chain shape = {600, order, is_flat};
        chain_build(heap, shape);
        way_age(heap);
        heap->roots[KEYS] = item_at(heap, KEYS, 100);
        way_collect(heap);
        assert_true(chain_lives_from(heap, shape, 100));
        collect(heap, 1);
        assert_true(chain_lives_from(heap, shape, 100));
        heap->roots[KEYS] = NULL;
        collect(heap, 2);
        assert_true(chain_lives_from(heap, shape, shape.length));
    }
}

static void test_chains_in_one_array(void **state)
{
    check_chains(*state, true);
}

static void test_chains_of_objects(void **state)
{
    check_chains(*state, false);
}

/* Entries of three words straddle the cards of a large array. */
static void test_values_that_lead_to_their_own_keys_in_an_old_map(void **state)
{
    enum { COUNT = 4000 };
    typedef struct triple {
        tn_value value;
        size_t hash;
        tn_value key;
    } triple;
    fixture *heap = *state;
    tn_mutator *m = heap->mutator;
    tn_element_spec element = {.size = sizeof(triple),
                               .values = TN_REF(triple, key) | TN_REF(triple, value),
                               .key = TN_REF(triple, key)};
    tn_type type = define_type(heap, (tn_type_spec){.tail = TN_TAIL_STRUCTS, .element = element});
    heap->roots[MAP] = TN_MUST(tn_new_array(m, type, COUNT));
    collect(heap, 2);
    root_numbered_nodes(heap, KEYS, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *value = new_node(heap, (long)i);
        triple *map = heap->roots[MAP];
        tn_store(m, value, &value->left, item_at(heap, KEYS, i));
        tn_store_value(m, map, &map[i].key, tagged(value->left));
        tn_store_value(m, map, &map[i].value, tagged(value));
        map[i].hash = i;
    }
    way_age(heap);
    drop_odd_items(heap, KEYS);
    way_collect(heap);
    const triple *map = heap->roots[MAP];
    for (size_t i = 0; i < COUNT; i++) {
        const struct node *value = untagged(tn_load_weak_value(m, &map[i].value));
        assert_int_equal(tn_load_weak_value(m, &map[i].key), tagged(item_at(heap, KEYS, i)));
        assert_true(i % 2 ? !value : value && value->left == item_at(heap, KEYS, i));
        assert_int_equal(map[i].hash, i);
    }
}

/* Each entry is found only through the value before it, and all wait for one key. */
static void test_ephemerons_that_are_values(void **state)
{
    enum { COUNT = 500 };
    fixture *heap = *state;
    tn_type type = define_entry(heap);
    heap->roots[KEYS] = new_node(heap, 1);
    for (size_t i = 0; i < COUNT; i++) {
        entry *next = TN_MUST(tn_new(heap->mutator, type));
        tn_store(heap->mutator, next, &next->key, i % 3 ? heap->roots[KEYS] : NULL);
        tn_store(heap->mutator, next, &next->value, heap->roots[MAP]);
        heap->roots[MAP] = next;
    }
    way_age(heap);
    way_collect(heap);
    size_t count = 0;
    for (entry *at = heap->roots[MAP]; at; at = tn_load_weak(heap->mutator, &at->value))
        count++;
    assert_int_equal(count, COUNT);
}

/* A chain makes the entries wait, several to a key, with tags to keep. */
static void test_many_entries_for_each_key_of_a_chain(void **state)
{
    enum { LENGTH = 200, COUNT = 5 * LENGTH, COPIES = 2 };
    fixture *heap = *state;
    tn_mutator *m = heap->mutator;
    chain shape = {LENGTH, CHAIN_BACKWARD, false};
    tn_type type = define_type(heap, (tn_type_spec){.size = 16, .refs = 1, .values = 2, .key = 2});
    chain_build(heap, shape);
    heap->roots[COPIES] = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        set_item(heap, COPIES, i, TN_MUST(tn_new(m, type)));
        struct node *value = new_node(heap, (long)i);
        tn_value *pair = item_at(heap, COPIES, i);
        tn_store(m, pair, &pair[0], value);
        tn_store_value(m, pair, &pair[1], tagged(item_at(heap, KEYS, i % LENGTH)) | (i & 6));
    }
    way_age(heap);
    heap->roots[KEYS] = item_at(heap, KEYS, 50);
    way_collect(heap);
    assert_true(chain_lives_from(heap, shape, 50));
    for (size_t i = 0; i < COUNT; i++) {
        const tn_value *pair = item_at(heap, COPIES, i);
        const struct node *value = tn_load_weak(m, &pair[0]);
        const struct node *key = untagged(tn_load_weak_value(m, &pair[1]) ^ (i & 6));
        if (i % LENGTH < 50)
            assert_true(!key && !value);
        else
            assert_true(key->value == (long)(i % LENGTH) && !key->left && value->value == (long)i);
    }
}

static void test_a_dead_map_keeps_no_value(void **state)
{
    fixture *heap = *state;
    chain_build(heap, (chain){1, CHAIN_FORWARD, true});
    tn_handle *value = tn_handle_create(heap->mutator, item_at(heap, MAP, 1), TN_HANDLE_WEAK);
    way_age(heap);
    assert_non_null(tn_handle_get(heap->mutator, value));
    heap->roots[MAP] = NULL;
    way_collect(heap);
    assert_null(tn_handle_get(heap->mutator, value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAY_TEST(test_chains_in_one_array),
        WAY_TEST(test_chains_of_objects),
        WAY_TEST(test_values_that_lead_to_their_own_keys_in_an_old_map),
        WAY_TEST(test_ephemerons_that_are_values),
        WAY_TEST(test_many_entries_for_each_key_of_a_chain),
        WAY_TEST(test_a_dead_map_keeps_no_value),
    };
    return run_in_every_way(tests, COUNT_OF(tests));
}
