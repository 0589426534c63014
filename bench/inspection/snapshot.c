/* The time and the extra memory that a snapshot takes, written to /dev/null.
 * Usage: snapshot OBJECTS
 *
 * Each object has 24 bytes, and refers to the one before it and to a random earlier one.
 */
#include "support/status.h"

#include <tenure/tenure.h>

struct node {
    struct node *previous, *other;
};

static struct node *last;

static void build(tn_gc *gc, tn_mutator *mutator, uint64_t count)
{
    tn_type node = tn_gc_define(
        gc, &(tn_type_spec){.name = "node",
                            .size = sizeof(struct node),
                            .slot_names = "previous, other",
                            .refs = TN_REF(struct node, previous) | TN_REF(struct node, other)});
    tn_type list = tn_gc_define(gc, &(tn_type_spec){.name = "list", .tail = TN_TAIL_REFS});
    struct node **all = must(tn_new_array(mutator, list, count));
    uint64_t random = 1;
    for (uint64_t i = 0; i < count; i++) {
        struct node *added = must(tn_new(mutator, node));
        tn_store(mutator, all, &all[i], added);
        tn_store(mutator, added, &added->previous, last);
        tn_store(mutator, added, &added->other, all[random_below(&random, i + 1)]);
        last = added;
    }
}

static void reset_peak(void)
{
    int fd = open("/proc/self/clear_refs", O_WRONLY);
    if (fd < 0 || write(fd, "5", 1) != 1)
        err(EXIT_FAILURE, "/proc/self/clear_refs");
    close(fd);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(EXIT_FAILURE, "usage: snapshot OBJECTS");
    uint64_t count = parse_count(argv[1]);
    tn_gc *gc = must(tn_gc_create(NULL));
    tn_mutator *mutator = must(tn_gc_attach(gc));
    if (!tn_gc_add_roots(gc, (void *)&last, 1))
        errx(EXIT_FAILURE, "out of memory");
    build(gc, mutator, count);
    tn_gc_compact(mutator);

    reset_peak();
    double before_mib = resident_mib(),
           object_mib = (double)count * (sizeof(struct node) + 8) / (1 << 20);
    uint64_t start_ns = now_ns();
    if (!tn_snapshot_write(mutator, "/dev/null"))
        return EXIT_FAILURE;
    print_figure("snapshot_seconds", (double)(now_ns() - start_ns) / 1e9);
    print_figure("extra_share", (status_field("VmHWM:") / 1024 - before_mib) / object_mib);
    print_checksum(count);
    return 0;
}
