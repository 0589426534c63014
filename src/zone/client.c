/* What zones answer to the pool. */
#include "zone/client.h"

#include "zone/area.h"

static void exit_thread(void)
{
    tn_area_exit_thread();
    tn_chunks_share_own();
}

static bool describe(const tn_span *span, const char *address, tn_text *text)
{
    if (!span || tn_tag_kind(tn_span_tag(span)) != TN_SPAN_ZONE)
        return false;
    const tn_chunk *chunk = tn_chunk_at(span, address);
    const tn_zone_state *zone = chunk->zone;
    if (!zone) {
        tn_text_add(text, "in a free chunk of the chunk pool");
        return true;
    }
    bool is_free = !chunk->epoch || (chunk == zone->current && address >= zone->bump.impl_cursor);
    const char *kind = address < (const char *)(chunk + 1) ? "the header"
                       : is_free                           ? "free space"
                                                           : "a block";
    tn_text_add(text, "in %s, at byte %zu of a %zu-byte chunk, in %s \"%s\" at %p", kind,
                (size_t)(address - (const char *)chunk), chunk->size,
                zone->twin ? "scratch zone" : "zone", zone->name.text, (const void *)zone);
    return true;
}

const tn_client tn_zone_client = {.trim = tn_chunks_trim,
                                  .prune = tn_chunks_prune,
                                  .thread_exit = exit_thread,
                                  .freeze = tn_chunks_freeze,
                                  .describe = describe};
