#include "inspect/sites.h"

#include "base/options.h"
#include "base/text.h"
#include "gc/client.h"
#include "gc/sampling.h"
#include "inspect/ranking.h"
#include "os/trace.h"

#include <limits.h>
#include <sys/auxv.h>
#include <tenure/inspect.h>
#include <unistd.h>

void tn_profile_start(void)
{
    tn_sampler_start(tn_option_get(TN_OPTION_PROFILE_PERIOD), gc_name_frames);
}

typedef struct reading {
    tn_sites *sites;
    size_t top_count;
    tn_map locations; /* by frame */
    tn_map functions; /* by start; or by a named frame with no line */
} reading;

size_t tn_sites_add_text(tn_sites *sites, const char *text)
{
    size_t number = *text ? tn_catalog_add(&sites->texts, text, strlen(text)) : 0;
    sites->has_failed |= *text && !number;
    return number;
}

/* Returns the position of the item with `key`. `*added` is that item if it is new, or NULL. */
static size_t find_or_add(tn_sites *sites, tn_map *map, tn_vector *items, size_t item_size,
                          uint64_t key, void **added)
{
    size_t position = tn_map_get(map, key);
    *added = position ? NULL : tn_vector_extend(items, item_size, 1);
    if (*added && tn_map_set(map, key, items->count))
        position = items->count;
    sites->has_failed |= !position;
    return position;
}

/* ---- Copying, under the sampler's lock ---- */

static size_t add_named_function(reading *r, const tn_samples *samples, uint64_t frame)
{
    tn_sites *sites = r->sites;
    void *added;
    size_t position = find_or_add(sites, &r->functions, &sites->functions, sizeof(tn_function),
                                  frame >> 32 << 32, &added);
    if (added) {
        const char *name =
            tn_catalog_at(&samples->functions, (frame & ~TN_FRAME_NAMED) >> 32, NULL);
        *(tn_function *)added =
            (tn_function){.name = tn_sites_add_text(sites, name),
                          .file = tn_sites_add_text(sites, name + strlen(name) + 1)};
    }
    return position;
}

static void copy_site(reading *r, const tn_samples *samples, size_t number)
{
    tn_sites *sites = r->sites;
    size_t size;
    const uint64_t *stack = tn_catalog_at(&samples->stacks, number, &size);
    size_t count = size / sizeof *stack - 1, first = sites->frames.count;
    uint64_t *frames = tn_vector_extend(&sites->frames, sizeof *frames, count);
    tn_named_site *site = frames ? TN_VECTOR_ADD(&sites->sites, tn_named_site) : NULL;
    sites->has_failed |= !site;
    if (!site)
        return;
    *site = (tn_named_site){((const tn_site *)samples->sites.items)[number - 1], (tn_part)*stack++,
                            first, count};
    for (size_t i = 0; i < count; i++) {
        void *added;
        frames[i] = find_or_add(sites, &r->locations, &sites->locations, sizeof(tn_location),
                                stack[i], &added);
        if (added && stack[i] & TN_FRAME_NAMED)
            *(tn_location *)added =
                (tn_location){0, add_named_function(r, samples, stack[i]), (uint32_t)stack[i]};
        else if (added)
            *(tn_location *)added = (tn_location){.address = stack[i] - 1};
    }
}

static void copy_sites(const tn_samples *samples, void *context)
{
    reading *r = context;
    tn_pair allocating[TN_SITES_TOP_MOST], holding[TN_SITES_TOP_MOST];
    size_t count = 0;
    for (size_t number = 1; number <= tn_catalog_count(&samples->stacks); number++) {
        const tn_site *site = (const tn_site *)samples->sites.items + number - 1;
        if (!r->top_count)
            copy_site(r, samples, number);
        tn_top_insert(holding, count, r->top_count, (tn_pair){site->in_use.bytes, number});
        count = tn_top_insert(allocating, count, r->top_count,
                              (tn_pair){site->allocated.bytes, number});
    }
    for (size_t i = 0; i < count; i++) {
        bool is_in_both = false;
        for (size_t j = 0; j < count; j++)
            is_in_both |= allocating[j].value == holding[i].value;
        copy_site(r, samples, allocating[i].value);
        if (holding[i].key && !is_in_both)
            copy_site(r, samples, holding[i].value);
    }
}

/* ---- Naming the frames of machine code ---- */

static void name_function(void *context, const char *name, uintptr_t start, size_t size)
{
    reading *r = context;
    size_t position = size ? tn_map_get(&r->functions, start) : 0;
    if (position && !tn_sites_function(r->sites, position)->name && !strstr(name, ".localalias"))
        tn_sites_function(r->sites, position)->name = tn_sites_add_text(r->sites, name);
}

/* Reads each module's symbols once. */
static size_t find_module(reading *r, uintptr_t address)
{
    tn_sites *sites = r->sites;
    TN_VECTOR_EACH (const tn_named_module, known, &sites->modules)
        if (address >= known->module.start && address < known->module.end)
            return (size_t)(known - (const tn_named_module *)sites->modules.items) + 1;
    tn_module module;
    if (!tn_os_find_module(address, &module))
        return 0;
    tn_named_module *added = TN_VECTOR_ADD(&sites->modules, tn_named_module);
    sites->has_failed |= !added;
    if (!added)
        return 0;
    char program[PATH_MAX] = "";
    if (!*module.path && readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        *program = '\0';
    *added =
        (tn_named_module){module, tn_sites_add_text(sites, *module.path ? module.path : program)};
    tn_os_visit_functions(&module, name_function, r);
    return sites->modules.count;
}

/* A stripped file names only the functions that it exports. */
static void name_by_place(tn_sites *sites, tn_function *function)
{
    char name[128];
    tn_text text = {name, sizeof name};
    if (function->module) {
        const tn_named_module *home =
            (const tn_named_module *)sites->modules.items + function->module - 1;
        tn_text_add(&text, "%.100s+%#zx", basename(tn_sites_text(sites, home->path)),
                    (size_t)(function->start - home->module.base));
    } else {
        tn_text_add(&text, "%#zx", (size_t)function->start);
    }
    function->name = tn_sites_add_text(sites, name);
}

static void name_machine_frames(reading *r)
{
    tn_sites *sites = r->sites;
    TN_VECTOR_EACH (tn_location, location, &sites->locations) {
        if (!location->address)
            continue;
        uintptr_t start = tn_os_function_of(location->address + 1);
        start = start ? start : location->address;
        void *added;
        location->function = find_or_add(sites, &r->functions, &sites->functions,
                                         sizeof(tn_function), start, &added);
        if (added)
            *(tn_function *)added = (tn_function){.start = start};
    }
    find_module(r, getauxval(AT_ENTRY)); /* pprof takes the first for the program */
    TN_VECTOR_EACH (tn_function, function, &sites->functions) {
        function->module = function->start ? find_module(r, function->start) : 0;
        if (function->start && !function->name)
            name_by_place(sites, function);
    }
}

/* What is left of an allocator's frames when it has not been inlined, or wraps another. */
static bool is_allocator(const char *name)
{
    static const char starts[][16] = {"tn_impl_",  "tn_new",      "tn_zone_",
                                      "tn_heap_",  "tn_scratch_", "tn_primary_",
                                      "tn_route_", "_Znwm",       "_Znam"};
    static const char wholes[][20] = {
        "tn_aligned_alloc", "reallocarray", "valloc",         "pvalloc",     "malloc",
        "calloc",           "realloc",      "posix_memalign", "memalign",    "aligned_alloc",
        "tn_malloc",        "tn_calloc",    "tn_realloc",     "tn_allocate", "tn_resize"};
    bool is_found = false;
    name += strncmp(name, "__libc_", 7) ? 0 : 7; /* the drop-in's aliases */
    for (size_t i = 0; i < TN_COUNT_OF(starts); i++)
        is_found |= !strncmp(name, starts[i], strlen(starts[i]));
    size_t length = strcspn(name, "."); /* a compiler may add a suffix */
    for (size_t i = 0; i < TN_COUNT_OF(wholes); i++)
        is_found |= strlen(wholes[i]) == length && !strncmp(name, wholes[i], length);
    return is_found;
}

static void drop_allocators(tn_sites *sites)
{
    TN_VECTOR_EACH (tn_named_site, site, &sites->sites) {
        while (site->frame_count > 1) {
            const tn_location *leaf = tn_sites_frame(sites, site, 0);
            if (!leaf->address ||
                !is_allocator(tn_sites_text(sites, tn_sites_function(sites, leaf->function)->name)))
                break;
            site->first_frame++;
            site->frame_count--;
        }
    }
}

static void reap(tn_gc *gc, void *unused)
{
    (void)unused;
    gc_samples_reap(gc, false);
}

void tn_sites_read(tn_sites *sites, size_t top_count)
{
    *sites = (tn_sites){0};
    reading r = {.sites = sites, .top_count = top_count};
    gc_heaps_visit_locked(!top_count, reap, NULL);
    tn_sampler_read(copy_sites, &r);
    if (!sites->has_failed)
        name_machine_frames(&r);
    if (!sites->has_failed)
        drop_allocators(sites);
    tn_map_destroy(&r.locations);
    tn_map_destroy(&r.functions);
}

void tn_sites_destroy(tn_sites *sites)
{
    tn_vector *vectors[] = {&sites->sites, &sites->frames, &sites->locations, &sites->functions,
                            &sites->modules};
    for (size_t i = 0; i < TN_COUNT_OF(vectors); i++)
        tn_vector_destroy(vectors[i]);
    tn_catalog_destroy(&sites->texts);
}
