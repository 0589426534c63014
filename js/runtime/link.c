/* Linking a unit: filling its pool. */
#include "runtime/link.h"

#include "runtime/bigint.h"
#include "runtime/bulk.h"
#include "runtime/compiled.h"
#include "runtime/globals.h"

#define ROUTINE_REFS                                                                       \
    (TN_REF(js_routine, realm) | TN_REF(js_routine, current) | TN_REF(js_routine, shape) | \
     TN_REF(js_routine, outer))

static void release_code(tn_gc *gc, void *cell)
{
    js_code *code = cell;
    if (code->owns_unit) {
        tn_gc_add_external(gc, -(ptrdiff_t)code->unit->size_bytes);
        js_unit_free(code->unit);
    }
}

const js_class_spec js_routine_class = {.type = {.name = "routine",
                                                 .slot_names = "realm, current, shape, outer",
                                                 .size = sizeof(js_routine),
                                                 .refs = ROUTINE_REFS}};

const js_class_spec js_code_class = {
    .type = {.name = "code",
             .slot_names = "realm, current, shape, outer, source, compiled, notes",
             .size = sizeof(js_code),
             .refs = ROUTINE_REFS | TN_REF(js_code, source) | TN_REF(js_code, compiled) |
                     TN_REF(js_code, notes),
             .tail = TN_TAIL_VALUES,
             .release = release_code}};

static js_shape *closure_shape(js_runtime *rt, js_realm *realm, unsigned flags)
{
    if (!(flags & (JS_FUNCTION_GENERATOR | JS_FUNCTION_ASYNC)))
        return js_as_cell(realm->slots[JS_REALM_FUNCTION_SHAPE]);
    js_builtin kind = !(flags & JS_FUNCTION_GENERATOR) ? JS_ASYNC_FUNCTION
                      : flags & JS_FUNCTION_ASYNC      ? JS_ASYNC_GENERATOR_FUNCTION
                                                       : JS_GENERATOR_FUNCTION;
    return js_root_shape(rt, JS_CLASS_FUNCTION, js_builtin_in(rt, realm, kind)->prototype, 0,
                         JS_SHAPE_LAZY);
}

static void init_routine(js_runtime *rt, js_routine *routine, const js_routine *model)
{
    routine->info = model->info;
    routine->flags = model->info ? model->info->flags : 0;
    js_store_cell(rt, routine, &routine->realm, model->realm);
    js_store_cell(rt, routine, &routine->outer, model->outer);
    js_store_cell(rt, routine, &routine->current, routine);
    js_store_cell(rt, routine, &routine->shape,
                  model->shape ? model->shape : closure_shape(rt, model->realm, routine->flags));
}

js_routine *js_new_routine(js_runtime *rt, js_code *outer, const js_function_info *info)
{
    js_routine *routine = js_new_cell(rt, JS_CLASS_ROUTINE);
    init_routine(rt, routine,
                 &(js_routine){.realm = outer->routine.realm, .info = info, .outer = outer});
    return routine;
}

static js_value first_word(js_runtime *rt, const js_pool_entry *entry)
{
    switch (entry->kind) {
    case JS_POOL_NUMBER:
        return js_number(entry->number);
    case JS_POOL_BIGINT:
        return js_cell(js_bigint_parse(rt, entry->text));
    case JS_POOL_STRING:
    case JS_POOL_PROPERTY_SITE:
    case JS_POOL_GLOBAL_SITE:
        return js_cell(js_atom_of_chars(rt, entry->text));
    default:
        return js_hide(entry);
    }
}

js_code *js_link(js_runtime *rt, js_unit *unit, bool owns_unit, js_source *source,
                 const js_routine *model)
{
    js_code *code = tn_new_pinned(rt->mutator, rt->types[JS_CLASS_CODE], unit->pool_words);
    if (!code && owns_unit)
        js_unit_free(unit);
    js_require_memory(rt, code);
    code->unit = unit;
    code->owns_unit = owns_unit;
    if (owns_unit)
        tn_gc_add_external(rt->gc, (ptrdiff_t)unit->size_bytes);

    init_routine(rt, &code->routine, model);
    js_store_cell(rt, code, &code->source, source);
    code->routine.entry = unit->keeps_arguments ? NULL : unit->instructions;
    code->frame_bytes = (uint32_t)(sizeof(js_frame) + unit->register_count * sizeof(js_value));
    code->parameter_count = unit->parameter_count;
    code->set_count = (uint16_t)(1 + unit->parameter_count + unit->cleared_count);
    js_cool(rt, code);

    for (uint32_t i = 0; i < unit->entry_count; js_poll_at(rt, i++)) {
        const js_pool_entry *entry = &unit->entries[i];
        js_value *word = &code->pool[entry->word];
        js_store(rt, code, word, first_word(rt, entry));
        if (entry->kind == JS_POOL_GLOBAL_SITE)
            js_store(rt, code, word + 1, js_cell(rt->roots.empty_box));
    }
    return code;
}

js_code *js_new_native_code(js_runtime *rt, js_realm *realm)
{
    js_code *code = js_new_pinned_cell(rt, JS_CLASS_CODE, 0);
    js_store_cell(rt, code, &code->routine.realm, realm);
    code->frame_bytes = sizeof(js_frame) + sizeof(js_value);
    return code;
}
