/* What the C++ tests share. Include it last: cmocka's macros have common names. */
#ifndef TESTS_CPP_FIXTURE_HPP
#define TESTS_CPP_FIXTURE_HPP

#include <tenure/tenure.hpp>

#include <cstring>

extern "C" {
#include "support/child.h"
#include "support/test.h"
}

/* Whether tn_describe says `text` of `address`. */
inline bool is_described(const void *address, const char *text)
{
    char line[320];
    return std::strstr(tn_describe_to(address, line, sizeof line), text) != nullptr;
}

inline uint64_t live_blocks(tn_heap *heap)
{
    tn_usage usage = tn_usage_read(tn_heap_budget(heap));
    return usage.allocations - usage.frees;
}

template <class Body> void assert_aborts(const char *text, Body body)
{
    assert_child_aborts([](void *run) { (*static_cast<Body *>(run))(); }, &body, text);
}

#ifdef __cpp_exceptions
template <class Exception, class Body> bool throws(Body body)
{
    try {
        body();
    } catch (const Exception &) {
        return true;
    }
    return false;
}
#endif

#endif
