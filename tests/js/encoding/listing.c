#include "listing.h"

#include "../asm_cases.h"
#include "asm/buffer.h"

static csh capstone;
static tn_zone *zone;

js_asm *listing_start(void)
{
    tn_zone_reset(zone);
    js_asm *a = js_asm_create(zone);
    assert_non_null(a);
    return a;
}

const char *listing_of(js_asm *a)
{
    size_t size;
    uint64_t address = 0;
    const uint8_t *code = js_asm_finish(a, &size);
    assert_non_null(code);
    assert_in_range(size, 0, JS_ASM_ROOM_BYTES);

    const char *text = "";
    cs_insn *each = cs_malloc(capstone);
    while (cs_disasm_iter(capstone, &code, &size, &address, each))
        text = tn_zone_printf(zone, "%s%s%s%s%s", text, *text ? "; " : "", each->mnemonic,
                              *each->op_str ? " " : "", each->op_str);
    cs_free(each, 1);
    if (size)
        fail_msg("after \"%s\", %#x starts no instruction", text, *code);
    return text;
}

static void decode(void *count, const asm_case *c)
{
    js_asm *a = listing_start();
    js_label ahead = js_asm_label(a);
    asm_case_emit(a, c, ahead);
    js_asm_bind(a, ahead);
    *(size_t *)count += *listing_of(a) != '\0';
}

static void every_call_decodes(void **unused)
{
    (void)unused;
    rng random = rng_start();
    size_t count = 0;
    asm_cases_visit(&random, decode, &count);
    assert_true(count > 10000);
}

int listing_main(cs_arch arch, cs_mode mode, CMUnitTestFunction expectations)
{
    zone = tn_zone_create(NULL);
    REQUIRE(zone && cs_open(arch, mode, &capstone) == CS_ERR_OK);
    const struct CMUnitTest tests[] = {cmocka_unit_test(expectations),
                                       cmocka_unit_test(every_call_decodes)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cs_close(&capstone);
    tn_zone_destroy(zone);
    return failures;
}
