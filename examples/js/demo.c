/* Runs a JavaScript program, and shows what each of the three heaps did for it. */
#include <tenure/js.h>

#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static double mib(uint64_t bytes)
{
    return (double)bytes / (1 << 20);
}

static tn_js_value print(tn_js *js, const tn_js_arguments *arguments)
{
    const char *text =
        tn_js_to_text(js, tn_js_format(js, arguments->count, arguments->values), NULL);
    if (!text)
        return TN_JS_EXCEPTION;
    puts(text);
    return TN_JS_UNDEFINED;
}

static tn_js_value compile_file(tn_js *js, const char *path)
{
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || fstat(file, &status) != 0)
        err(1, "%s", path);
    size_t size = (size_t)status.st_size;
    char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (text == MAP_FAILED)
        errx(1, "%s is empty, or no plain file", path);
    tn_js_value script =
        tn_js_compile(js, text, &(tn_js_source_options){.name = path, .size = size});
    munmap(text, size);
    close(file);
    return script;
}

static void print_row(const char *heap, const char *contents, tn_held held)
{
    printf("%-5s %-34s %9.2f %11.2f\n", heap, contents, mib(held.peak_bytes), mib(held.bytes));
}

static void print_heaps(tn_js *js)
{
    tn_gc_stats stats = tn_gc_stats_read(tn_js_gc(js));
    tn_js_collect(js);
    tn_usage usage = tn_usage_read(tn_js_budget(js));
    printf("\n%-40s %9s %11s\n", "What the three heaps did, in MiB", "peak held", "held after");
    print_row("zone", "syntax trees, until compiled", usage.zone);
    print_row("heap", "bytecode, buffers and the stack", usage.heap);
    print_row("gc", "objects, strings and closures", usage.gc);
    print_row("all", "under one budget", usage.total);

    printf("\nThe zones were reset after each compilation.\n");
    printf("The heap gave out %zu blocks, of %.1f MiB in all, and has had %zu back.\n",
           (size_t)usage.allocations, mib(usage.allocated_bytes), (size_t)usage.frees);
    printf("The collector gave out %.0f MiB, of which %.1f grew old. Its %zu young and %zu full\n"
           "collections took %.0f ms, the longest %.1f ms.\n",
           mib(stats.allocated_bytes), mib(stats.promoted_bytes), (size_t)stats.young_collections,
           (size_t)stats.full_collections, (double)stats.pause_total_ns / 1e6,
           (double)stats.pause_max_ns / 1e6);
}

int main(int count, char **arguments)
{
    if (count != 2)
        errx(2, "usage: %s FILE", arguments[0]);
    tn_js *js = TN_MUST(tn_js_create(NULL));
    if (!tn_js_define_function(js, tn_js_global(js), "print", print) ||
        !tn_js_call(js, compile_file(js, arguments[1]), TN_JS_UNDEFINED, 0, NULL) ||
        !tn_js_run_jobs(js)) {
        fputs(tn_js_exception_text(js, tn_js_catch(js)), stderr);
        tn_js_destroy(js);
        return 1;
    }
    print_heaps(js);
    tn_js_destroy(js);
}
