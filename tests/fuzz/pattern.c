/* Fuzzes regular expressions. An input is UTF-8: a line of flags, a line with the pattern, and then
 * the subject. Checking a pattern must agree with compiling it. The interpreter, the machine code
 * and a plain walk of the tree must find the same match, at either width of the subject. */
#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

#include "js/matchers.h"
#include "js/regexp_walk.h"
#include "text/utf8.h"

enum { MAX_UNITS = 4096, WALK_STEPS = 2000, DEADLINE_MS = 10, STACK_BYTES = 1 << 20 };

static tn_zone *zone;
static _Atomic uint32_t halt;
static js_regexp_host host = {.interrupt = &halt};

/* No sanitizer sees into machine code, so a subject lies against a page that faults. */
static char *fenced;
static size_t fenced_bytes;

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    (void)argument_count, (void)arguments;
    tn_budget *budget = TN_MUST(tn_budget_create(&(tn_budget_options){.limit_bytes = 32 * MIB}));
    zone = TN_MUST(tn_zone_create(&(tn_zone_options){.budget = budget}));
    host.heap = TN_MUST(tn_heap_create(&(tn_heap_options){.budget = budget}));
    fenced_bytes = 2 * (size_t)getpagesize();
    char *pages = mmap(NULL, 3 * fenced_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED);
    fenced = pages + fenced_bytes;
    REQUIRE(mprotect(fenced, fenced_bytes, PROT_READ | PROT_WRITE) == 0);
    return 0;
}

/* Reads up to `stop`, or to the end if that is EOF. An invalid byte stands for a surrogate. */
static js_chars read_text(tape *input, int stop, uint16_t units[MAX_UNITS])
{
    size_t length = 0;
    while (tape_left(input) && length + 2 <= MAX_UNITS) {
        uint32_t first = *input->at, code = js_utf8_decode_one(&input->at, input->end);
        if ((int)first == stop)
            break;
        if (code == JS_UTF8_INVALID)
            code = first % 2 ? 0xd83d : 0xde00;
        length += js_utf16_encode_one(code, units + length);
    }
    return (js_chars){.wide = units, .length = (uint32_t)length, .is_wide = true};
}

static bool needs_width(js_chars text)
{
    for (uint32_t i = 0; i < text.length; i++)
        if (js_chars_at(text, i) > 0xff)
            return true;
    return false;
}

static js_chars copy_to(void *units, js_chars text, bool is_wide)
{
    for (uint32_t i = 0; i < text.length; i++)
        js_store_unit(units, is_wide, i, js_chars_at(text, i));
    return (js_chars){.data = units, .length = text.length, .is_wide = is_wide};
}

static void stop_matching(void)
{
    atomic_store(&halt, 1);
}

/* The first answer to one search, which the rest must match. */
typedef struct verdict {
    bool is_known, is_match;
    js_regexp_span *captures;
    uint32_t capture_count;
} verdict;

static void agree(verdict *first, bool is_match, const js_regexp_span *captures)
{
    if (!first->is_known) {
        first->is_known = true;
        first->is_match = is_match;
        memcpy(first->captures, captures, first->capture_count * sizeof *captures);
    }
    REQUIRE(is_match == first->is_match);
    for (uint32_t i = 0; is_match && i < first->capture_count; i++) {
        js_regexp_span found = captures[i], expected = first->captures[i];
        REQUIRE(found.end < 0 ? expected.end < 0
                              : found.start == expected.start && found.end == expected.end);
    }
}

static void search(matchers *code, const js_regexp_tree *tree, js_chars subject, uint32_t start)
{
    static js_regexp_span first_captures[MAX_UNITS], captures[MAX_UNITS];
    const js_regexp_program *program = code->program;
    verdict first = {.captures = first_captures, .capture_count = program->capture_count};
    if (program->capture_count <= WALK_MAX_CAPTURES) {
        regexp_walk walk = {.subject = subject, .flags = program->flags, .steps_left = WALK_STEPS};
        bool is_match = regexp_walk_from(&walk, tree->root, (int32_t)start);
        if (walk.steps_left)
            agree(&first, is_match, walk.captures);
    }
    for (int way = needs_width(subject) ? 2 : 0; way < 4 && !js_is_halted(&halt); way++) {
        bool is_wide = way / 2, is_native = way % 2;
        if (is_native && !matchers_translate(code, is_wide))
            continue;
        size_t offset = start ? 0 : fenced_bytes - ((size_t)subject.length << is_wide);
        js_chars text = copy_to(fenced + offset, subject, is_wide);
        memset(captures, 0x55, program->capture_count * sizeof *captures);
        js_regexp_status status =
            is_native ? matchers_run(code, text, start, captures, &host)
                      : js_regexp_match(program, text, start, program->flags & JS_REGEXP_STICKY,
                                        captures, &host);
        if (!js_is_halted(&halt) && status != JS_REGEXP_OUT_OF_MEMORY)
            agree(&first, status == JS_REGEXP_OK, captures);
    }
}

static void try_pattern(js_chars pattern, unsigned flags, js_chars subject)
{
    uintptr_t stack_limit = (uintptr_t)__builtin_frame_address(0) - STACK_BYTES;
    const char *message;
    const js_regexp_program *program;
    js_regexp_status checked = js_regexp_validate(zone, stack_limit, pattern, flags, &message);
    js_regexp_status compiled =
        js_regexp_compile(zone, stack_limit, pattern, flags, &program, &message);
    if (compiled != JS_REGEXP_OK) {
        bool met_limit = compiled != JS_REGEXP_SYNTAX_ERROR || strstr(message, "too large");
        REQUIRE(*message && (checked == compiled || met_limit));
        return;
    }
    REQUIRE(checked == JS_REGEXP_OK);

    js_regexp_compiler compiler = {.zone = zone, .flags = program->flags};
    js_regexp_tree tree;
    if (setjmp(compiler.escape)) {
        REQUIRE(compiler.status == JS_REGEXP_OUT_OF_MEMORY);
        return;
    }
    js_regexp_parse(&compiler, pattern, &tree);
    matchers code = {.program = program};
    atomic_store(&halt, 0);
    deadline_set(DEADLINE_MS, stop_matching);
    search(&code, &tree, subject, 0);
    search(&code, &tree, subject, (subject.length + 1) / 2);
    deadline_clear();
    matchers_free(&code);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint16_t units[MAX_UNITS];
    tape input = {data, data + size};
    unsigned flags;
    if (!js_regexp_parse_flags(read_text(&input, '\n', units), &flags))
        return 0;
    js_chars pattern = read_text(&input, '\n', units);
    bool is_wide = needs_width(pattern);
    void *exact = TN_MUST(malloc((size_t)pattern.length << is_wide));
    pattern = copy_to(exact, pattern, is_wide);
    try_pattern(pattern, flags, read_text(&input, EOF, units));
    free(exact);
    tn_zone_reset(zone);
    return 0;
}
