/* An ordinary program that does with malloc what its argument says. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "support/opaque.h"
#include "support/process.h"
#include "support/require.h"

/* NOLINTBEGIN(bugprone-signal-handler,clang-analyzer-unix.Malloc): its faults are its purpose */
static char *make_block(size_t size)
{
    return opaque_pointer(malloc(size));
}

static void drop_block(char *block)
{
    free(opaque_pointer(block));
}

/* As crash reporters do. */
static void allocate_and_leave(int number)
{
    drop_block(make_block(100));
    _exit(number);
}
/* NOLINTEND(bugprone-signal-handler,clang-analyzer-unix.Malloc) */

/* Returns the MiB that could be had. It stops at 256, should nothing else stop it. */
static int exhaust(size_t size)
{
    void **chain = NULL;
    size_t bytes = 0;
    for (void **block; bytes < 256 * MIB && (block = malloc(size)); bytes += size) {
        *block = chain;
        chain = block;
    }
    REQUIRE(errno == ENOMEM);
    for (void **next; chain; chain = next) {
        next = *chain;
        free(chain);
    }
    return (int)(bytes / MIB);
}

static bool idle_memory_goes_back(void)
{
    char *block = memset(make_block(3 * MIB), 1, 3 * MIB); /* the cushion has room for it */
    size_t resident = process_resident_bytes();
    drop_block(block);
    for (int tries = 0; tries < 6000 && process_resident_bytes() > resident - 2 * MIB; tries++)
        usleep(10000);
    return process_resident_bytes() <= resident - 2 * MIB;
}

int main(int count, char **arguments)
{
    REQUIRE(count >= 2);
    const char *deed = arguments[1];
    size_t size = count > 2 ? strtoul(arguments[2], NULL, 10) : 10;
    if (count > 3)
        REQUIRE(signal(SIGABRT, allocate_and_leave) != SIG_ERR);
    char *block = make_block(size);
    if (!strcmp(deed, "overflow"))
        block[size] = 0;
    if (!strcmp(deed, "underflow"))
        block[-1] = 0;
    if (!strcmp(deed, "look"))
        printf("%x\n", (unsigned char)block[size - 1]);
    if (!strcmp(deed, "leak"))
        return 3;
    drop_block(block);
    if (!strcmp(deed, "write-after-free"))
        block[5] = 0;
    if (!strcmp(deed, "double-free"))
        drop_block(block);
    if (!strcmp(deed, "exhaust"))
        for (size = 200; size <= MIB; size *= 50)
            REQUIRE(exhaust(size) >= 8 && exhaust(size) < 16);
    if (!strcmp(deed, "threads"))
        printf("%zu\n", process_thread_count());
    return !strcmp(deed, "idle") && !idle_memory_goes_back();
}
