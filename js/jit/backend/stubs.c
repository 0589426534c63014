/* The code that a runtime's compiled functions share. */
#include <tenure/gc/jit.h>

#include "jit/backend/backend.h"
#include "jit/backend/placement.h"
#include "jit/helpers.h"

enum { SAVED_BYTES = JS_REG_COUNT * 8 };

typedef struct writer {
    js_asm *a;
    jit_registers r;
    js_label labels[JIT_STUB_COUNT];
} writer;

/* By number if `is_spread`, and otherwise packed. */
static void transfer(const writer *w, js_reg_set set, bool is_spread, bool saves)
{
    ptrdiff_t count = 0;
    JIT_EACH_REG (set, reg) {
        js_address at = js_at(js_this_machine.stack, (is_spread ? reg : count++) * 8);
        if (saves)
            js_asm_store(w->a, JS_ACCESS_64, at, js_in(reg));
        else
            js_asm_load(w->a, JS_ACCESS_64, reg, at);
    }
}

static void write_enter(const writer *w)
{
    const js_machine *machine = &js_this_machine;
    uint32_t bytes = (uint32_t)__builtin_popcountll(machine->preserved) * 8;
    js_asm_enter(w->a, bytes);
    transfer(w, machine->preserved, false, true);
    js_asm_move(w->a, JS_WIDTH_64, w->r.runtime, machine->arguments[0]);
    js_asm_move(w->a, JS_WIDTH_64, w->r.frame, machine->arguments[1]);
    js_asm_constant(w->a, w->r.int_tag, JS_INT_TAG);
    js_asm_call(w->a, js_in(machine->arguments[2]));
    transfer(w, machine->preserved, false, false);
    js_asm_leave(w->a, bytes);
    js_asm_return(w->a);
}

/* The collector finds what the registers point at where they are saved. */
static void write_keeping(const writer *w, js_reg_set set)
{
    const js_machine *machine = &js_this_machine;
    uint32_t bytes = set & ~JS_GENERAL_REGS ? SAVED_BYTES : SAVED_BYTES / 2;
    js_asm_enter(w->a, bytes);
    transfer(w, set, true, true);
    js_asm_move(w->a, JS_WIDTH_64, machine->arguments[0], w->r.runtime);
    for (size_t i = 0; i < 4; i++)
        js_asm_load(w->a, JS_ACCESS_64, machine->arguments[i + 1],
                    js_at(w->r.runtime, (ptrdiff_t)(offsetof(js_runtime, stub_words) + i * 8)));
    js_asm_address(w->a, machine->arguments[5], js_at(machine->stack, 0));
    js_asm_call(w->a, js_in(w->r.temporary));
    js_asm_move(w->a, JS_WIDTH_64, w->r.temporary, machine->result);
    transfer(w, set & ~machine->preserved, true, false);
    js_asm_leave(w->a, bytes);
    js_asm_return(w->a);
}

/* Jumps to a C function of the runtime and the frame. */
static void pass_on(const writer *w, js_operand function)
{
    js_asm_move(w->a, JS_WIDTH_64, js_this_machine.arguments[0], w->r.runtime);
    js_asm_move(w->a, JS_WIDTH_64, js_this_machine.arguments[1], w->r.frame);
    js_asm_jump_to(w->a, function);
}

/* ---- Calling anything ---- */

#define MEMBER(reg, type, member) js_at(reg, offsetof(type, member))

static void call_script(const writer *w, js_reg code)
{
    js_asm *a = w->a;
    const js_reg *free = js_this_machine.arguments, frame = w->r.frame;
    js_reg entry = free[0], count = free[1], end = free[2];
    js_label other = w->labels[JIT_STUB_CALL_OTHER], fill = js_asm_label(a);
    js_asm_branch_on(a, JS_IF_EQUAL, JS_ACCESS_64, MEMBER(code, js_routine, entry), js_immediate(0),
                     other);
    js_asm_load(a, JS_ACCESS_64, entry, MEMBER(code, js_code, machine_entry));
    js_asm_branch(a, JS_IF_EQUAL, JS_WIDTH_64, entry, js_immediate(0), other);

    js_asm_load(a, JS_ACCESS_32, count, MEMBER(frame, js_frame, argument_count));
    js_asm_load(a, JS_ACCESS_32, end, MEMBER(code, js_code, frame_bytes));
    js_asm_address(a, end, js_at_index(end, count, 3, 0));
    js_asm_address(a, end, js_at_index(end, frame, 0, 0));
    js_asm_branch_on(a, JS_IF_BELOW, JS_ACCESS_64, MEMBER(w->r.runtime, js_runtime, frame_limit),
                     js_in(end), other);
    js_asm_store(a, JS_ACCESS_64, MEMBER(frame, js_frame, code), js_in(code));

    js_asm_load(a, JS_ACCESS_UINT16, end, MEMBER(code, js_code, parameter_count));
    js_asm_branch(a, JS_IF_BELOW, JS_WIDTH_32, count, js_in(end), fill);
    js_asm_jump_to(a, js_in(entry));
    js_asm_bind(a, fill);
    js_asm_integer(a, JS_INTEGER_ADD, JS_WIDTH_32, count, count, js_immediate(1));
    js_asm_store(a, JS_ACCESS_64, js_at_index(frame, count, 3, offsetof(js_frame, registers)),
                 js_immediate(JS_UNDEFINED));
    js_asm_branch(a, JS_IF_BELOW, JS_WIDTH_32, count, js_in(end), fill);
    js_asm_jump_to(a, js_in(entry));
}

static void call_native(const writer *w, js_reg callee, js_reg code)
{
    js_asm *a = w->a;
    js_reg role = w->r.temporary;
    js_asm_load(a, JS_ACCESS_UINT8, role, MEMBER(callee, js_native_function, role));
    js_asm_integer(a, JS_INTEGER_SUBTRACT, JS_WIDTH_32, role, role, js_immediate(JS_ROLE_BOUND));
    js_asm_branch(a, JS_IF_NOT_ABOVE, JS_WIDTH_32, role,
                  js_immediate(JS_ROLE_APPLY - JS_ROLE_BOUND), w->labels[JIT_STUB_CALL_OTHER]);
    js_asm_store(a, JS_ACCESS_64, MEMBER(w->r.frame, js_frame, code), js_in(code));
    js_asm_store(a, JS_ACCESS_64, MEMBER(w->r.runtime, js_runtime, frame), js_in(w->r.frame));
    js_asm_load(a, JS_ACCESS_64, w->r.temporary, MEMBER(callee, js_native_function, call));
    pass_on(w, js_in(w->r.temporary));
}

static void write_call(const writer *w)
{
    _Static_assert(JS_CLASS_NATIVE + 1 == JS_CLASS_FUNCTION &&
                       JS_CLASS_FUNCTION + 1 == JS_CLASS_COUNT,
                   "they come last");
    js_asm *a = w->a;
    js_reg callee = js_this_machine.arguments[3], code = js_this_machine.arguments[4],
           class = w->r.temporary;
    js_label other = w->labels[JIT_STUB_CALL_OTHER], native = js_asm_label(a);
    js_asm_load(a, JS_ACCESS_64, callee, MEMBER(w->r.frame, js_frame, callee));
    js_asm_branch(a, JS_IF_ANY_BIT, JS_WIDTH_64, callee, js_immediate((int64_t)JS_IMMEDIATE_MASK),
                  other);
    js_asm_load(a, JS_ACCESS_UINT16, class, js_at(callee, tn_gc_fast_paths()->id_offset));
    js_asm_branch(a, JS_IF_BELOW, JS_WIDTH_32, class, js_immediate(JS_CLASS_NATIVE), other);
    js_asm_load(a, JS_ACCESS_64, code, MEMBER(callee, js_function, routine));
    js_asm_branch(a, JS_IF_EQUAL, JS_WIDTH_32, class, js_immediate(JS_CLASS_NATIVE), native);
    call_script(w, code);
    js_asm_bind(a, native);
    call_native(w, callee, code);
}

static void write_stub(const writer *w, jit_stub stub)
{
    if (stub == JIT_STUB_ENTER)
        write_enter(w);
    else if (stub == JIT_STUB_CALL)
        write_call(w);
    else if (stub >= JIT_STUB_KEEPING)
        write_keeping(w, w->r.free & (stub == JIT_STUB_KEEPING ? JS_GENERAL_REGS : UINT64_MAX));
    else
        pass_on(w, js_immediate((int64_t)(uintptr_t)(stub == JIT_STUB_INTERPRET ? jit_interpret
                                                                                : jit_call_other)));
}

const uint8_t *jit_assemble_stubs(tn_zone *zone, size_t *size_bytes, jit_stubs *offsets)
{
    writer w = {.a = js_asm_create(zone), .r = jit_choose_registers()};
    if (!w.a)
        return NULL;
    for (jit_stub stub = 0; stub < JIT_STUB_COUNT; stub++)
        w.labels[stub] = js_asm_label(w.a);
    for (jit_stub stub = 0; stub < JIT_STUB_COUNT; stub++) {
        js_asm_align(w.a);
        js_asm_bind(w.a, w.labels[stub]);
        write_stub(&w, stub);
    }
    const uint8_t *code = js_asm_finish(w.a, size_bytes);
    for (jit_stub stub = 0; code && stub < JIT_STUB_COUNT; stub++)
        offsets->at[stub] = js_asm_offset_of(w.a, w.labels[stub]);
    return code;
}
