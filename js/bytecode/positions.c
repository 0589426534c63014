/* A table is a count of marks, the marks, the records and a zero. Numbers have seven bits to a
 * byte.
 *
 * A record is two or four numbers: the distance from the last record's offset, plus one, doubled,
 * and plus one if there is a subject; the distance from the last caret; and the subject's distance
 * from the caret and its length. The first record, and each that is marked, measures from zero. */
#include "bytecode/positions.h"

enum { RECORDS_PER_MARK = 128 };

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
    if (writer->record_count++ == RECORDS_PER_MARK) {
        *JS_PUSH(job, writer->marks) = (js_position_mark){offset, writer->bytes.count};
        writer->record_count = 1;
        writer->offset = writer->last.caret = 0;
    }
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

static void write_bytes(js_job *job, js_position_writer *writer, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *JS_PUSH(job, writer->bytes) = ((const uint8_t *)bytes)[i];
}

void js_positions_end(js_job *job, js_position_writer *writer)
{
    js_position_writer table = {0};
    write_number(job, &table, writer->marks.count);
    write_bytes(job, &table, writer->marks.items, writer->marks.count * sizeof(js_position_mark));
    write_bytes(job, &table, writer->bytes.items, writer->bytes.count);
    write_number(job, &table, 0);
    *writer = table;
}

/* The last record from which reading can start that is not past `offset`, or else the first. */
static const uint8_t *start_of_reading(const uint8_t *table, uint32_t offset)
{
    size_t count = read_number(&table), low = 0, high = count, byte = 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        js_position_mark mark;
        memcpy(&mark, table + middle * sizeof mark, sizeof mark);
        if (mark.offset <= offset) {
            byte = mark.byte;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return table + count * sizeof(js_position_mark) + byte;
}

/* The next marked record is past `offset` by itself, so reading stops there at the latest. */
js_position js_unit_position(const js_unit *unit, uint32_t offset)
{
    js_position position = {0};
    uint32_t reached = 0;
    for (const uint8_t *at = start_of_reading(unit->positions, offset); *at;) {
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
