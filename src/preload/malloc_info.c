/* glibc's calls for tuning and inspecting its allocator, answered for Tenure. */
#include "preload/export.h"

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <tenure/inspect.h>
#include <unistd.h>

TN_EXPORT int malloc_trim(size_t pad)
{
    (void)pad;
    return tn_trim() > 0;
}

/* Every setting is one of glibc's own algorithm. Programs check for success, so it succeeds. */
TN_EXPORT int mallopt(int parameter, int value)
{
    (void)parameter;
    (void)value;
    return 1;
}

/* No other C library has these structs. */
#ifdef __GLIBC__
TN_EXPORT struct mallinfo2 mallinfo2(void)
{
    tn_usage usage = tn_usage_read(NULL);
    size_t held = usage.heap.bytes + usage.cushion_bytes;
    size_t live = tn_min(tn_excess(usage.allocated_bytes, usage.freed_bytes), held);
    return (struct mallinfo2){
        .arena = held, .uordblks = live, .fordblks = held - live, .keepcost = usage.cushion_bytes};
}

static int saturate(size_t value)
{
    return (int)tn_min(value, INT_MAX);
}

TN_EXPORT struct mallinfo mallinfo(void)
{
    struct mallinfo2 wide = mallinfo2();
    return (struct mallinfo){.arena = saturate(wide.arena),
                             .uordblks = saturate(wide.uordblks),
                             .fordblks = saturate(wide.fordblks),
                             .keepcost = saturate(wide.keepcost)};
}

TN_ALIAS(__libc_mallinfo, mallinfo);
#endif

TN_EXPORT void malloc_stats(void)
{
    tn_usage_print(STDERR_FILENO);
}

TN_EXPORT int malloc_info(int options, FILE *stream)
{
    if (options)
        return EINVAL;
    tn_usage usage = tn_usage_read(NULL);
    int written = fprintf(stream,
                          "<malloc version=\"1\">\n"
                          "<total type=\"rest\" count=\"0\" size=\"%zu\"/>\n"
                          "<system type=\"current\" size=\"%zu\"/>\n"
                          "<system type=\"max\" size=\"%zu\"/>\n"
                          "<aspace type=\"total\" size=\"%zu\"/>\n"
                          "</malloc>\n",
                          usage.cushion_bytes, usage.heap.bytes + usage.cushion_bytes,
                          tn_max(usage.heap.peak_bytes, usage.heap.bytes + usage.cushion_bytes),
                          usage.reserved_bytes);
    return written < 0 ? -1 : 0;
}

TN_ALIAS(__libc_mallopt, mallopt);
