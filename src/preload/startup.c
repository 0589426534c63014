/* The drop-in is linked to be initialized before every other library. Its fork handlers are then
 * the innermost, so that other handlers can allocate. */
#include "base/attributes.h"

#include <unistd.h>

/* That is also before libc has set `environ`, to the value that every constructor is passed. */
__attribute__((constructor(101))) static void find_environment(int count, char **arguments,
                                                               char **environment)
{
    (void)count;
    (void)arguments;
    if (!environ)
        environ = environment;
}
