/* Gives a draft's instructions their final form, and makes the tables that depend on it. */
#include "bytecode/draft.h"
#include "bytecode/positions.h"

/* A jump's distance is an int32. */
enum { MAX_INSTRUCTION_UNITS = 1 << 30 };

typedef struct encoder {
    js_draft *draft;
    uint32_t *offsets;     /* of each label */
    uint32_t *live_counts; /* likewise */
    bool *has_word;        /* for each entry */
    uint16_t *at;
    js_pool_entry *entries; /* those that are used */
    JS_ARRAY(js_handler) handlers;
    js_position_writer positions;
} encoder;

static uint32_t size_of(const js_draft *draft, const js_instruction *instruction)
{
    const char *format = js_draft_format(instruction);
    uint32_t size = format == js_opcode_formats[js_opcode_of(instruction->first_unit)] ? 1 : 3;
    for (unsigned i = 0; format[i]; i++) {
        uint32_t units = js_operand_size(format[i]);
        size += units;
        if (format[i] == 'v' || format[i] == 't')
            size += units * draft->lists.items[instruction->operands[i]];
    }
    return size;
}

static uint32_t place_labels(encoder *e)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < e->draft->code.count; i++) {
        const js_instruction *instruction = &e->draft->code.items[i];
        js_job_check_halt(e->draft->job);
        if (js_is_label(instruction)) {
            e->offsets[instruction->operands[0]] = offset;
            e->live_counts[instruction->operands[0]] = instruction->operands[1];
        } else {
            offset += size_of(e->draft, instruction);
        }
        if (offset > MAX_INSTRUCTION_UNITS)
            js_job_fail(e->draft->job, JS_FAULT_LIMIT, instruction->position.caret,
                        "A function has too much code");
    }
    return offset;
}

static void write_wide(encoder *e, uint32_t operand)
{
    memcpy(e->at, &operand, sizeof operand);
    e->at += 2;
}

static uint32_t take_words(encoder *e, uint32_t count)
{
    e->draft->unit.pool_words += count;
    return e->draft->unit.pool_words - count;
}

/* Words are given in the order of first use, so what runs together lies together. */
static uint32_t word_of(encoder *e, uint32_t index)
{
    js_pool_entry *drafted = &e->draft->entries.items[index];
    if (!e->has_word[index]) {
        js_pool_kind kind = drafted->kind;
        drafted->word = take_words(e, kind == JS_POOL_PROPERTY_SITE ? JS_PROPERTY_SITE_WORDS
                                      : kind == JS_POOL_GLOBAL_SITE ? JS_GLOBAL_SITE_WORDS
                                                                    : 1);
        e->has_word[index] = true;
        e->entries[e->draft->unit.entry_count++] = *drafted;
    }
    return drafted->word;
}

static void write_operand(encoder *e, char letter, uint32_t operand, uint32_t offset)
{
    const uint32_t *lists = e->draft->lists.items;
    switch (letter) {
    case 'i':
        write_wide(e, operand);
        break;
    case 'j':
        write_wide(e, e->offsets[operand] - offset);
        break;
    case 'k':
    case 's':
    case 'g':
        write_wide(e, word_of(e, operand));
        break;
    case 'v':
        for (uint32_t i = 0; i <= lists[operand]; i++)
            *e->at++ = (uint16_t)lists[operand + i];
        break;
    case 't':
        write_wide(e, lists[operand]);
        for (uint32_t i = 1; i <= lists[operand]; i++)
            write_wide(e, e->offsets[lists[operand + i]] - offset);
        break;
    default:
        JS_ASSERT(operand <= UINT16_MAX);
        *e->at++ = (uint16_t)operand;
    }
}

static void write_instruction(encoder *e, const js_instruction *instruction, uint32_t offset)
{
    const char *format = js_draft_format(instruction);
    *e->at++ = instruction->first_unit;
    if (format != js_opcode_formats[js_opcode_of(instruction->first_unit)])
        write_wide(e, take_words(e, JS_CALL_SITE_WORDS));
    for (unsigned i = 0; format[i]; i++)
        write_operand(e, format[i], instruction->operands[i], offset);
}

/* The ranges never overlap: each is a run in which all that can throw has the same handler. */
static void write_instructions(encoder *e)
{
    js_job *job = e->draft->job;
    const uint16_t *start = e->at;
    js_label handler = JS_NO_LABEL;
    for (uint32_t i = 0; i < e->draft->code.count; i++) {
        const js_instruction *instruction = &e->draft->code.items[i];
        if (js_is_label(instruction))
            continue;
        uint32_t offset = (uint32_t)(e->at - start);
        js_job_check_halt(job);
        write_instruction(e, instruction, offset);
        if (!js_opcode_can_throw(js_opcode_of(instruction->first_unit)))
            continue;
        js_positions_add(job, &e->positions, offset, instruction->position);
        if (instruction->handler && instruction->handler != handler)
            *JS_PUSH(job, e->handlers) =
                (js_handler){.start = offset,
                             .target = e->offsets[instruction->handler],
                             .live_count = e->live_counts[instruction->handler]};
        handler = instruction->handler;
        if (handler)
            e->handlers.items[e->handlers.count - 1].end = (uint32_t)(e->at - start);
    }
    js_positions_end(job, &e->positions);
}

void js_encode(js_draft *draft)
{
    js_job *job = draft->job;
    js_unit *unit = &draft->unit;
    encoder e = {
        .draft = draft,
        .offsets = js_job_allocate(job, draft->last_label + 1, sizeof(uint32_t)),
        .live_counts = js_job_allocate(job, draft->last_label + 1, sizeof(uint32_t)),
        .has_word = js_job_allocate(job, draft->entries.count, sizeof(bool)),
        .entries = js_job_allocate(job, draft->entries.count, sizeof(js_pool_entry)),
    };
    unit->instruction_units = place_labels(&e);
    e.at = unit->instructions = js_job_allocate(job, unit->instruction_units, sizeof(uint16_t));
    write_instructions(&e);
    unit->entries = e.entries;
    unit->handlers = e.handlers.items;
    unit->handler_count = e.handlers.count;
    unit->positions = e.positions.bytes.items;
    draft->position_bytes = e.positions.bytes.count;
}
