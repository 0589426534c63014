/* The calls of a memory manager that has no write barrier, finds its threads by itself and counts
 * no pauses. */
#include <string.h>

static inline void store(void *holder, void *slot, void *value)
{
    (void)holder;
    memcpy(slot, &value, sizeof value);
}

static inline void memory_attach(void)
{
}

static inline void memory_detach(void)
{
}

static inline void memory_pauses_start(void)
{
}

static inline void memory_pauses_print(void)
{
}
