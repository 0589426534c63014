/* What the compiler's passes, the verifier and the disassembler know of each opcode. */
#ifndef JS_BYTECODE_INSTRUCTION_H
#define JS_BYTECODE_INSTRUCTION_H

#include "bytecode/unit.h"

enum { JS_FORMAT_SIZE = 8 };

extern const char js_opcode_formats[JS_OPCODE_COUNT][JS_FORMAT_SIZE];
extern const char js_type_test_names[JS_TYPE_ANY_OBJECT + 1][12];

JS_INLINE js_opcode js_opcode_of(uint16_t first_unit)
{
    return (js_opcode)(first_unit & 0xff);
}

/* The units of an operand; for a list, those of its count. */
JS_INLINE uint32_t js_operand_size(char letter)
{
    switch (letter) {
    case 'i':
    case 'j':
    case 'k':
    case 's':
    case 'g':
    case 'c':
    case 't':
        return 2;
    default:
        return 1;
    }
}

/* Whether the next instruction can run after this one. */
bool js_opcode_falls_through(js_opcode opcode);

/* Whether it needs a position and a handler. Running out of memory counts as throwing. */
bool js_opcode_can_throw(js_opcode opcode);

/* The jump that is taken just when this one is not, or JS_OPCODE_COUNT. */
js_opcode js_opcode_opposite(js_opcode opcode);

/* Reads an encoded instruction. The members of a list come as operands of their own, `r` or `j`,
 * after its count. */
typedef struct js_operand_reader {
    const uint16_t *at;
    const char *format;
    uint32_t list_left;
    char letter;
    uint32_t value;
} js_operand_reader;

js_operand_reader js_operands_of(const uint16_t *instruction);
bool js_next_operand(js_operand_reader *reader);

/* The entry whose first word this is, or NULL. */
const js_pool_entry *js_entry_at_word(const js_unit *unit, uint32_t word);

void js_print_entry(const js_pool_entry *entry, FILE *to);

#endif
