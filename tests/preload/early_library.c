/* A library that allocates as it starts and as it finishes, which is after the drop-in has. */
#include <string.h>

#include "churn.h"

char *early_library_text;

__attribute__((constructor)) static void start(void)
{
    churn();
    early_library_text = strdup("from a constructor");
}

__attribute__((destructor)) static void finish(void)
{
    churn();
    free(early_library_text);
}
