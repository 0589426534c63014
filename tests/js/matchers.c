#include "matchers.h"

#include <tenure/code.h>

#include "asm/asm.h"
#include "support/require.h"

static tn_code *space;

bool matchers_translate(matchers *code, bool is_wide)
{
    if (code->by_width[is_wide] || (!space && !js_asm_is_supported()))
        return true;
    if (!space)
        REQUIRE((space = tn_code_create(NULL)));
    size_t size;
    tn_zone *zone = tn_zone_create(NULL);
    const uint8_t *bytes = js_regexp_translate(zone, code->program, is_wide, &size);
    if (bytes) {
        void *start = tn_code_alloc(space, size);
        REQUIRE(start && tn_code_write(space, start, bytes, size) && tn_code_publish(space, start));
        code->by_width[is_wide] = (js_regexp_matcher *)start;
    }
    tn_zone_destroy(zone);
    return bytes;
}

js_regexp_status matchers_run(matchers *code, js_chars subject, uint32_t start,
                              js_regexp_span *captures, const js_regexp_host *host)
{
    const js_regexp_program *program = code->program;
    REQUIRE(matchers_translate(code, subject.is_wide));
    js_regexp_matcher *matcher = code->by_width[subject.is_wide];
    if (!matcher)
        return js_regexp_match(program, subject, start, program->flags & JS_REGEXP_STICKY, captures,
                               host);
    return matcher(program, subject.data, subject.length, start, captures, host);
}

void matchers_free(matchers *code)
{
    for (size_t i = 0; i < COUNT_OF(code->by_width); i++)
        tn_code_free((void *)code->by_width[i]);
}
