// The C++ library's monotonic buffer resource.
#include <cstddef>
#include <memory_resource>

// Final, so that the compiler can inline the virtual call.
struct arena final : std::pmr::monotonic_buffer_resource {
};

static arena *arena_create(std::size_t /*phase_bytes*/)
{
    return new arena;
}

static inline void *arena_alloc(arena *zone, std::size_t size)
{
    return zone->allocate(size, 8);
}

static inline void arena_reset(arena *zone)
{
    zone->release();
}

#include "zone/loop.h"
