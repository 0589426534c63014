/* The store of a memory manager that has no write barrier. */
#include <string.h>

static inline void store(void *holder, void *slot, void *value)
{
    (void)holder;
    memcpy(slot, &value, sizeof value);
}
