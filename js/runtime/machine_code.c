#include "runtime/machine_code.h"

#include <errno.h>

#include "asm/asm.h"
#include "platform/perf_map.h"

tn_code *js_code_space(js_runtime *rt)
{
    if (rt->jit_options.is_off || rt->code_is_refused)
        return NULL;
    if (!rt->code_space && js_asm_is_supported()) {
        rt->code_space =
            tn_code_create(&(tn_code_options){.name = "JavaScript", .budget = rt->budget});
        rt->code_is_refused = !rt->code_space && errno == EPERM;
    }
    return rt->code_space;
}

void *js_publish_code(tn_code *space, const uint8_t *bytes, size_t size)
{
    void *code = tn_code_alloc(space, size);
    if (!code || (tn_code_write(space, code, bytes, size) && tn_code_publish(space, code)))
        return code;
    int error = errno;
    tn_code_free(code);
    errno = error;
    return NULL;
}

void js_note_publishing(js_runtime *rt, int error, const void *code, size_t size, const char *name)
{
    rt->code_is_refused |= !code && error == EPERM;
    if (code && rt->jit_options.writes_perf_map)
        js_perf_map_add(code, size, name);
}

void *js_install_code(js_runtime *rt, const uint8_t *bytes, size_t size, const char *name)
{
    tn_code *space = js_code_space(rt);
    if (!space)
        return NULL;
    void *code = js_publish_code(space, bytes, size);
    js_note_publishing(rt, errno, code, size, name);
    return code;
}
