/* Zones: memory that lives until a phase ends. */
#include <tenure/tenure.h>

#include <stdio.h>

struct item {
    struct item *next;
    long value;
};

int main(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));

    for (long phase = 1; phase <= 3; phase++) {
        struct item *list = NULL;
        for (long n = 1; n <= phase * 100; n++) {
            struct item *item = TN_MUST(TN_ZONE_NEW(zone, struct item));
            *item = (struct item){.next = list, .value = n};
            list = item;
        }

        long sum = 0;
        for (; list; list = list->next)
            sum += list->value;
        printf("phase %ld: sum %ld\n", phase, sum);

        tn_zone_reset(zone); /* frees the whole list */
    }

    tn_zone_destroy(zone);
    return 0;
}
