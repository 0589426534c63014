/* The macros for scratch scopes and lists. */
#include <tenure/tenure.h>

#include <stdio.h>

static const char *join_squares(tn_zone *result, int count)
{
    TN_SCRATCH_APART(scratch, result);
    TN_LIST(int) squares = TN_LIST_ON(tn_zone_allocator(scratch));
    for (int n = 1; n <= count; n++)
        if (!TN_LIST_PUSH(&squares, n * n))
            return NULL;
    TN_LIST_REMOVE(&squares, 0);

    const char *text = "squares";
    while (text && squares.count)
        text = tn_zone_printf(result, "%s %d", text, TN_LIST_POP(&squares));
    return text;
}

int main(void)
{
    TN_SCRATCH(scratch);
    const char *text = join_squares(scratch, 6);
    return !text || puts(text) < 0;
}
