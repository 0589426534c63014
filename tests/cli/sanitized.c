/* Links both AddressSanitizer and the drop-in, and overflows a block that the former must see. */
#include <tenure/heap.h>

int main(void)
{
    char *volatile block = TN_MUST(tn_heap_alloc(tn_heap_of(TN_KIND_VALUE), 40));
    block[40] = 1;
    tn_free(block);
    return 0;
}
