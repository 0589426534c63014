/* The collector: memory that lives while it is reachable. */
#include <tenure/tenure.h>

#include <stdio.h>

struct node {
    struct node *next;
    long value;
};

int main(void)
{
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.limit_bytes = 8 << 20}));
    tn_type node_type = tn_gc_define(gc, &(tn_type_spec){.name = "node",
                                                         .size = sizeof(struct node),
                                                         .refs = TN_REF(struct node, next)});
    if (!node_type)
        return 1;
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));

    /* A million nodes are three times the limit. Keep one in a thousand, and forget the rest. */
    struct node *kept = NULL; /* a local variable is a root */
    for (long n = 1; n <= 1000000; n++) {
        struct node *node = TN_MUST(tn_new(mutator, node_type));
        node->value = n;
        if (n % 1000 == 0) {
            tn_store(mutator, node, &node->next, kept); /* every write of a reference */
            kept = node;
        }
    }

    long count = 0, sum = 0;
    for (; kept; kept = kept->next, count++)
        sum += kept->value;
    printf("kept %ld nodes, sum %ld\n", count, sum);

    tn_gc_detach(mutator);
    tn_gc_destroy(gc);
    return 0;
}
