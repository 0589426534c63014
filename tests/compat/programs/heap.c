/* The heap: memory that lives until it is freed. */
#include <tenure/tenure.h>

#include <stdio.h>

int main(void)
{
    size_t count = 0, capacity = 4;
    long *squares = TN_MUST(tn_malloc(capacity * sizeof *squares)); /* ends the process on NULL */

    for (long n = 1; n <= 1000; n++) {
        if (count == capacity) {
            capacity *= 2;
            squares = TN_MUST(tn_realloc(squares, capacity * sizeof *squares));
        }
        squares[count++] = n * n;
    }
    printf("%zu squares, from %ld to %ld\n", count, squares[0], squares[count - 1]);

    tn_free(squares);
    return 0;
}
