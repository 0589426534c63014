/* A unit while it is being written, in the compilation's zone.
 *
 * The compiler (see compiler.h) appends instructions whose jumps name labels and whose constants
 * name entries. Then js_simplify_jumps and js_order_variables improve them, js_encode gives
 * offsets and pool words to what is left, and js_pack_unit copies it to the heap.
 */
#ifndef JS_BYTECODE_DRAFT_H
#define JS_BYTECODE_DRAFT_H

#include "bytecode/instruction.h"
#include "bytecode/job.h"

/* ---- Drafts ---- */

typedef uint32_t js_register;
typedef uint32_t js_label;
typedef struct js_draft js_draft;

enum { JS_NO_LABEL = 0, JS_MAX_REGISTERS = 0xffff };

/* Not instructions: the places of labels. Nothing jumps forward to the head of a loop. */
enum { JS_OP_LABEL = JS_OPCODE_COUNT, JS_OP_LOOP_HEAD };
_Static_assert(JS_OP_LOOP_HEAD < 256, "labels share the opcode's byte");

/* The operands are those of the format, but for a call site, which is left out. A list is the
 * index of its count in the draft's `lists`; a property site is an entry that holds its name. */
typedef struct js_instruction {
    uint16_t first_unit;
    uint32_t operands[4];
    js_label handler;
    js_position position;
} js_instruction;

typedef struct js_draft_function {
    const js_function *function;
    const js_scope *scope; /* that it is made in */
    js_draft *draft;       /* NULL unless it is compiled with its parent */
} js_draft_function;

struct js_draft {
    js_job *job;
    JS_ARRAY(js_instruction) code;
    JS_ARRAY(uint32_t) lists;

    /* Here a function's `enclosing` is a js_draft_function, and an eval scope's is a js_scope. */
    JS_ARRAY(js_pool_entry) entries;
    uint32_t *entry_table, entry_table_size; /* finds equal constants: an entry's index plus 1 */
    js_label last_label;

    /* What the next instruction is given. */
    js_label handler;
    js_position position;

    /* Registers are taken and given back as a stack. Right after the parameters come `var_count`
     * that must read as undefined until they are written. */
    js_register top;
    uint32_t var_count;

    /* All that it points to lies in the zone. */
    js_unit unit;
    uint32_t position_bytes;
};

JS_INLINE const char *js_draft_format(const js_instruction *instruction)
{
    const char *format = js_opcode_formats[js_opcode_of(instruction->first_unit)];
    return format + (*format == 'c');
}

JS_INLINE bool js_is_label(const js_instruction *instruction)
{
    return js_opcode_of(instruction->first_unit) >= JS_OPCODE_COUNT;
}

void js_emit(js_draft *draft, unsigned first_unit, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/* JS_EMIT(draft, add, left, right, sum) */
#define JS_EMIT(draft, ...) JS_EMIT_PADDED(draft, __VA_ARGS__, 0, 0, 0, 0, 0)
#define JS_EMIT_PADDED(draft, name, a, b, c, d, ...) js_emit(draft, JS_OP_##name, a, b, c, d)

void js_emit_move(js_draft *draft, js_register from, js_register to);

JS_INLINE js_label js_new_label(js_draft *draft)
{
    return ++draft->last_label;
}

void js_place(js_draft *draft, js_label label);

/* Places and returns a label for `loop`. */
js_label js_place_loop_head(js_draft *draft);

/* The operand for a list of registers or labels. With no `members`, they are to be filled in. */
uint32_t js_list(js_draft *draft, const uint32_t *members, uint32_t count);

/* The first of `count` in a row. They are given back by lowering `top`. */
js_register js_take_registers(js_draft *draft, uint32_t count);

JS_INLINE js_register js_take_register(js_draft *draft)
{
    return js_take_registers(draft, 1);
}

/* Each returns an operand. What an entry points to stays in the zone until the unit is packed. */
uint32_t js_add_entry(js_draft *draft, js_pool_entry entry);
uint32_t js_number_entry(js_draft *draft, double number);
uint32_t js_string_entry(js_draft *draft, js_chars text);
uint32_t js_global_site(js_draft *draft, js_chars name, bool writes);
uint32_t js_property_site(js_draft *draft, js_chars name);

/* ---- Passes ---- */

/* Counts and finds the labels that an instruction jumps forward to. */
uint32_t js_targets_of(js_draft *draft, js_instruction *instruction, js_label **targets);

/* Threads jumps, and removes those that lead nowhere else and all that cannot be reached. */
void js_simplify_jumps(js_draft *draft);

/* Puts first the vars that may be read before they are written, and sets `cleared_count`. */
void js_order_variables(js_draft *draft);

/* Fills in the rest of `unit`. */
void js_encode(js_draft *draft);

/* One block holds the inner drafts too, and what the parser keeps. NULL when memory runs out. */
js_unit *js_pack_unit(js_draft *draft);

/* What is wrong with `unit`, at `*offset`, or NULL if it keeps the rules of opcodes.h. */
const char *js_verify_unit(js_job *job, const js_unit *unit, uint32_t *offset);

#endif
