/* The program and its libraries, and the functions that their files name. Nothing here allocates.
 */
#ifndef TN_OS_MODULES_H
#define TN_OS_MODULES_H

#include "base/bits.h"

typedef struct tn_module {
    const char *path;     /* valid while it is loaded; empty for the program itself */
    uintptr_t base;       /* what the loader added to the file's addresses */
    uintptr_t start, end; /* of the segment that was asked for */
    size_t file_offset;   /* of `start` */
} tn_module;

/* Returns false if no module holds `address`. Takes the loader's lock. */
bool tn_os_find_module(uintptr_t address, tn_module *module);

/* Visits each function in the module's symbol tables, with its address in the process. */
typedef void tn_function_visitor(void *context, const char *name, uintptr_t start, size_t size);
void tn_os_visit_functions(const tn_module *module, tn_function_visitor *visit, void *context);

#endif
