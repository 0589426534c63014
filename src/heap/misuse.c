#include "heap/misuse.h"

#include "base/check.h"
#include "os/memory.h"
#include "pool/mapping.h"

void tn_misuse_double_free(const void *block)
{
    tn_fatal("double free of %p", block);
}

void tn_misuse_interior(const void *pointer)
{
    tn_fatal("free of interior pointer %p: no block starts there", pointer);
}

static _Noreturn void foreign_because(const void *pointer, const char *reason)
{
    tn_fatal("free of foreign pointer %p: %s", pointer, reason);
}

void tn_misuse_foreign(const void *pointer)
{
    foreign_because(pointer, "the heap never handed it out");
}

void tn_misuse_damaged_list(const void *block)
{
    tn_fatal("damaged free list at %p: the block was written to after it was freed", block);
}

void tn_misuse_damaged_header(const void *block)
{
    tn_fatal("damaged block header at %p: the block before it overflowed", block);
}

static _Noreturn void not_in_use(const void *pointer)
{
    tn_fatal("double free of %p, or a wild pointer: that memory is not in use", pointer);
}

void tn_misuse_unless_foreign(const void *pointer)
{
    const tn_span *span = tn_span_find(pointer);
    if (!span) {
        /* A block that had a mapping of its own leaves no trace but the hole. */
        if (tn_is_aligned(pointer, tn_os_page_size()) && tn_pagemap_reaches(pointer) &&
            !tn_os_may_be_mapped(pointer))
            not_in_use(pointer);
        return;
    }
    switch (tn_tag_kind(tn_span_tag(span))) {
    case TN_SPAN_MAPPING:
        if ((const char *)pointer < ((const tn_mapping *)span)->start)
            return;
        tn_misuse_interior(pointer);
    case TN_SPAN_PAGE:
    case TN_SPAN_PAGE_SHARED:
    case TN_SPAN_ARENA:
    case TN_SPAN_LARGE:
        tn_misuse_interior(pointer);
    case TN_SPAN_ZONE:
        foreign_because(pointer, "it is in a zone");
    case TN_SPAN_GC:
        foreign_because(pointer, "it is in a collected heap");
    case TN_SPAN_METADATA:
        tn_misuse_foreign(pointer);
    default:
        not_in_use(pointer);
    }
}
