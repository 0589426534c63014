/* Executable memory, for any JIT: allocate, write, publish, free. */
#ifndef TENURE_CODE_H
#define TENURE_CODE_H

#include <tenure/pool.h>

typedef struct tn_code_space tn_code_space;

typedef struct tn_code_options {
    const char *name;
    tn_budget *budget;
} tn_code_options;

TN_API tn_code_space *tn_impl_code_create(const tn_code_options *options, size_t options_size);

/* Returns a space; or NULL, with ENOMEM, or with EPERM if the system refuses executable memory. */
static inline tn_code_space *tn_code_create(const tn_code_options *options)
{
    return tn_impl_code_create(options, sizeof *options);
}

/* Frees `space`, which may be NULL, with all its blocks. */
TN_API void tn_code_destroy(tn_code_space *space);

/* Returns the address at which `size` bytes of code will run, 16-aligned; or NULL. */
TN_API void *tn_code_alloc(tn_code_space *space, size_t size);

/* Copies `bytes` to `at`, which lies in a block. Returns false if the system refuses. */
TN_API bool tn_code_write(tn_code_space *space, void *at, const void *bytes, size_t size);

/* Makes what was written to `block` ready to run. Returns false if the system refuses. */
TN_API bool tn_code_publish(tn_code_space *space, void *block);

/* `block` may be NULL. Any thread, and a collector's release hook. */
TN_API void tn_code_free(void *block);

#endif
