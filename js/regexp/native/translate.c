/* The function as a whole: its entry, its exits, and backtracking. */
#include "regexp/native/translator.h"

enum { MAX_INSTRUCTIONS = 8192 };

_Static_assert(JS_REGEXP_LOCAL_REGISTERS <= 2 * 64, "a word has a bit for each capture");

js_label js_regexp_put_aside(js_regexp_translator *t, js_regexp_aside aside)
{
    js_regexp_aside *kept = TN_ZONE_NEW(t->zone, js_regexp_aside);
    aside.entry = js_asm_label(t->a);
    aside.next = t->asides;
    if (kept) {
        *kept = aside;
        t->asides = kept;
    }
    t->has_failed |= !kept;
    return aside.entry;
}

void js_regexp_write_interrupt_check(js_regexp_translator *t)
{
    js_reg spare = t->regs[SPARE];
    js_asm_load(t->a, JS_ACCESS_64, spare, LOCAL(machine.host));
    js_asm_load(t->a, JS_ACCESS_64, spare, js_at(spare, offsetof(js_regexp_host, interrupt)));
    js_asm_branch_on(t->a, JS_IF_NOT_EQUAL, JS_ACCESS_32, js_at(spare, 0), js_immediate(0),
                     t->interrupted);
}

/* Of the frame just popped. */
void js_regexp_write_undo(js_regexp_translator *t)
{
    js_address place = register_at(0);
    place.index = t->regs[SPARE];
    place.shift = 2;
    js_asm_load(t->a, JS_ACCESS_32, t->regs[SPARE], ON_TOP(t, slot));
    js_asm_load(t->a, JS_ACCESS_32, t->regs[UNIT], ON_TOP(t, value));
    js_asm_store(t->a, JS_ACCESS_32, place, in(t, UNIT));
}

void js_regexp_write_unset(js_regexp_translator *t, uint64_t captures)
{
    for (; captures; captures &= captures - 1)
        js_asm_store(t->a, JS_ACCESS_64, register_at(2 * (uint32_t)__builtin_ctzll(captures)),
                     js_immediate(-1));
}

static void assign_registers(js_regexp_translator *t)
{
    js_reg_set free = js_this_machine.usable & ~js_this_machine.preserved;
    for (role each = 0; each <= TOP; each++) {
        t->regs[each] = js_this_machine.arguments[each];
        free &= ~JS_REG_BIT(t->regs[each]);
    }
    t->regs[UNIT] = (js_reg)__builtin_ctzll(free);
    t->regs[SPARE] = (js_reg)__builtin_ctzll(free & (free - 1));
    JS_ASSERT(t->regs[SPARE] < JS_FIRST_FLOAT);
}

static void write_entry(js_regexp_translator *t, js_label oldest_choice)
{
    js_asm_enter(t->a, sizeof(js_regexp_locals));
    js_asm_store(t->a, JS_ACCESS_64, LOCAL(captures), js_in(js_this_machine.arguments[4]));
    js_asm_store(t->a, JS_ACCESS_64, LOCAL(machine.host), js_in(js_this_machine.arguments[5]));
    if (!t->has_stack)
        return;
    js_asm_address(t->a, t->regs[TOP], LOCAL(machine.local_frames));
    js_asm_store(t->a, JS_ACCESS_64, LOCAL(machine.frames), in(t, TOP));
    js_asm_label_address(t->a, t->regs[SPARE], oldest_choice);
    js_asm_store(t->a, JS_ACCESS_64, ON_TOP(t, resume), in(t, SPARE));
    if (t->may_fill_stack) {
        add(t, SPARE, TOP, JS_REGEXP_LOCAL_FRAMES * sizeof(js_regexp_frame));
        js_asm_store(t->a, JS_ACCESS_64, LOCAL(machine.frames_end), in(t, SPARE));
    }
    add(t, TOP, TOP, sizeof(js_regexp_frame));
}

static void write_backtracking(js_regexp_translator *t, js_label oldest_choice)
{
    js_label undo = new_join(t);
    js_regexp_write_undo(t);
    js_regexp_join(t, t->backtrack);
    add(t, TOP, TOP, -(int64_t)sizeof(js_regexp_frame));
    js_asm_load(t->a, JS_ACCESS_64, t->regs[UNIT], ON_TOP(t, resume));
    js_asm_branch(t->a, JS_IF_EQUAL, JS_WIDTH_64, t->regs[UNIT], js_immediate(0), undo);
    js_asm_load(t->a, JS_ACCESS_32, t->regs[AT], ON_TOP(t, position));
    js_asm_load(t->a, JS_ACCESS_32, t->regs[BOUND], ON_TOP(t, bound));
    js_regexp_write_interrupt_check(t);
    js_asm_jump_to(t->a, in(t, UNIT));

    js_regexp_join(t, oldest_choice);
    add(t, TOP, TOP, sizeof(js_regexp_frame));
}

/* Returns the status that is in UNIT. */
static void write_return(js_regexp_translator *t)
{
    if (t->may_fill_stack) {
        js_label is_local = js_asm_label(t->a);
        js_asm_address(t->a, t->regs[SPARE], LOCAL(machine.local_frames));
        js_asm_branch_on(t->a, JS_IF_EQUAL, JS_ACCESS_64, LOCAL(machine.frames), in(t, SPARE),
                         is_local);
        js_regexp_write_call(t, JS_REGEXP_FREE_STACK);
        js_regexp_join(t, is_local);
    }
    js_asm_move(t->a, JS_WIDTH_64, js_this_machine.result, t->regs[UNIT]);
    js_asm_leave(t->a, sizeof(js_regexp_locals));
    js_asm_return(t->a);
}

static void write_exit(js_regexp_translator *t, js_label label, js_regexp_status status)
{
    js_regexp_join(t, label);
    js_asm_constant(t->a, t->regs[UNIT], status);
    write_return(t);
}

/* Each span is stored whole, since the CPU is slow to load at once what was stored in halves. */
static void write_match(js_regexp_translator *t)
{
    js_regexp_join(t, t->matched);
    js_asm_load(t->a, JS_ACCESS_64, t->regs[SPARE], LOCAL(captures));
    for (uint32_t i = 0; i < t->image->head.capture_count; i++) {
        if (i)
            js_asm_load(t->a, JS_ACCESS_32, t->regs[AT], register_at(2 * i + 1));
        js_asm_load(t->a, JS_ACCESS_32, t->regs[UNIT],
                    i ? register_at(2 * i) : LOCAL(machine.start));
        compute(t, JS_INTEGER_SHIFT_LEFT, AT, js_immediate(32));
        compute(t, JS_INTEGER_OR, AT, in(t, UNIT));
        js_asm_store(t->a, JS_ACCESS_64, js_at(t->regs[SPARE], 8 * i), in(t, AT));
    }
    write_exit(t, js_asm_label(t->a), JS_REGEXP_OK);
}

static void write_function(js_regexp_translator *t)
{
    js_label oldest_choice = js_asm_label(t->a);
    write_entry(t, oldest_choice);
    js_label search = js_regexp_write_search(t);
    js_regexp_write_instructions(t);
    write_match(t);
    if (t->has_stack)
        write_backtracking(t, oldest_choice);
    js_regexp_write_next_start(t, search);
    write_exit(t, t->no_match, JS_REGEXP_NO_MATCH);
    write_exit(t, t->interrupted, JS_REGEXP_INTERRUPTED);
    if (t->may_fill_stack) {
        js_regexp_join(t, t->overflowed);
        js_asm_load(t->a, JS_ACCESS_32, t->regs[UNIT], LOCAL(machine.failure));
        write_return(t);
    }
    for (const js_regexp_aside *aside = t->asides; aside; aside = aside->next) {
        js_regexp_join(t, aside->entry);
        aside->write(t, aside);
    }
    js_regexp_write_helpers(t);
}

const uint8_t *js_regexp_translate(tn_zone *zone, const js_regexp_program *program, bool is_wide,
                                   size_t *size_bytes)
{
    const js_regexp_image *image = (const js_regexp_image *)program;
    js_regexp_translator t = {
        .zone = zone,
        .image = image,
        .is_wide = is_wide,
        .code = js_regexp_data_at(image, image->code),
        .count = index_at(program->size_bytes - (uint32_t)sizeof *image - image->code)};
    if (t.count > MAX_INSTRUCTIONS || image->register_count > JS_REGEXP_LOCAL_REGISTERS)
        return NULL;
    t.a = js_asm_create(zone);
    if (!t.a || !js_regexp_trace_flow(&t))
        return NULL;

    js_label *const labels[] = {&t.backtrack, &t.next_start,  &t.matched,
                                &t.no_match,  &t.interrupted, &t.overflowed};
    for (size_t i = 0; i < JS_COUNT_OF(labels); i++)
        *labels[i] = js_asm_label(t.a);
    assign_registers(&t);
    write_function(&t);
    return t.has_failed ? NULL : js_asm_finish(t.a, size_bytes);
}
