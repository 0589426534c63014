/* Publishing. The pages that a block lies in are built afresh somewhere else, with its neighbours'
 * bytes, made executable, and moved over the old ones.
 *
 * Making the old pages writable for a moment would fault the threads that run in them. A second,
 * writable view would need shared memory, which a child inherits, and in which perf, Valgrind and
 * qemu do not look for generated code. */
#include "code/chunk.h"

#include "os/executable.h"
#include "os/memory.h"

#include <errno.h>

/* The kernel never merges a moved mapping with its neighbours, and a process may have only so
 * many. With more seams than this, the whole chunk is built afresh as one. */
#define SEAMS_MAX 8

static size_t page_at(const tn_code_chunk *chunk, const char *address)
{
    return (size_t)(address - chunk->start) / tn_os_page_size();
}

void tn_code_chunk_read(const tn_code_chunk *chunk, tn_code_range range, char *to)
{
    for (size_t done = 0, size; done < range.size; done += size) {
        const char *from = range.start + done;
        size = tn_min((size_t)(tn_align_up(from + 1, tn_os_page_size()) - from), range.size - done);
        if (tn_bitmap_test(chunk->filled, page_at(chunk, from)))
            memcpy(to + done, from, size);
    }
}

static tn_code_range pages_of(tn_code_range block)
{
    char *start = tn_align_down(block.start, tn_os_page_size());
    char *end = tn_align_up(block.start + block.size, tn_os_page_size());
    return (tn_code_range){start, (size_t)(end - start)};
}

static bool has_many_seams(const tn_code_chunk *chunk)
{
    size_t count = 0;
    for (size_t page = 0; page < chunk->size / tn_os_page_size(); page += 64)
        count += (size_t)__builtin_popcountll(chunk->seams[page / 64]);
    return count > chunk->size / TN_CODE_CHUNK_BYTES * SEAMS_MAX;
}

static void note_seams(tn_code_chunk *chunk, tn_code_range pages)
{
    size_t first = page_at(chunk, pages.start), end = page_at(chunk, pages.start + pages.size);
    for (size_t page = first; page < end; page++)
        tn_bitmap_clear(chunk->seams, page);
    if (first)
        tn_bitmap_set(chunk->seams, first);
    if (end < chunk->size / tn_os_page_size())
        tn_bitmap_set(chunk->seams, end);
}

static int replace(tn_code_chunk *chunk, tn_code_range pages, tn_code_range block,
                   const char *bytes)
{
    char *fresh = tn_os_map(pages.size, 1);
    if (!fresh)
        return ENOMEM;
    tn_code_chunk_read(chunk, pages, fresh);
    memcpy(fresh + (block.start - pages.start), bytes, block.size);
    int error = tn_os_make_executable(fresh, pages.size);
    if (!error)
        error = tn_os_move_over(pages.start, fresh, pages.size);
    if (error)
        tn_os_unmap(fresh, pages.size);
    else
        note_seams(chunk, pages);
    return error;
}

int tn_code_chunk_fill(tn_code_chunk *chunk, tn_code_range block, const char *bytes)
{
    tn_code_range own = pages_of(block), all = {chunk->start, chunk->size};
    int error = replace(chunk, has_many_seams(chunk) ? all : own, block, bytes);
    if (error)
        return error;
    for (char *page = own.start; page < own.start + own.size; page += tn_os_page_size())
        tn_bitmap_set(chunk->filled, page_at(chunk, page));
    tn_os_show_code(block.start, block.size);
    return 0;
}
