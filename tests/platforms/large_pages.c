/* With TEST_PAGE_KIB set, a test runs as if the system's pages were that large. */
#include "os/memory.h"
#include "support/require.h"

/* Before the library's own start-up. */
__attribute__((constructor(101))) static void pretend(void)
{
    const char *text = getenv("TEST_PAGE_KIB");
    if (!text)
        return;
    size_t size = strtoul(text, NULL, 10) * KIB;
    REQUIRE(size == 16 * KIB || size == 64 * KIB);
    if (size > tn_os_page_size())
        tn_os_pretend_page_size(size);
}
