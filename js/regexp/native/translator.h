/* A program becomes machine code, an instruction at a time, for one width of subject.
 *
 *   flow.c          how each instruction is reached, and whether a choice may then be waiting
 *   translate.c     the function as a whole: its entry, its exits, and backtracking
 *   search.c        the loop over the places where a match could start
 *   instructions.c  each instruction
 *   characters.c    those that consume
 *   reading.c       tests of the subject's units
 *   helpers.c       calls to C, for what is rare or what libc does better
 *
 * The stack has the interpreter's form, and its oldest choice is the next start. Where that is sure
 * to be the only one, a failure goes straight there, and nothing is noted for undoing. */
#ifndef JS_REGEXP_NATIVE_TRANSLATOR_H
#define JS_REGEXP_NATIVE_TRANSLATOR_H

#include "asm/asm.h"
#include "regexp/machine.h"

/* What the code keeps in the CPU's registers, none of which a call preserves. The first four arrive
 * there as arguments. */
typedef enum { IMAGE, UNITS, LENGTH, AT, BOUND, TOP, SPARE, UNIT, ROLE_COUNT } role;

/* Its frame on the C stack. Of the machine, it uses neither `registers` nor `last_start`. */
typedef struct js_regexp_locals {
    js_regexp_span *captures;
    union {
        size_t saved[UNIT]; /* during a helper, which may change them */
        struct {
            const js_regexp_image *image;
            const void *units;
            size_t length, at, bound;
            js_regexp_frame *top;
            size_t spare;
        };
    };
    js_regexp_machine machine;
} js_regexp_locals;

/* Each takes an argument in UNIT, and leaves a result there. Where the argument is an instruction,
 * it is its index. */
typedef enum js_regexp_helper {
    JS_REGEXP_GROW_STACK,   /* returns whether it could */
    JS_REGEXP_FREE_STACK,   /* returns its argument */
    JS_REGEXP_DROP_CHOICES, /* from the frame in SPARE */
    JS_REGEXP_MATCH_AGAIN,  /* of a BACKREFERENCE: moves AT, and returns whether it matched */
    JS_REGEXP_MEASURE,      /* of a set: returns the units of the member at AT, or 0 */
    JS_REGEXP_FIND_STOP,    /* moves AT to that unit, or to the end */
    JS_REGEXP_FIND_KEY,     /* moves AT to a likely start, or past BOUND; returns which */
    JS_REGEXP_HELPER_COUNT
} js_regexp_helper;

/* What is known of an instruction. */
typedef struct js_regexp_step {
    js_label label;
    uint32_t way_count; /* by which it is reached */
    uint32_t next_to_visit;
    bool is_loop_head;
    bool may_have_choices;
    bool is_sure; /* to end in a match */
} js_regexp_step;

/* What is known of the position, at the end of the code so far. */
typedef struct js_regexp_knowledge {
    js_regexp_filter symbols; /* that it may show */
    uint32_t room;            /* at least this many units follow it */
    bool is_loaded;           /* its unit is in UNIT */
} js_regexp_knowledge;

typedef struct js_regexp_translator js_regexp_translator;

/* Code that seldom runs, and so is written after the rest. */
typedef struct js_regexp_aside {
    void (*write)(js_regexp_translator *t, const struct js_regexp_aside *aside);
    js_label entry, back, miss;
    const js_regexp_instruction *set;
    int32_t offset;
    struct js_regexp_aside *next;
} js_regexp_aside;

struct js_regexp_translator {
    js_asm *a;
    tn_zone *zone;
    const js_regexp_image *image;
    bool is_wide, has_failed;
    js_reg regs[ROLE_COUNT];

    const js_regexp_instruction *code;
    js_regexp_step *steps;
    uint32_t count;
    bool has_stack, may_fill_stack;
    uint64_t optional_captures; /* a bit for each that a match may leave unset */
    uint64_t stale_captures;    /* and for each that a failed start may leave set */

    js_regexp_knowledge known;
    js_label backtrack, next_start, matched, no_match, interrupted, overflowed;
    js_label helpers[JS_REGEXP_HELPER_COUNT]; /* 0 if unused */
    js_regexp_aside *asides;
};

/* ---- flow.c ---- */

/* Fills in `steps`, and the fields after it. Returns false if the zone has no room. */
bool js_regexp_trace_flow(js_regexp_translator *t);

JS_INLINE uint32_t index_at(uint32_t offset)
{
    return offset / (uint32_t)sizeof(js_regexp_instruction);
}

/* ---- translate.c ---- */

/* Returns the label of its entry. */
js_label js_regexp_put_aside(js_regexp_translator *t, js_regexp_aside aside);

/* Both change SPARE, and the second UNIT. */
void js_regexp_write_interrupt_check(js_regexp_translator *t);
void js_regexp_write_undo(js_regexp_translator *t);

void js_regexp_write_unset(js_regexp_translator *t, uint64_t captures);

/* ---- search.c ---- */

/* From the entry to the program's first instruction; and from `next_start` back into that. */
js_label js_regexp_write_search(js_regexp_translator *t);
void js_regexp_write_next_start(js_regexp_translator *t, js_label search);

/* ---- instructions.c ---- */

void js_regexp_write_instructions(js_regexp_translator *t);

/* Pushes one that comes back to the position, and to BOUND if `has_bound`. Changes SPARE. */
void js_regexp_write_choice(js_regexp_translator *t, js_label resume, bool has_bound);

JS_INLINE const js_regexp_step *step_of(const js_regexp_translator *t,
                                        const js_regexp_instruction *this)
{
    return &t->steps[this - t->code];
}

JS_INLINE js_label failure_of(const js_regexp_translator *t, const js_regexp_instruction *this)
{
    return step_of(t, this)->may_have_choices ? t->backtrack : t->next_start;
}

/* ---- characters.c ---- */

void js_regexp_write_consumer(js_regexp_translator *t, const js_regexp_instruction *this);

/* ---- reading.c. These may change UNIT, and keep `known` true for the way that goes on. ---- */

js_regexp_filter js_regexp_filter_of_test(const js_regexp_translator *t, js_regexp_test test);

/* Binds a label that other ways lead to, and so forgets what was known. All leave that room. */
void js_regexp_join_with_room(js_regexp_translator *t, js_label label, uint32_t room);

JS_INLINE void js_regexp_join(js_regexp_translator *t, js_label label)
{
    js_regexp_join_with_room(t, label, 0);
}

/* Changes SPARE if `room` is more than 1. */
void js_regexp_write_need(js_regexp_translator *t, uint32_t room, js_label too_few);

void js_regexp_write_load(js_regexp_translator *t);
void js_regexp_write_advance(js_regexp_translator *t, int32_t count);

/* Jumps if whether the symbol passes is `passing`. */
void js_regexp_write_test(js_regexp_translator *t, js_regexp_test test, bool passing,
                          js_label target);

/* Jumps unless the unit at that offset from the position, which exists, starts a member. A set that
 * goes by code points takes no offset, and moves the position to the member's last unit. */
void js_regexp_write_member(js_regexp_translator *t, const js_regexp_instruction *set,
                            int32_t offset, js_label miss);

/* These change SPARE. The last looks at the unit at `offset`, which exists. */
void js_regexp_write_back_out_of_pair(js_regexp_translator *t);
void js_regexp_write_if_in_pair(js_regexp_translator *t, js_label target);
void js_regexp_write_if_at_line_end(js_regexp_translator *t, int32_t offset, js_label target);

/* ---- helpers.c ---- */

void js_regexp_write_call(js_regexp_translator *t, js_regexp_helper helper);
void js_regexp_write_call_on(js_regexp_translator *t, js_regexp_helper helper, uint32_t argument);
void js_regexp_write_helpers(js_regexp_translator *t);

/* ---- Shorthand. Positions and pointers are 64 bits wide, and units and registers 32. ---- */

#define LOCAL(field) js_at(js_this_machine.stack, (ptrdiff_t)offsetof(js_regexp_locals, field))
#define ON_TOP(t, field) js_at((t)->regs[TOP], offsetof(js_regexp_frame, field))

JS_INLINE js_operand in(const js_regexp_translator *t, role source)
{
    return js_in(t->regs[source]);
}

JS_INLINE js_address register_at(uint32_t slot)
{
    return LOCAL(machine.local_registers[slot]);
}

JS_INLINE js_address unit_at(const js_regexp_translator *t, int32_t offset)
{
    return js_at_index(t->regs[UNITS], t->regs[AT], t->is_wide, offset * (1 + t->is_wide));
}

JS_INLINE js_address table_at(const js_regexp_translator *t, uint32_t table, role symbol)
{
    return js_at_index(t->regs[IMAGE], t->regs[symbol], 0,
                       (ptrdiff_t)offsetof(js_regexp_image, data) + table);
}

JS_INLINE void load_unit(js_regexp_translator *t, role to, int32_t offset)
{
    js_asm_load(t->a, t->is_wide ? JS_ACCESS_UINT16 : JS_ACCESS_UINT8, t->regs[to],
                unit_at(t, offset));
}

JS_INLINE void add(js_regexp_translator *t, role to, role from, int64_t amount)
{
    js_asm_address(t->a, t->regs[to], js_at(t->regs[from], amount));
}

JS_INLINE void compute(js_regexp_translator *t, js_integer_op op, role to, js_operand right)
{
    js_asm_integer(t->a, op, JS_WIDTH_64, t->regs[to], t->regs[to], right);
}

JS_INLINE void branch(js_regexp_translator *t, role left, js_condition condition, js_operand right,
                      js_label target)
{
    js_asm_branch(t->a, condition, left == UNIT ? JS_WIDTH_32 : JS_WIDTH_64, t->regs[left], right,
                  target);
}

JS_INLINE js_label new_join(js_regexp_translator *t)
{
    js_label label = js_asm_label(t->a);
    js_regexp_join(t, label);
    return label;
}

#endif
