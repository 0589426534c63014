/* Calls from machine code to C. */
#include "regexp/native/translator.h"

JS_INLINE js_regexp_subject subject_of(const js_regexp_locals *locals, bool is_wide)
{
    return (js_regexp_subject){locals->units, locals->length, is_wide,
                               locals->machine.host->interrupt};
}

static const js_regexp_instruction *instruction_of(const js_regexp_locals *locals, size_t index)
{
    return (const js_regexp_instruction *)js_regexp_data_at(locals->image, locals->image->code) +
           index;
}

static size_t grow_stack(js_regexp_locals *locals)
{
    locals->top = js_regexp_grow_stack(&locals->machine);
    return locals->top != NULL;
}

static size_t free_stack(js_regexp_locals *locals, size_t status)
{
    tn_free(locals->machine.frames);
    return status;
}

static void drop_choices(js_regexp_locals *locals)
{
    locals->top = js_regexp_drop_choices((js_regexp_frame *)locals->spare, locals->top);
}

static size_t match_again(js_regexp_locals *locals, size_t index, bool is_wide)
{
    const js_regexp_instruction *reference = instruction_of(locals, index);
    locals->at = js_regexp_match_again(
        locals->image->head.flags, subject_of(locals, is_wide), locals->at,
        locals->machine.local_registers + reference->slot, reference->is_backward);
    return locals->at != JS_REGEXP_NOWHERE;
}

static size_t measure(js_regexp_locals *locals, size_t index)
{
    return js_regexp_member_at(locals->image, instruction_of(locals, index),
                               subject_of(locals, true), locals->at);
}

static void find_stop(js_regexp_locals *locals, size_t stop)
{
    const uint8_t *units = locals->units;
    const uint8_t *found = memchr(units + locals->at, (int)stop, locals->length - locals->at);
    locals->at = found ? (size_t)(found - units) : locals->length;
}

JS_INLINE size_t find_key(js_regexp_locals *locals, bool is_wide)
{
    locals->at =
        js_regexp_find_key(locals->image, subject_of(locals, is_wide), locals->at, locals->bound);
    return locals->at <= locals->bound;
}

static size_t find_narrow_key(js_regexp_locals *locals)
{
    return find_key(locals, false);
}

static size_t find_wide_key(js_regexp_locals *locals)
{
    return find_key(locals, true);
}

/* Each is passed the locals, the argument and whether the subject is wide, and takes what it needs.
 */
static intptr_t address_of(js_regexp_helper helper, bool is_wide)
{
    const intptr_t addresses[] = {[JS_REGEXP_GROW_STACK] = (intptr_t)grow_stack,
                                  [JS_REGEXP_FREE_STACK] = (intptr_t)free_stack,
                                  [JS_REGEXP_DROP_CHOICES] = (intptr_t)drop_choices,
                                  [JS_REGEXP_MATCH_AGAIN] = (intptr_t)match_again,
                                  [JS_REGEXP_MEASURE] = (intptr_t)measure,
                                  [JS_REGEXP_FIND_STOP] = (intptr_t)find_stop,
                                  [JS_REGEXP_FIND_KEY] =
                                      (intptr_t)(is_wide ? find_wide_key : find_narrow_key)};
    return addresses[helper];
}

void js_regexp_write_call(js_regexp_translator *t, js_regexp_helper helper)
{
    if (!t->helpers[helper])
        t->helpers[helper] = js_asm_label(t->a);
    js_asm_call_label(t->a, t->helpers[helper]);
    t->known.is_loaded = false;
}

void js_regexp_write_call_on(js_regexp_translator *t, js_regexp_helper helper, uint32_t argument)
{
    js_asm_constant(t->a, t->regs[UNIT], argument);
    js_regexp_write_call(t, helper);
}

static js_address from_callee(js_address local)
{
    local.offset += (int32_t)js_asm_frame_bytes(0);
    return local;
}

static void write_helper(js_regexp_translator *t, js_regexp_helper helper)
{
    const js_reg *arguments = js_this_machine.arguments;
    js_asm_bind(t->a, t->helpers[helper]);
    js_asm_enter(t->a, 0);
    for (role each = 0; each < UNIT; each++)
        js_asm_store(t->a, JS_ACCESS_64, from_callee(LOCAL(saved[each])), in(t, each));
    js_asm_address(t->a, arguments[0], from_callee(js_at(js_this_machine.stack, 0)));
    js_asm_move(t->a, JS_WIDTH_64, arguments[1], t->regs[UNIT]);
    js_asm_constant(t->a, arguments[2], t->is_wide);
    js_asm_call(t->a, js_immediate(address_of(helper, t->is_wide)));
    js_asm_move(t->a, JS_WIDTH_64, t->regs[UNIT], js_this_machine.result);
    for (role each = 0; each < UNIT; each++)
        js_asm_load(t->a, JS_ACCESS_64, t->regs[each], from_callee(LOCAL(saved[each])));
    js_asm_leave(t->a, 0);
    js_asm_return(t->a);
}

void js_regexp_write_helpers(js_regexp_translator *t)
{
    for (js_regexp_helper helper = 0; helper < JS_REGEXP_HELPER_COUNT; helper++)
        if (t->helpers[helper])
            write_helper(t, helper);
}
