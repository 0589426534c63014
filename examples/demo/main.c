/* The demo: a job on each of the three heaps in turn, and where the memory went. */
#include "jobs.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct job {
    const char *heap;
    bool (*run)(char summary[SUMMARY_BYTES]);
    size_t usage_offset; /* of its tn_held in tn_usage */
} job;

static const job jobs[] = {
    {"heap", index_words, offsetof(tn_usage, heap)},
    {"zone", parse_source, offsetof(tn_usage, zone)},
    {"gc", sort_in_scheme, offsetof(tn_usage, gc)},
};

enum { JOB_COUNT = sizeof jobs / sizeof *jobs };

static double mib(size_t bytes)
{
    return (double)bytes / (1 << 20);
}

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* By the kernel's count, for the whole process. */
static size_t resident_bytes(void)
{
    char page_count[24];
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || fscanf(file, "%*s %23s", page_count) != 1)
        err(1, "/proc/self/statm");
    fclose(file);
    return strtoul(page_count, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

int main(void)
{
    char summaries[JOB_COUNT][SUMMARY_BYTES];
    size_t sum_of_peaks = 0, resident_at_start = resident_bytes();

    printf("Tenure %s: three heaps on one pool of pages. Sizes are in MiB.\n\n", TN_VERSION);
    puts("      seconds   peak held   held after   resident after   address space");
    for (size_t i = 0; i < JOB_COUNT; i++) {
        double start = now_seconds();
        if (!jobs[i].run(summaries[i]))
            errx(1, "wrong result from the %s job: %s", jobs[i].heap, summaries[i]);
        double seconds = now_seconds() - start;

        tn_usage usage = tn_usage_read(NULL);
        const tn_held *held = (const void *)((const char *)&usage + jobs[i].usage_offset);
        sum_of_peaks += held->peak_bytes;
        printf("%-5s %7.2f %11.1f %12.1f %16.1f %15.1f\n", jobs[i].heap, seconds,
               mib(held->peak_bytes), mib(held->bytes), mib(resident_bytes()),
               mib(usage.reserved_bytes));
        fflush(stdout);
    }

    putchar('\n');
    for (size_t i = 0; i < JOB_COUNT; i++)
        printf("%-5s %s\n", jobs[i].heap, summaries[i]);

    tn_usage usage = tn_usage_read(NULL);
    printf("\nAll three results check out.\n"
           "Reused:   the peaks add up to %.1f MiB, and the pool never held more than %.1f.\n",
           mib(sum_of_peaks), mib(usage.total.peak_bytes));
    size_t trimmed_bytes = tn_trim();
    printf("Returned: tn_trim gave back the last %.1f MiB. The process is at %.1f, and began at "
           "%.1f.\n",
           mib(trimmed_bytes), mib(resident_bytes()), mib(resident_at_start));
    return 0;
}
