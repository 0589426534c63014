#include "bytecode/instruction.h"

#define FORMAT(name, format) format,
const char js_opcode_formats[JS_OPCODE_COUNT][JS_FORMAT_SIZE] = {JS_OPCODES(FORMAT)};
#undef FORMAT

const char js_type_test_names[JS_TYPE_ANY_OBJECT + 1][12] = {"undefined", "object",   "boolean",
                                                             "number",    "string",   "symbol",
                                                             "bigint",    "function", "any-object"};

bool js_opcode_falls_through(js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_jump:
    case JS_OP_loop:
    case JS_OP_return_value:
    case JS_OP_return_undefined:
    case JS_OP_return_derived:
    case JS_OP_throw_value:
    case JS_OP_throw_error:
    case JS_OP_async_resolve:
    case JS_OP_async_reject:
        return false;
    default:
        return true;
    }
}

bool js_opcode_can_throw(js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_move:
    case JS_OP_load_int:
    case JS_OP_load_special:
    case JS_OP_load_callee:
    case JS_OP_load_new_target:
    case JS_OP_load_global:
    case JS_OP_load_outer_scope:
    case JS_OP_peek_slot:
    case JS_OP_init_slot:
    case JS_OP_clear_slots:
    case JS_OP_logical_not:
    case JS_OP_jump:
    case JS_OP_jump_if_true ... JS_OP_jump_unless_type:
    case JS_OP_jump_if_same_int:
    case JS_OP_jump_unless_same_int:
    case JS_OP_jump_table:
    case JS_OP_return_value:
    case JS_OP_return_undefined:
    case JS_OP_catch_value:
        return false;
    default:
        return true;
    }
}

/* The table lists each of these jumps just before its opposite. */
js_opcode js_opcode_opposite(js_opcode opcode)
{
    if (opcode < JS_OP_jump_if_true || opcode > JS_OP_jump_unless_same_string)
        return JS_OPCODE_COUNT;
    return JS_OP_jump_if_true + ((opcode - JS_OP_jump_if_true) ^ 1);
}

js_operand_reader js_operands_of(const uint16_t *instruction)
{
    return (js_operand_reader){.at = instruction + 1,
                               .format = js_opcode_formats[js_opcode_of(*instruction)]};
}

bool js_next_operand(js_operand_reader *reader)
{
    if (reader->list_left) {
        reader->list_left--;
        reader->letter = reader->format[-1] == 'v' ? 'r' : 'j';
    } else if (*reader->format) {
        reader->letter = *reader->format++;
    } else {
        return false;
    }
    uint32_t size = js_operand_size(reader->letter);
    reader->value = size == 2 ? js_wide_operand(reader->at) : *reader->at;
    reader->at += size;
    if (reader->letter == 'v' || reader->letter == 't')
        reader->list_left = reader->value;
    return true;
}

uint32_t js_instruction_size(const uint16_t *instruction)
{
    js_operand_reader reader = js_operands_of(instruction);
    while (js_next_operand(&reader))
        continue;
    return (uint32_t)(reader.at - instruction);
}

const js_pool_entry *js_entry_at_word(const js_unit *unit, uint32_t word)
{
    uint32_t low = 0, high = unit->entry_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (unit->entries[middle].word == word)
            return &unit->entries[middle];
        if (unit->entries[middle].word < word)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
