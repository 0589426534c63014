/* A copy of the profile's sites, whose frames have been given functions and names. */
#ifndef TN_INSPECT_SITES_H
#define TN_INSPECT_SITES_H

#include "os/modules.h"
#include "pool/sampler.h"

/* Items refer to each other by their positions from 1, and to texts by their numbers; 0 is none. */

typedef struct tn_named_module {
    tn_module module; /* its `path` is stale */
    size_t path;
} tn_named_module;

typedef struct tn_function {
    size_t name, file;
    size_t module;
    uintptr_t start;
} tn_function;

typedef struct tn_location {
    uintptr_t address; /* within the call; 0 for a frame that a runtime named */
    size_t function;
    unsigned line;
} tn_location;

typedef struct tn_named_site {
    tn_site amounts;
    tn_part part;
    size_t first_frame, frame_count; /* in `frames`, from 0 */
} tn_named_site;

typedef struct tn_sites {
    tn_vector sites;
    tn_vector frames; /* uint64_t: locations, innermost first */
    tn_vector locations, functions, modules;
    tn_catalog texts;
    bool has_failed; /* memory ran out */
} tn_sites;

/* Takes every site; or for a `top_count` that is not 0, that many by what they have allocated and
 * that many by what they have in use. Called with no lock. */
void tn_sites_read(tn_sites *sites, size_t top_count);
void tn_sites_destroy(tn_sites *sites);

#define TN_SITES_TOP_MOST 20

size_t tn_sites_add_text(tn_sites *sites, const char *text);

static inline const char *tn_sites_text(const tn_sites *sites, size_t number)
{
    return number ? tn_catalog_at(&sites->texts, number, NULL) : "";
}

static inline const tn_location *tn_sites_frame(const tn_sites *sites, const tn_named_site *site,
                                                size_t depth)
{
    return (const tn_location *)sites->locations.items +
           ((const uint64_t *)sites->frames.items)[site->first_frame + depth] - 1;
}

static inline tn_function *tn_sites_function(const tn_sites *sites, size_t position)
{
    return (tn_function *)sites->functions.items + position - 1;
}

#endif
