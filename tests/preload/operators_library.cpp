// Checks the 20 operators. It is a library so that a C program can also load it late, when the
// drop-in has already started without a C++ runtime.
#include <sys/resource.h>

#include "loaded.h"
#include "operators.hpp"
#include "support/opaque.h"

namespace
{

constexpr size_t impossible_sizes[] = {GIB * GIB, SIZE_MAX};

int handler_calls;

void check_success(const forms::pair &form)
{
    for (size_t size = 0; size <= 64 * MIB; size = size * 8 + 8) {
        void *block = form.allocate(size);
        REQUIRE(block_is_aligned(block, form.aligned ? static_cast<size_t>(forms::wide) : 16));
        REQUIRE(drop_in_held_bytes() >= size);
        form.release(block, size);
        REQUIRE(drop_in_held_bytes() < 8 * MIB);
    }
    form.release(nullptr, 0);
}

void give_up_at_the_third_call()
{
    if (++handler_calls == 3)
        std::set_new_handler(nullptr);
}

void throw_at_the_third_call()
{
    if (++handler_calls == 3)
        throw std::bad_alloc();
}

void check_failure(const forms::pair &form, std::new_handler handler)
{
    for (size_t size : impossible_sizes) {
        handler_calls = 0;
        std::set_new_handler(handler);
        REQUIRE(forms::fails_properly(form, size));
        REQUIRE(handler_calls == (handler ? 3 : 0));
    }
}

rlimit usual_limit;

void make_room()
{
    handler_calls++;
    REQUIRE(setrlimit(RLIMIT_AS, &usual_limit) == 0);
}

void check_retry(const forms::pair &form)
{
    REQUIRE(getrlimit(RLIMIT_AS, &usual_limit) == 0);
    rlimit tight = {GIB / 2, usual_limit.rlim_max};
    REQUIRE(setrlimit(RLIMIT_AS, &tight) == 0);
    handler_calls = 0;
    std::set_new_handler(make_room);
    void *block = form.allocate(GIB / 2);
    REQUIRE(block && handler_calls == 1);
    form.release(block, GIB / 2);
}

} // namespace

extern "C" void check_operators()
{
    for (const forms::pair &form : forms::all) {
        check_success(form);
        check_failure(form, nullptr);
        check_failure(form, give_up_at_the_third_call);
        check_failure(form, throw_at_the_third_call);
        check_retry(form);
    }
}
