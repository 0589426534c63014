/* Buffers' bytes in the primitive cage, and objects in the value cage. */
#include "api_fixture.h"
#include "runtime/typed_array.h"

#include <string.h>
#include <sys/mman.h>

enum { BUFFER_BYTES = 512 };

static bool is_in(tn_kind kind, const void *pointer)
{
    return tn_cage_is_on(tn_cage_of(kind)) && tn_caged(tn_cage_of(kind), pointer) == pointer;
}

static void bytes_are_in_the_primitive_cage(tn_js *js)
{
    const char *const scripts[] = {"new ArrayBuffer(0)", "new Float64Array(1 << 20)",
                                   "Int8Array.of(1, 2).slice(1)", "new ArrayBuffer(9).slice(1)"};
    size_t size;
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_true(is_in(TN_KIND_PRIMITIVE, tn_js_bytes(js, run(js, scripts[i]), &size)));
    assert_false(is_in(TN_KIND_VALUE, js_as_cell(tn_js_new_object(js))));
}

static void objects_are_in_the_value_cage_on_request(tn_js *js)
{
    tn_js_value all =
        run(js, "[{}, 'ab'.repeat(1 << 17), 1n << 99n, () => 1, Symbol(), globalThis]");
    tn_js_collect(js);
    for (int i = 0; i < 6; i++)
        assert_true(is_in(TN_KIND_VALUE, js_as_cell(tn_js_get_at(js, all, tn_js_number(i)))));
}

/* Each has a view `a` of the buffer, its element type `T`, and `n` to make an element. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const accesses[] = {
    "{ let sum = n(0); for (let i = 0; i < 3000; i++) sum += a[i % a.length]; return sum }",
    "{ for (let i = 0; i < 3000; i++) a[i % a.length] = n(i) }",
    "[a['1'], a[2]++, Reflect.get(a, 3), Reflect.set(a, 4, n(1)), Object.create(a)[5]]",
    "[Object.getOwnPropertyDescriptor(a, 1).value, Object.defineProperty(a, 2, {value: n(3)})]",
    "[Object.values(a), Object.entries({...a}), JSON.stringify(a, (_, x) => x.length ? x : "
    "`${x}`)]",
    "[[...a], [...a.entries()], Array.from(a), Array.of.apply(null, a), [].slice.call(a)]",
    "[a.at(-1), a.indexOf(a[9]), a.lastIndexOf(a[9]), a.includes(n(99)), a.toLocaleString()]",
    "[a.find(x => x > 5), a.findLast(x => x), a.some(x => !x), a.reduce((x, y) => x + y)]",
    "[a.map(x => x), a.filter(x => x > 9), a.slice(3), a.subarray(3)[0], a.with(1, n(1))]",
    "[a.toReversed(), a.toSorted(), a.toSorted((x, y) => x < y ? 1 : -1)]",
    "[new T(a), T.from(a), new (T.name[0] == 'B' ? BigInt64Array : Float64Array)(a)]",
    "{ const copy = new T(a.length); copy.set(a); return copy }",
    "{ const copy = new (T.name[0] == 'B' ? BigInt64Array : Int32Array)(a.length); copy.set(a); "
    "return copy }",
    "[a.set([n(1), n(2)], 3), a.set(T.of(n(4), n(5)), 7), a.set(a.subarray(9), 1)]",
    "a.set(new (T.name[0] == 'B' ? BigUint64Array : Int16Array)(a.buffer, 8, 20), 1)",
    "[a.fill(n(7), 2, 30), a.fill(n(0), 40)]",
    "a.copyWithin(1, 5)",
    "a.reverse()",
    "a.sort()",
    "a.sort((x, y) => x < y ? 1 : -1)",
    "new T(a.buffer.slice(8))",
    "{ const view = new DataView(a.buffer, 3), name = T.name.replace(/(Clamped)?Array/, '');"
    "  view['set' + name](1, n(77)); view['set' + name](9, n(78), true);"
    "  return [view['get' + name](20), view['get' + name](30, true)] }",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const char *const kinds[] = {"Int8",    "Uint8",    "Uint8Clamped", "Int16",
                                    "Uint16",  "Int32",    "Uint32",       "Float32",
                                    "Float64", "BigInt64", "BigUint64"};

static tn_js_value new_buffer(tn_js *js)
{
    uint8_t bytes[BUFFER_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * 37 % 61);
    return tn_js_get(js, tn_js_new_bytes(js, bytes, sizeof bytes), "buffer");
}

/* The new pointer differs only in what the mask drops, and any use of it as it is would fault. */
static tn_js_value corrupt(tn_js_value value)
{
    js_array_buffer *buffer = js_as_cell(value);
    buffer->data = (void *)((uintptr_t)buffer->data ^ (uintptr_t)0x5a5a << 48);
    return value;
}

static const char *outcome_of_access(tn_js *js, tn_js_value access, tn_js_value buffer)
{
    tn_js_value result = tn_js_call(js, access, TN_JS_UNDEFINED, 1, &buffer);
    if (!result)
        fail_msg("%s", tn_js_exception_text(js, tn_js_catch(js)));
    return tn_js_to_text(js, result, NULL);
}

static void every_access_masks_a_corrupted_pointer(tn_js *js)
{
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(accesses); i++) {
        char script[1024];
        snprintf(script, sizeof script,
                 "buffer => { const T = %sArray, n = T.name[0] == 'B' ? BigInt : Number;"
                 "  return [(a => %s)(new T(buffer, 8)), new Uint8Array(buffer)].join() }",
                 kinds[i % COUNT_OF(kinds)], accesses[i / COUNT_OF(kinds)]);
        tn_js_value access = run(js, script);
        assert_string_equal(outcome_of_access(js, access, new_buffer(js)),
                            outcome_of_access(js, access, corrupt(new_buffer(js))));
    }
    tn_js_collect(js);
}

/* An argument is masked as the code runs, and a constant as it is compiled. The last loops read and
 * write past the end too. */
static void compiled_code_masks_it_too(tn_js *js)
{
    static const char *const arrays[] = {"a", "constant"};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(arrays); i++) {
        const char *array = arrays[i / COUNT_OF(kinds)];
        char outcomes[2][4096];
        for (size_t is_corrupt = 0; is_corrupt < 2; is_corrupt++) {
            char script[1024];
            snprintf(script, sizeof script,
                     "buffer => { const T = %sArray, n = T.name[0] == 'B' ? BigInt : Number;"
                     "  const name = 'view%zu_%zu', a = globalThis[name] = new T(buffer, 8);"
                     "  const step = Function('a', 'i', 'x', 'const old = %s[i]; %s[i] = x;'"
                     "    .replaceAll('constant', name) + 'return old'), seen = [];"
                     "  for (let i = 0; i < 100; i++) seen.push(step(a, i %% 60, n(i)));"
                     "  for (let i = 0; i < 100; i++) seen.push(step(a, i * 9, n(i)));"
                     "  return [seen, new Uint8Array(buffer)].join() }",
                     kinds[i % COUNT_OF(kinds)], i, is_corrupt, array, array);
            tn_js_value buffer = is_corrupt ? corrupt(new_buffer(js)) : new_buffer(js);
            snprintf(outcomes[is_corrupt], sizeof *outcomes, "%s",
                     outcome_of_access(js, run(js, script), buffer));
        }
        assert_string_equal(outcomes[0], outcomes[1]);
    }
}

static void the_api_masks_it_too(tn_js *js)
{
    size_t size;
    tn_js_value buffer = new_buffer(js),
                view = run_with(js, "b => new Uint8Array(b, 1, 2)", buffer);
    void *bytes = tn_js_bytes(js, buffer, &size);
    assert_ptr_equal(tn_js_bytes(js, corrupt(buffer), &size), bytes);
    assert_shows(js, view, "Uint8Array(2) [ 37, 13 ]");
    assert_true(tn_js_detach(js, buffer));
}

static void a_pointer_at_the_hosts_memory_does_not_reach_it(tn_js *js)
{
    size_t size;
    tn_js_value buffer = new_buffer(js);
    uint8_t *bytes = tn_js_bytes(js, buffer, &size);

    /* The host's page lies at the same offset as the buffer, in another aligned range. */
    uintptr_t mask = tn_cage_of(TN_KIND_PRIMITIVE)->mask;
    size_t range_bytes = mask + 1 + 128 * KIB;
    uint8_t *range =
        mmap(NULL, range_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(range, MAP_FAILED);
    size_t offset = ((uintptr_t)bytes - (uintptr_t)range) & mask;
    assert_int_equal(
        mprotect(range + offset / (64 * KIB) * 64 * KIB, 128 * KIB, PROT_READ | PROT_WRITE), 0);
    memcpy(range + offset, "secret", 7);

    ((js_array_buffer *)js_as_cell(buffer))->data = range + offset;
    assert_shows(
        js,
        run_with(js, "b => { const a = new Uint8Array(b); return [a[1], a.fill(9)[1]] }", buffer),
        "[ 37, 9 ]");
    assert_string_equal((char *)range + offset, "secret");
    assert_int_equal(bytes[0], 9);
    tn_js_keep_alive(buffer);
    munmap(range, range_bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(bytes_are_in_the_primitive_cage),
        API_TEST_WITH(objects_are_in_the_value_cage_on_request,
                      .pool = tn_cage_of(TN_KIND_VALUE)->pool),
        API_TEST(every_access_masks_a_corrupted_pointer),
        API_TEST_WITH(every_access_masks_a_corrupted_pointer, .jit = "eager"),
        API_TEST_WITH(compiled_code_masks_it_too, .jit = "eager"),
        API_TEST(the_api_masks_it_too),
        API_TEST(a_pointer_at_the_hosts_memory_does_not_reach_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
