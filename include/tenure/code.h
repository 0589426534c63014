/* Executable memory, for any JIT: allocate, write, publish, free.
 *
 * Code is never writable where it runs, nor through any other address. Writes go to a draft, and
 * publishing swaps in whole new pages, so other threads run on undisturbed. After a fork, parent
 * and child each have the space to themselves. Any thread may call anything here, but only one at
 * a time for each block. Nothing here collects. */
#ifndef TENURE_CODE_H
#define TENURE_CODE_H

#include <tenure/pool.h>

typedef struct tn_code tn_code;

typedef struct tn_code_options {
    const char *name;
    tn_budget *budget; /* pays for the pages that blocks lie in, and for drafts and tables */
} tn_code_options;

TN_API tn_code *tn_impl_code_create(const tn_code_options *options, size_t options_size);

/* Returns a space; or NULL, with ENOMEM, or with EPERM if the system refuses executable memory. */
static inline tn_code *tn_code_create(const tn_code_options *options)
{
    return tn_impl_code_create(options, sizeof *options);
}

/* Frees `space`, which may be NULL, with all its blocks. */
TN_API void tn_code_destroy(tn_code *space);

/* Returns the address at which `size` bytes of code will run, 16-aligned; or NULL with ENOMEM, as
 * for more than 1 GiB. The block never moves, and cannot be read or run until it is published. It
 * may lie at any distance from other code. */
TN_API void *tn_code_alloc(tn_code *space, size_t size);

/* Copies `bytes` to the draft of the block that `at` lies in; they must end within it. A published
 * block may be written again, and runs as it was until it is next published. Makes no system call
 * of its own. Returns false, with ENOMEM, if there is no room for the draft. */
TN_API bool tn_code_write(tn_code *space, void *at, const void *bytes, size_t size);

/* Makes what was written to `block` ready to run, on every core. Bytes that were never written are
 * unspecified. Returns false, with ENOMEM or EPERM and the block and its draft as they were, if
 * the system refuses. */
TN_API bool tn_code_publish(tn_code *space, void *block);

/* Frees a block that no thread is running or will return to. `block` may be NULL. A collector's
 * release hook may call it. Ends the process if `block` is not the start of a live block. */
TN_API void tn_code_free(void *block);

#endif
