#include "zone/survey.h"

#include "zone/state.h"

static size_t used_bytes(const tn_chunk *chunk, const char *start, const tn_zone_state *zone)
{
    if ((const char *)zone->current == start)
        return (uintptr_t)zone->bump.impl_cursor - (uintptr_t)start - sizeof *chunk;
    return chunk->epoch ? chunk->used_bytes : 0;
}

void tn_zones_survey(tn_reader *reader, tn_plot span,
                     void (*visit)(void *context, tn_plot chunk, const char *name), void *context)
{
    for (size_t offset = 0; offset < span.size;) {
        tn_plot plot = {.start = span.start + offset, .kind = TN_PLOT_CHUNK_POOL};
        tn_chunk chunk = {0};
        tn_zone_state zone;
        tn_os_read(reader, &chunk, plot.start, sizeof chunk);
        plot.size = plot.committed_bytes =
            chunk.size == TN_CHUNK_SMALL ? TN_CHUNK_SMALL : span.size - offset;
        bool has_zone = chunk.zone && tn_os_read(reader, &zone, chunk.zone, sizeof zone);
        if (has_zone) {
            plot.kind = TN_PLOT_ZONE;
            plot.used_bytes = tn_min(used_bytes(&chunk, plot.start, &zone), plot.size);
            zone.name.text[sizeof zone.name.text - 1] = '\0';
        }
        visit(context, plot, has_zone ? zone.name.text : NULL);
        offset += plot.size;
    }
}
