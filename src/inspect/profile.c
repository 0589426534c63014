/* The allocation profile, as pprof's profile.proto. The numbers below are its fields'. The library
 * needs only libc, so it is encoded here, and is not compressed. */
#include "inspect/writers.h"

#include "inspect/sites.h"
#include "os/clock.h"

#include <errno.h>

enum {
    SAMPLE_TYPE = 1,
    SAMPLE,
    MAPPING,
    LOCATION,
    FUNCTION,
    STRING,
    TIME_NS = 9,
    PERIOD_TYPE = 11,
    PERIOD,
    DEFAULT_SAMPLE_TYPE = 14
};

enum { WIRE_NUMBER = 0, WIRE_BYTES = 2 };

/* The longest is a sample, with a field of at most 11 bytes for each frame. */
typedef struct message {
    size_t length;
    uint8_t bytes[11 * TN_SAMPLE_FRAMES + 128];
} message;

static void add_varint(message *m, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        m->bytes[m->length++] = (uint8_t)(value | 0x80);
    m->bytes[m->length++] = (uint8_t)value;
}

static void add_number(message *m, unsigned field, uint64_t value)
{
    add_varint(m, field << 3 | WIRE_NUMBER);
    add_varint(m, value);
}

/* Adds the fields from 1 on. */
static void add_numbers(message *m, const uint64_t *values, size_t count)
{
    for (unsigned i = 0; i < count; i++)
        add_number(m, i + 1, values[i]);
}

#define ADD_NUMBERS(m, ...)                         \
    add_numbers(m, (const uint64_t[]){__VA_ARGS__}, \
                sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static void add_message(message *m, unsigned field, const message *inner)
{
    add_varint(m, field << 3 | WIRE_BYTES);
    add_varint(m, inner->length);
    memcpy(m->bytes + m->length, inner->bytes, inner->length);
    m->length += inner->length;
}

static void put_field(tn_output *out, unsigned field, const void *bytes, size_t size)
{
    message start = {0};
    add_varint(&start, field << 3 | WIRE_BYTES);
    add_varint(&start, size);
    tn_put_bytes(out, start.bytes, start.length);
    tn_put_bytes(out, bytes, size);
}

static void put_value_type(tn_output *out, tn_sites *sites, unsigned field, const char *type,
                           const char *unit)
{
    message m = {0};
    ADD_NUMBERS(&m, tn_sites_add_text(sites, type), tn_sites_add_text(sites, unit));
    put_field(out, field, m.bytes, m.length);
}

static void put_heading(tn_output *out, tn_sites *sites)
{
    put_value_type(out, sites, SAMPLE_TYPE, "alloc_objects", "count");
    put_value_type(out, sites, SAMPLE_TYPE, "alloc_space", "bytes");
    put_value_type(out, sites, SAMPLE_TYPE, "inuse_objects", "count");
    put_value_type(out, sites, SAMPLE_TYPE, "inuse_space", "bytes");
    put_value_type(out, sites, PERIOD_TYPE, "space", "bytes");
    message m = {0};
    add_number(&m, PERIOD, TN_PEEK(tn_sample_period));
    add_number(&m, TIME_NS, tn_os_wall_ns());
    add_number(&m, DEFAULT_SAMPLE_TYPE, tn_sites_add_text(sites, "inuse_space"));
    tn_put_bytes(out, m.bytes, m.length);
}

static void put_sample(tn_output *out, tn_sites *sites, const tn_named_site *site)
{
    enum { LOCATION_ID = 1, VALUE, LABEL };
    message m = {0}, label = {0};
    for (size_t i = 0; i < site->frame_count; i++)
        add_number(&m, LOCATION_ID, ((const uint64_t *)sites->frames.items)[site->first_frame + i]);
    const tn_amount amounts[] = {site->amounts.allocated, site->amounts.in_use};
    for (size_t i = 0; i < TN_COUNT_OF(amounts); i++) {
        add_number(&m, VALUE, amounts[i].bytes ? (uint64_t)(amounts[i].count + 0.5) : 0);
        add_number(&m, VALUE, amounts[i].bytes);
    }
    ADD_NUMBERS(&label, tn_sites_add_text(sites, "allocator"),
                tn_sites_add_text(sites, tn_part_name(site->part)));
    add_message(&m, LABEL, &label);
    put_field(out, SAMPLE, m.bytes, m.length);
}

static void put_places(tn_output *out, const tn_sites *sites)
{
    enum { LINE = 4, HAS_FUNCTIONS = 7 };
    uint64_t id = 0;
    TN_VECTOR_EACH (const tn_named_module, named, &sites->modules) {
        message m = {0};
        id++;
        ADD_NUMBERS(&m, id, named->module.start, named->module.end, named->module.file_offset,
                    named->path);
        add_number(&m, HAS_FUNCTIONS, true);
        put_field(out, MAPPING, m.bytes, m.length);
    }
    id = 0;
    TN_VECTOR_EACH (const tn_location, location, &sites->locations) {
        message m = {0}, line = {0};
        id++;
        ADD_NUMBERS(&m, id, tn_sites_function(sites, location->function)->module,
                    location->address);
        ADD_NUMBERS(&line, location->function, location->line);
        add_message(&m, LINE, &line);
        put_field(out, LOCATION, m.bytes, m.length);
    }
    /* pprof demangles a name that is the same as the system's, and would cut a script's at a "(".
     */
    id = 0;
    TN_VECTOR_EACH (const tn_function, function, &sites->functions) {
        message m = {0};
        id++;
        ADD_NUMBERS(&m, id, function->name, function->start ? function->name : 0, function->file);
        put_field(out, FUNCTION, m.bytes, m.length);
    }
}

void tn_put_profile(tn_output *out)
{
    tn_sites sites;
    tn_sites_read(&sites, 0);
    if (!sites.has_failed) {
        put_heading(out, &sites);
        TN_VECTOR_EACH (const tn_named_site, site, &sites.sites)
            put_sample(out, &sites, site);
        put_places(out, &sites);
        for (size_t number = 0; number <= tn_catalog_count(&sites.texts); number++)
            put_field(out, STRING, tn_sites_text(&sites, number),
                      strlen(tn_sites_text(&sites, number)));
    }
    if (sites.has_failed)
        tn_output_fail(out, ENOMEM);
    tn_sites_destroy(&sites);
}
