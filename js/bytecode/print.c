/* The disassembler. */
#include <inttypes.h>

#include "bytecode/instruction.h"
#include "text/numbers.h"

#define NAME(name, format) #name,
static const char opcode_names[JS_OPCODE_COUNT][32] = {JS_OPCODES(NAME)};
#undef NAME

enum { LONGEST_TEXT = 60 };

static void print_text(js_chars text, FILE *to)
{
    for (uint32_t i = 0; i < JS_MIN(text.length, LONGEST_TEXT); i++) {
        uint16_t unit = js_chars_at(text, i);
        if (unit >= ' ' && unit <= '~')
            fputc(unit, to);
        else
            fprintf(to, "\\u%04x", unit);
    }
    if (text.length > LONGEST_TEXT)
        fputs("...", to);
}

static void print_texts(const js_pool_entry *entry, FILE *to)
{
    fputc('{', to);
    for (uint32_t i = 0; i < entry->count; i++) {
        fputs(i ? ", " : "", to);
        print_text(entry->texts[i], to);
    }
    fputc('}', to);
}

void js_print_entry(const js_pool_entry *entry, FILE *to)
{
    char digits[JS_NUMBER_BUFFER_SIZE];
    switch (entry->kind) {
    case JS_POOL_NUMBER:
        js_format_number(entry->number, digits);
        fputs(digits, to);
        break;
    case JS_POOL_STRING:
        fputc('"', to);
        print_text(entry->text, to);
        fputc('"', to);
        break;
    case JS_POOL_BIGINT:
        print_text(entry->text, to);
        fputc('n', to);
        break;
    case JS_POOL_PROPERTY_SITE:
        fputc('.', to);
        JS_FALLTHROUGH;
    case JS_POOL_GLOBAL_SITE:
        print_text(entry->text, to);
        break;
    case JS_POOL_FUNCTION:
        fputs("function ", to);
        print_text(entry->function->name, to);
        fprintf(to, "@%" PRIu32, entry->function->start);
        break;
    case JS_POOL_KEYS:
    case JS_POOL_REGEXP:
    case JS_POOL_TEMPLATE:
        print_texts(entry, to);
        break;
    default:
        fprintf(to, "k%" PRIu32, entry->word);
    }
}

static const char *special_name(uint32_t special)
{
    switch (special) {
    case JS_SPECIAL_HOLE:
        return "hole";
    case JS_SPECIAL_NULL:
        return "null";
    case JS_SPECIAL_FALSE:
        return "false";
    case JS_SPECIAL_TRUE:
        return "true";
    default:
        return "undefined";
    }
}

static void print_number(js_opcode opcode, uint32_t number, FILE *to)
{
    if (opcode == JS_OP_load_special || opcode == JS_OP_jump_if_special ||
        opcode == JS_OP_jump_unless_special)
        fputs(special_name(number), to);
    else if (opcode == JS_OP_jump_if_type || opcode == JS_OP_jump_unless_type)
        fputs(js_type_test_names[number], to);
    else
        fprintf(to, "%" PRIu32, number);
}

static void print_operand(const js_unit *unit, uint32_t offset, js_operand_reader operand, FILE *to)
{
    switch (operand.letter) {
    case 'n':
        print_number(js_opcode_of(unit->instructions[offset]), operand.value, to);
        break;
    case 'i':
        fprintf(to, "%" PRId32, (int32_t)operand.value);
        break;
    case 'j':
        fprintf(to, "@%" PRIu32, offset + operand.value);
        break;
    case 'k':
    case 's':
    case 'g':
        js_print_entry(js_entry_at_word(unit, operand.value), to);
        break;
    case 'v':
    case 't':
        fprintf(to, "[%" PRIu32 "]", operand.value);
        break;
    default:
        fprintf(to, "%sr%" PRIu32 "%s", strchr("wW", operand.letter) ? "-> " : "", operand.value,
                strchr("RWM", operand.letter) ? "+" : "");
    }
}

static void print_instruction(const js_unit *unit, uint32_t offset, FILE *to)
{
    const uint16_t *instruction = unit->instructions + offset;
    fprintf(to, "%6" PRIu32 "  %s", offset, opcode_names[js_opcode_of(*instruction)]);
    for (js_operand_reader operand = js_operands_of(instruction); js_next_operand(&operand);) {
        if (operand.letter != 'c') {
            fputc(' ', to);
            print_operand(unit, offset, operand, to);
        }
    }
    fputc('\n', to);
}

void js_unit_print(const js_unit *unit, FILE *to)
{
    fprintf(to, "  parameters %u, cleared %u, registers %u, pool words %" PRIu32 ", bytes %zu\n",
            unit->parameter_count, unit->cleared_count, unit->register_count, unit->pool_words,
            unit->size_bytes);
    for (uint32_t offset = 0; offset < unit->instruction_units;
         offset += js_instruction_size(unit->instructions + offset))
        print_instruction(unit, offset, to);
    for (uint32_t i = 0; i < unit->handler_count; i++)
        fprintf(to, "  from @%" PRIu32 " to @%" PRIu32 ", catch at @%" PRIu32 "\n",
                unit->handlers[i].start, unit->handlers[i].end, unit->handlers[i].target);
}
