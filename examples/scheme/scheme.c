#include "code.h"

static bool start(scheme *vm, size_t limit_bytes)
{
    if (setjmp(vm->failure.exit))
        return false;
    tn_gc_options options = {.limit_bytes = limit_bytes, .tag_mask = TAG_MASK};
    vm->zone = check_memory(&vm->failure, tn_zone_create(NULL));
    vm->gc = check_memory(&vm->failure, tn_gc_create(&options));
    vm->mutator = check_memory(&vm->failure, tn_gc_attach(vm->gc));
    values_install(vm);
    primitives_install(vm);
    return true;
}

scheme *scheme_create(size_t limit_bytes, FILE *output)
{
    scheme *vm = tn_calloc(1, sizeof *vm);
    if (!vm)
        return NULL;
    vm->output = output;
    if (start(vm, limit_bytes))
        return vm;
    scheme_destroy(vm);
    return NULL;
}

void scheme_destroy(scheme *vm)
{
    if (vm->mutator)
        tn_gc_detach(vm->mutator);
    tn_gc_destroy(vm->gc);
    tn_zone_destroy(vm->zone);
    tn_free(vm);
}

static void run_forms(scheme *vm, const char *source)
{
    reader in = reader_start(vm->zone, &vm->failure, source);
    for (const datum *form; (form = reader_next(&in));) {
        const code *compiled = compile_form(vm, form);
        tn_zone_reset(vm->zone);
        eval(vm, compiled, NULL);
    }
}

const struct failure *scheme_run(scheme *vm, const char *source)
{
    failure_init(&vm->failure);
    if (setjmp(vm->failure.exit)) {
        tn_zone_reset(vm->zone);
        return &vm->failure;
    }
    run_forms(vm, source);
    return NULL;
}

tn_gc_stats scheme_stats(const scheme *vm)
{
    return tn_gc_stats_read(vm->gc);
}
