/* Prints whose malloc it runs on. tn_usable_size would abort on a block that was not its own. */
#include <stdio.h>
#include <stdlib.h>

extern size_t tn_usable_size(const void *block) __attribute__((weak));

int main(void)
{
    void *block = calloc(1, 100);
    puts(tn_usable_size && tn_usable_size(block) >= 100 ? "tenure" : "libc");
    free(block);
    return 0;
}
