/* Each file that inspection writes is whole, or else the call fails with errno and one line. */
#include <fcntl.h>
#include <string.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "gc/fixture.h"
#include "support/thread.h"
#include "sweep.h"

enum { NODE_COUNT = 400 };

static char folder[] = "/tmp/tenure-faults-XXXXXX";
static const char *const paths[] = {"out", "out.1", "out.json"};

static fixture *heap;
static tn_zone *zone;
static tn_code *space;
static void *block;

/* ---- Files and messages ---- */

static char contents[MIB];
static size_t content_bytes;

/* By calls that never fail. A missing file is empty. */
static void load(const char *path)
{
    int fd = openat(AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? 0 : pread(fd, contents, sizeof contents - 1, 0);
    REQUIRE(size >= 0);
    contents[content_bytes = (size_t)size] = '\0';
    UNHARMED(close(fd));
}

static bool has(const char *text)
{
    return memmem(contents, content_bytes, text, strlen(text));
}

static bool ends_with(const char *text)
{
    return content_bytes >= strlen(text) && !strcmp(contents + content_bytes - strlen(text), text);
}

/* The lines on standard error since the last call. */
static size_t take_message_count(void)
{
    static off_t seen;
    char text[4096];
    ssize_t size = pread(STDERR_FILENO, text, sizeof text, seen);
    size_t count = 0;
    for (ssize_t i = 0; i < size; i++, seen++)
        count += text[i] == '\n';
    return count;
}

/* For a call that has no result to give. Returns whether it has said nothing. */
static bool is_silent(void)
{
    if (!take_message_count())
        return true;
    note_refusal();
    return false;
}

/* Loads the file of a call that has succeeded. */
static bool wrote(bool is_written, const char *path)
{
    REQUIRE(is_written || errno == ENOMEM || errno == EMFILE || errno == ENOSPC || errno == EIO);
    REQUIRE(take_message_count() == !is_written);
    if (is_written)
        load(path);
    else
        note_refusal();
    errno = 0;
    return is_written;
}

/* ---- What is inspected ---- */

static void start(const void *unused)
{
    (void)unused;
    heap = fixture_create((tn_gc_options){.exact_only = true, .name = "inspected"});
    root_numbered_nodes(heap, 0, NODE_COUNT);
    zone = TN_MUST(tn_zone_create(&(tn_zone_options){.name = "phase"}));
    TN_MUST(tn_zone_alloc(zone, 200000));
    space = TN_MUST(tn_code_create(&(tn_code_options){.name = "stubs"}));
    TN_MUST(tn_code_alloc(space, 100));
    block = TN_MUST(tn_malloc(300000));
}

static void finish(void)
{
    tn_free(block);
    tn_code_destroy(space);
    tn_zone_destroy(zone);
    fixture_destroy(heap);
}

static void check_heap(void)
{
    REQUIRE(tn_gc_verify(heap->mutator) && nodes_are_numbered(heap, 0));
}

/* ---- Reports ---- */

static bool is_whole_report(void)
{
    return has("phase") && has("stubs") && has("inspected") && has("node") && has("list");
}

/* A heap that this thread cannot attach to is named on standard error, and its objects left out. */
static void *write_json_report(void *unused)
{
    if (!tn_report_write("out.json")) {
        REQUIRE(!is_silent());
        return unused;
    }
    load("out.json");
    REQUIRE(ends_with("}\n") && (is_silent() ? is_whole_report() : !has("types")));
    return unused;
}

static void *await_json_report(void *unused)
{
    return thread_run(write_json_report, unused);
}

/* The second is from a thread that has to attach for it. */
static void write_reports(void)
{
    REQUIRE(!wrote(tn_report_write("out"), "out") || is_whole_report());
    tn_gc_blocking(heap->mutator, await_json_report, NULL);
    check_heap();
}

static void write_paths(void)
{
    REQUIRE(!wrote(tn_why_alive_write(heap->mutator, item_at(heap, 0, 7), "out"), "out") ||
            has("[7] -> node at"));
    REQUIRE(!wrote(tn_retainers_write(heap->mutator, NULL, "out"), "out") ||
            (has("typical node, of 400") && has("] -> node at")));
    check_heap();
}

/* ---- Snapshots ---- */

static uint64_t expected_ids;

static uint64_t sum_of_ids(void)
{
    uint64_t sum = 0;
    char *at = strstr(contents, "\"nodes\":[");
    REQUIRE(at && ends_with("]}\n"));
    at += strlen("\"nodes\":");
    for (size_t field = 0; *at != ']'; field++) {
        uint64_t number = strtoull(at + 1, &at, 10);
        sum += field % 5 == 2 ? number : 0;
        at += *at == '\n';
    }
    return sum;
}

/* Objects that take the places of dead ones get ids that the heap has to remember. */
static void start_with_holes_filled(const void *unused)
{
    start(unused);
    REQUIRE(tn_snapshot_write(heap->mutator, "out"));
    drop_odd_items(heap, 0);
    collect(heap, 2);
    for (size_t i = 1; i < NODE_COUNT; i += 2)
        set_item(heap, 0, i, new_node(heap, (long)i));
    REQUIRE(wrote(tn_snapshot_write(heap->mutator, "out"), "out"));
    expected_ids = sum_of_ids();
}

static void write_snapshot(void)
{
    REQUIRE(!wrote(tn_snapshot_write(heap->mutator, "out"), "out") || sum_of_ids() == expected_ids);
    check_heap();
}

/* Returns whether the snapshot at its end was written. */
static bool end_a_heap(const char *type_name)
{
    fixture *ending;
    UNHARMED(ending = fixture_create((tn_gc_options){0}),
             ending->roots[0] =
                 tn_new(ending->mutator,
                        define_type(ending, (tn_type_spec){.name = type_name, .size = 8})));
    fixture_destroy(ending);
    return is_silent();
}

static bool has_snapshot_of(const char *type_name, const char *path)
{
    load(path);
    return has(type_name) && ends_with("]}\n");
}

/* The second must not take the place of the first. Only the first failure has a message. */
static void write_ordered_snapshots(void)
{
    unlink("out");
    unlink("out.1");
    UNHARMED(REQUIRE(tn_set_option("TENURE_HEAP_SNAPSHOT", "out")));
    bool has_first = end_a_heap("First");
    bool has_second = end_a_heap("Second");
    REQUIRE(!has_first || has_snapshot_of("First", "out.1") || has_snapshot_of("First", "out"));
    REQUIRE(!has_first || !has_second || has_snapshot_of("Second", "out"));
}

/* ---- Profiles, logs and traces ---- */

static void write_profile(void)
{
    REQUIRE(!wrote(tn_profile_write("out"), "out") ||
            (has("inuse_space") && has("zone") && has("heap") && has("allocator")));
}

/* A stream that fails after its start says so, and stops. */
static void write_streams(void)
{
    if (wrote(tn_gc_log_start("out"), "out")) {
        tn_gc_collect(heap->mutator, 1);
        tn_gc_collect(heap->mutator, 2);
        tn_gc_log_stop();
        load("out");
        REQUIRE(!is_silent() || (has("young") && has("full") && ends_with("\n")));
    }
    if (tn_tracing_start("out.json")) {
        tn_tracing_add(tn_tracing_now(), "span", "detail");
        tn_gc_collect(heap->mutator, 2);
        tn_tracing_stop();
        load("out.json");
        REQUIRE(!is_silent() || (has("span") && has("full collection") && ends_with("}]\n")));
    } else {
        wrote(false, NULL);
    }
    check_heap();
}

int main(void)
{
    static const scenario all[] = {
        {"reports", NULL, start, write_reports, finish, .least_calls = 30},
        {"paths and retainers", NULL, start, write_paths, finish, .least_calls = 30,
         .least_allocations = 10},
        {"a snapshot", NULL, start_with_holes_filled, write_snapshot, finish, .least_calls = 15},
        {"snapshots at the ends of heaps", .work = write_ordered_snapshots, .least_calls = 30,
         .least_allocations = 10},
        {"a profile", NULL, start, write_profile, finish, .is_sampled = true, .least_calls = 15},
        {"a log and a trace", NULL, start, write_streams, finish, .is_sampled = true,
         .least_calls = 30, .least_allocations = 10},
    };
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
    int status = sweep_all(all, COUNT_OF(all));
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        unlink(paths[i]);
    REQUIRE(rmdir(folder) == 0);
    return status;
}
