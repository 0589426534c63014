#include "matchers.h"

#include <tenure/code.h>

#include "asm/asm.h"
#include "support/require.h"

static tn_code_space *space;

static js_regexp_matcher *translate(const js_regexp_program *program, bool is_wide)
{
    size_t size;
    tn_zone *zone = tn_zone_create(NULL);
    const uint8_t *bytes = js_regexp_translate(zone, program, is_wide, &size);
    void *code = bytes ? tn_code_alloc(space, size) : NULL;
    REQUIRE(code && tn_code_write(space, code, bytes, size) && tn_code_publish(space, code));
    tn_zone_destroy(zone);
    return (js_regexp_matcher *)code;
}

js_regexp_status matchers_run(matchers *code, js_chars subject, uint32_t start,
                              js_regexp_span *captures, const js_regexp_host *host)
{
    const js_regexp_program *program = code->program;
    if (!space && !js_asm_is_supported())
        return js_regexp_match(program, subject, start, program->flags & JS_REGEXP_STICKY, captures,
                               host);
    if (!space)
        REQUIRE((space = tn_code_create(NULL)));
    js_regexp_matcher **matcher = &code->by_width[subject.is_wide];
    if (!*matcher)
        *matcher = translate(program, subject.is_wide);
    return (*matcher)(program, subject.data, subject.length, start, captures, host);
}

void matchers_free(matchers *code)
{
    for (size_t i = 0; i < COUNT_OF(code->by_width); i++)
        tn_code_free((void *)code->by_width[i]);
}
