/* Copies encoded drafts out of the zone. The same walk runs twice: with no block, to measure. */
#include "bytecode/draft.h"

typedef struct packer {
    const js_job *job;
    char *block;
    size_t size_bytes;
} packer;

static void *reserve(packer *p, size_t size_bytes, size_t alignment)
{
    size_t offset = (p->size_bytes + alignment - 1) & ~(alignment - 1);
    p->size_bytes = offset + size_bytes;
    return p->block ? p->block + offset : NULL;
}

#define RESERVE(p, type, count) ((type *)reserve(p, (count) * sizeof(type), _Alignof(type)))

static void *copy(packer *p, const void *from, size_t count, size_t item_size)
{
    void *to = reserve(p, count * item_size, item_size & -item_size);
    return to && count ? memcpy(to, from, count * item_size) : to;
}

static js_chars pack_text(packer *p, js_chars text)
{
    js_chars source = p->job->compilation->source;
    size_t source_bytes = (size_t)source.length << source.is_wide;
    if (text.data && (uintptr_t)text.data - (uintptr_t)source.data >= source_bytes)
        text.data = copy(p, text.data, text.length, (size_t)1 << text.is_wide);
    return text;
}

static const js_chars *pack_texts(packer *p, const js_chars *texts, uint32_t count)
{
    js_chars *packed = RESERVE(p, js_chars, count);
    for (uint32_t i = 0; i < count; i++) {
        js_chars text = pack_text(p, texts[i]);
        if (packed)
            packed[i] = text;
    }
    return packed;
}

static js_unit *pack_draft(packer *p, const js_draft *draft, js_unit *packed);

static const js_function_info *pack_function(packer *p, const js_draft_function *inner)
{
    const js_function *function = inner->function;
    js_function_info *packed = RESERVE(p, js_function_info, 1);
    js_function_info info = {
        .name = pack_text(p, function->name),
        .start = function->start,
        .end = function->end,
        .length = function->length,
        .flags = function->flags,
        .summary = function->summary,
        .enclosing = inner->scope->description,
    };
    if (inner->draft)
        info.unit = pack_draft(p, inner->draft, RESERVE(p, js_unit, 1));
    if (packed)
        *packed = info;
    return packed;
}

static js_pool_entry pack_entry(packer *p, js_pool_entry entry)
{
    switch (entry.kind) {
    case JS_POOL_NUMBER:
        break;
    case JS_POOL_FUNCTION:
        entry.function = pack_function(p, entry.enclosing);
        break;
    case JS_POOL_KEYS:
    case JS_POOL_REGEXP:
    case JS_POOL_TEMPLATE:
        entry.texts = pack_texts(p, entry.texts, entry.count);
        break;
    case JS_POOL_SLOTS:
        entry.slots = copy(p, entry.slots, entry.count, sizeof *entry.slots);
        break;
    case JS_POOL_EVAL_SCOPE:
        entry.enclosing = ((const js_scope *)entry.enclosing)->description;
        break;
    default:
        entry.text = pack_text(p, entry.text);
    }
    return entry;
}

static const js_pool_entry *pack_entries(packer *p, const js_unit *unit)
{
    js_pool_entry *packed = RESERVE(p, js_pool_entry, unit->entry_count);
    for (uint32_t i = 0; i < unit->entry_count; i++) {
        js_pool_entry entry = pack_entry(p, unit->entries[i]);
        if (packed)
            packed[i] = entry;
    }
    return packed;
}

static const js_global_declaration *pack_globals(packer *p, const js_unit *unit)
{
    js_global_declaration *packed = RESERVE(p, js_global_declaration, unit->global_count);
    for (uint32_t i = 0; i < unit->global_count; i++) {
        js_chars name = pack_text(p, unit->globals[i].name);
        if (packed)
            packed[i] = (js_global_declaration){name, unit->globals[i].kind};
    }
    return packed;
}

static const js_module_entry *pack_names(packer *p, const js_module_entry *entries, uint32_t count)
{
    js_module_entry *packed = RESERVE(p, js_module_entry, count);
    for (uint32_t i = 0; i < count; i++) {
        js_module_entry entry = entries[i];
        entry.export_name = pack_text(p, entry.export_name);
        entry.import_name = pack_text(p, entry.import_name);
        if (packed)
            packed[i] = entry;
    }
    return packed;
}

static const js_module_info *pack_module(packer *p, js_module_info info)
{
    js_module_info *packed = RESERVE(p, js_module_info, 1);
    info.requests = pack_texts(p, info.requests, info.request_count);
    info.imports = pack_names(p, info.imports, info.import_count);
    info.local_exports = pack_names(p, info.local_exports, info.local_export_count);
    info.indirect_exports = pack_names(p, info.indirect_exports, info.indirect_export_count);
    info.star_exports = pack_names(p, info.star_exports, info.star_export_count);
    if (packed)
        *packed = info;
    return packed;
}

/* It recurs no deeper than the compiler did, with far smaller frames. */
static js_unit *pack_draft(packer *p, const js_draft *draft, js_unit *packed)
{
    js_unit unit = draft->unit;
    unit.instructions = copy(p, unit.instructions, unit.instruction_units, sizeof(uint16_t));
    unit.positions = copy(p, unit.positions, draft->position_bytes, 1);
    unit.handlers = copy(p, unit.handlers, unit.handler_count, sizeof(js_handler));
    unit.entries = pack_entries(p, &unit);
    unit.globals = pack_globals(p, &unit);
    if (unit.module)
        unit.module = pack_module(p, *unit.module);
    unit.summaries = p->job->program->summaries;
    if (packed)
        *packed = unit;
    return packed;
}

static js_unit *pack_program(packer *p, const js_draft *draft)
{
    js_unit *unit = RESERVE(p, js_unit, 1);
    void *kept = reserve(p, p->job->program->kept_bytes, 8);
    if (kept)
        js_program_keep(p->job->program, kept);
    return pack_draft(p, draft, unit);
}

js_unit *js_pack_unit(js_draft *draft)
{
    packer measure = {.job = draft->job};
    pack_program(&measure, draft);
    packer writer = {draft->job, tn_heap_alloc(draft->job->compilation->heap, measure.size_bytes),
                     0};
    if (!writer.block)
        return NULL;
    js_unit *unit = pack_program(&writer, draft);
    unit->size_bytes = writer.size_bytes;
    return unit;
}

void js_unit_free(js_unit *unit)
{
    tn_free(unit);
}
