/* The parser, the compiler to bytecode and the compiler of patterns, at each use of their zones. */
#include <string.h>

#include "engine.h"
#include "pool/pool.h"

static void start(const void *unused)
{
    (void)unused;
    watch_zones();
    runtime = TN_MUST(limited_runtime(0));
}

static void compile_a_script(void)
{
    run_script(
        "var Shape = class extends Object { #n = 1n; static s; static { this.s = `a${2}\\u{3b1}` }"
        "  get n() { return this.#n } async *each({a, b: [c = 1, ...d]}) { yield await a } };"
        "function lazy(x, ...rest) { out: for (const k in {x}) for (let v of rest)"
        "  try { switch (v) { case 1: continue out; default: return () => k + v } }"
        "  finally { try { rest?.[0] ?? x } catch ({message}) { with (x) eval('message') } } }"
        "[new Shape().n, Shape.s.length, lazy(0, 2)(), eval('var \\u0061b = 5; ab')].join()",
        "1,3,x2,5");
    run_script("let twice; { (a, b) => { let twice; var twice } }",
               "threw 'twice' has already been declared");
}

static void compile_modules(void)
{
    run_script("var attempt = (attempt ?? 0) + 1;"
               "import(`import one, * as all from 'export default 1; // ${attempt}';"
               "        export {one as 'a b'}; export const two = one + all.default;`)"
               "  .then(module => module['a b'] + module.two)",
               "3");
}

static void compile_patterns(void)
{
    run_script("[/^(?<word>[\\p{ASCII_Hex_Digit}--[a-c]]+)(?<=d)-(?:x|[\\q{yz|w}])*?\\k<word>$/iv"
               "  .test('dD-yzxDd'), /(?:a|b)*c/.exec('ab'.repeat(3000) + 'c')[0].length].join()",
               "true,6001");
}

/* Its tree outgrows the pool, so that the parser meets the system. */
static char long_source[200 * KIB];

static void start_long(const void *unused)
{
    (void)unused;
    char *end = stpcpy(long_source, "var n = 0;");
    for (int i = 0; i < 4000; i++)
        end += sprintf(end, "n += [%d, n][0] & 1;", i);
    runtime = TN_MUST(limited_runtime(0));
    tn_pool_make_room(&tn_system_pool);
}

static void compile_a_long_script(void)
{
    run_script(long_source, "2000");
}

enum { KINDS = FAULT_ZONE | FAULT_BLOCK | FAULT_OBJECT };

int main(void)
{
    static const scenario all[] = {
        {"a script", NULL, start, compile_a_script, destroy_runtime, .least_allocations = 300,
         .engine_kinds = KINDS},
        {"modules", NULL, start, compile_modules, destroy_runtime, .least_allocations = 100,
         .engine_kinds = KINDS},
        {"patterns", NULL, start, compile_patterns, destroy_runtime, .least_allocations = 100,
         .engine_kinds = KINDS},
        {"a long script", NULL, start_long, compile_a_long_script, destroy_runtime,
         .least_calls = 4},
    };
    return sweep_all(all, COUNT_OF(all));
}
