/* The code space. A block runs as it was last published, whatever has been refused since. */
#include "code/fixture.h"
#include "sweep.h"

static const size_t sizes[] = {16, 100, 5000, 300 * KIB, 40, 20000};

static tn_code *space;
static char *blocks[COUNT_OF(sizes)];
static uint16_t published[COUNT_OF(sizes)], last_value; /* 0 is none */

static void check_all(void)
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        REQUIRE(!published[i] || call(blocks[i]) == published[i]);
}

static void free_block(size_t i)
{
    tn_code_free(blocks[i]);
    blocks[i] = NULL;
    published[i] = 0;
}

static void write_all(void)
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if ((blocks[i] || granted(blocks[i] = tn_code_alloc(space, sizes[i]))) &&
            granted(try_rewrite(space, blocks[i], ++last_value)))
            published[i] = last_value;
        check_all();
    }
}

static void work(void)
{
    if (!space && !granted(space = tn_code_create(NULL)))
        return;
    write_all();
    for (size_t i = 1; i < COUNT_OF(sizes); i += 2)
        free_block(i);
    write_all();
}

static void finish(void)
{
    tn_code_destroy(space);
    space = NULL;
    memset(blocks, 0, sizeof blocks);
    memset(published, 0, sizeof published);
}

int main(void)
{
    static const scenario code = {"code",           .work = work,      .finish = finish,
                                  .has_code = true, .least_calls = 30, .least_allocations = 10};
    return sweep_all(&code, 1);
}
