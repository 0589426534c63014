/* Runs the checks of the C++ operators. It is built twice: linked to their library, so that the C++
 * runtime is there from the start, and as a C program that only loads it now. */
#include "loaded.h"

static void require_all_twenty(void)
{
    static const char *const starts[] = {"_Znwm",  "_Znam",   "_ZdlPv",
                                         "_ZdaPv", "_ZdlPvm", "_ZdaPvm"};
    static const char *const endings[] = {"", "St11align_val_t", "RKSt9nothrow_t",
                                          "St11align_val_tRKSt9nothrow_t"};
    size_t supplied = 0;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (size_t j = 0; j < COUNT_OF(endings); j++) {
            char name[64];
            (void)snprintf(name, sizeof name, "%s%s", starts[i], endings[j]);
            supplied += drop_in_supplies(name);
        }
    }
    REQUIRE(supplied == 20); /* there is no sized nothrow delete */
}

int main(void)
{
    require_drop_in();
    require_all_twenty();
    bool has_runtime = dlsym(RTLD_DEFAULT, "__cxa_throw") != NULL;
    REQUIRE(has_runtime == LINKS_LIBRARY);

    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
    REQUIRE(library);
    void (*check_operators)(void);
    LOAD_FUNCTION(check_operators, library, "check_operators");
    check_operators();
    return 0;
}
