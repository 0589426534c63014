/* A record is two or four numbers, seven bits to a byte: the distance from the last record's
 * offset, plus one, doubled, and plus one if there is a subject; the distance from the last caret;
 * and the subject's distance from the caret and its length. A zero ends the table. */
#include "bytecode/positions.h"

static void write_number(js_job *job, js_position_writer *writer, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *JS_PUSH(job, writer->bytes) = (uint8_t)(number | 0x80);
    *JS_PUSH(job, writer->bytes) = (uint8_t)number;
}

static uint32_t read_number(const uint8_t **at)
{
    uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* The sign goes in the lowest bit. */
static void write_distance(js_job *job, js_position_writer *writer, uint32_t distance)
{
    write_number(job, writer, distance << 1 ^ (0 - (distance >> 31)));
}

static uint32_t read_distance(const uint8_t **at)
{
    uint32_t number = read_number(at);
    return number >> 1 ^ (0 - (number & 1));
}

void js_positions_add(js_job *job, js_position_writer *writer, uint32_t offset,
                      js_position position)
{
    if (!memcmp(&position, &writer->last, sizeof position))
        return;
    bool has_subject = position.subject_end > position.subject_start;
    write_number(job, writer, (offset - writer->offset + 1) << 1 | has_subject);
    write_distance(job, writer, position.caret - writer->last.caret);
    if (has_subject) {
        write_distance(job, writer, position.subject_start - position.caret);
        write_number(job, writer, position.subject_end - position.subject_start);
    }
    writer->offset = offset;
    writer->last = position;
}

void js_positions_end(js_job *job, js_position_writer *writer)
{
    write_number(job, writer, 0);
}

js_position js_unit_position(const js_unit *unit, uint32_t offset)
{
    js_position position = {0};
    uint32_t reached = 0;
    for (const uint8_t *at = unit->positions; *at;) {
        uint32_t head = read_number(&at);
        reached += (head >> 1) - 1;
        if (reached > offset)
            break;
        position = (js_position){.caret = position.caret + read_distance(&at)};
        if (head & 1) {
            position.subject_start = position.caret + read_distance(&at);
            position.subject_end = position.subject_start + read_number(&at);
        }
    }
    return position;
}
