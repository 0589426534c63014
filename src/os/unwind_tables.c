/* musl-gcc links the unwinder of a compiler that was built for glibc. That finds a module's tables
 * by a call that only glibc has, so here it is, for Tenure's private copy of the unwinder alone. */
#include "base/attributes.h"

#include <link.h>
#include <stdint.h>

#ifndef __GLIBC__

/* The start of glibc's struct dl_find_object. */
typedef struct found_module {
    uint64_t flags;
    uintptr_t start, end;
    void *link_map;
    uintptr_t tables; /* 0 in a module that was linked without --eh-frame-hdr */
} found_module;

/* Comes with the address in `start`. */
static int match_module(struct dl_phdr_info *loaded, size_t size, void *argument)
{
    (void)size;
    found_module *wanted = argument, found = {0};
    for (size_t i = 0; i < loaded->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &loaded->dlpi_phdr[i];
        uintptr_t start = loaded->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_GNU_EH_FRAME)
            found.tables = start;
        if (segment->p_type == PT_LOAD && wanted->start - start < segment->p_memsz) {
            found.start = start;
            found.end = start + segment->p_memsz;
        }
    }
    if (found.end)
        *wanted = found;
    return found.end != 0;
}

TN_HIDDEN int _dl_find_object(void *address, found_module *found)
{
    *found = (found_module){.start = (uintptr_t)address};
    return dl_iterate_phdr(match_module, found) ? 0 : -1;
}

#endif
