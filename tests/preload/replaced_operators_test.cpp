// A program that replaces only some operators. The standard defines the others in terms of these,
// so the drop-in's must call them. It is built once for the single forms and once for the arrays.
#include <cstdlib>

#include "loaded.h"
#include "operators.hpp"

#if REPLACES_ARRAYS
#define NEW new[]
#define DELETE delete[]
#else
#define NEW new
#define DELETE delete
#endif

namespace
{

struct call_counts {
    size_t news;
    size_t deletes;
};

call_counts plain, aligned;

// The offset makes a block that reaches the wrong allocator an interior pointer there.
void *allocate(call_counts &counts, size_t size, size_t offset)
{
    counts.news++;
    void *block = aligned_alloc(offset, size + offset);
    if (!block)
        throw std::bad_alloc();
    return static_cast<char *>(block) + offset;
}

void release(call_counts &counts, void *block, size_t offset)
{
    counts.deletes++;
    if (block)
        free(static_cast<char *>(block) - offset);
}

} // namespace

[[gnu::noinline]] void *operator NEW(size_t size)
{
    return allocate(plain, size, 16);
}

[[gnu::noinline]] void operator DELETE(void *block) noexcept
{
    release(plain, block, 16);
}

[[gnu::noinline]] void *operator NEW(size_t size, std::align_val_t alignment)
{
    return allocate(aligned, size, static_cast<size_t>(alignment));
}

[[gnu::noinline]] void operator DELETE(void *block, std::align_val_t alignment) noexcept
{
    release(aligned, block, static_cast<size_t>(alignment));
}

int main()
{
    require_drop_in();
    for (const forms::pair &form : forms::all) {
        plain = aligned = {};
        const call_counts &own = form.aligned ? aligned : plain;
        const call_counts &other = form.aligned ? plain : aligned;
        size_t expected = form.array || !REPLACES_ARRAYS ? 1 : 0;

        void *block = form.allocate(100);
        REQUIRE(block && own.news == expected);
        form.release(block, 100);
        REQUIRE(own.deletes == expected);
        REQUIRE(forms::fails_properly(form, GIB * GIB));
        REQUIRE(own.news == 2 * expected && other.news == 0 && other.deletes == 0);
    }
}
