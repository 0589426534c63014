/* A user's program. It has a function named like one inside Tenure, which must not clash. */
#include <tenure/tenure.h>

int tn_fatal(void)
{
    return 0;
}

int main(void)
{
    tn_free(TN_MUST(tn_malloc(64)));
    return tn_fatal();
}
