// The forms of new and delete, as tables that a test can walk.
#ifndef TESTS_PRELOAD_OPERATORS_HPP
#define TESTS_PRELOAD_OPERATORS_HPP

#include <cstddef>
#include <new>

namespace forms
{

constexpr std::align_val_t wide{4096};

// One way to allocate, and one way to free the result. Together they use all 20 operators.
struct pair {
    bool array;
    bool aligned;
    bool nothrow;
    void *(*allocate)(size_t size);
    void (*release)(void *block, size_t size);
};

#define FORM(array, aligned, nothrow, allocation, release)               \
    {                                                                    \
        array, aligned, nothrow, [](size_t size) { return allocation; }, \
            [](void *block, [[maybe_unused]] size_t size) { release; }   \
    }

inline constexpr pair all[] = {
    FORM(false, false, false, operator new(size), operator delete(block)),
    FORM(false, false, false, operator new(size), operator delete(block, size)),
    FORM(false, false,
         true, operator new(size, std::nothrow), operator delete(block, std::nothrow)),
    FORM(true, false, false, operator new[](size), operator delete[](block)),
    FORM(true, false, false, operator new[](size), operator delete[](block, size)),
    FORM(true, false,
         true, operator new[](size, std::nothrow), operator delete[](block, std::nothrow)),
    FORM(false, true, false, operator new(size, wide), operator delete(block, wide)),
    FORM(false, true, false, operator new(size, wide), operator delete(block, size, wide)),
    FORM(false, true,
         true, operator new(size, wide, std::nothrow), operator delete(block, wide, std::nothrow)),
    FORM(true, true, false, operator new[](size, wide), operator delete[](block, wide)),
    FORM(true, true, false, operator new[](size, wide), operator delete[](block, size, wide)),
    FORM(true, true, true, operator new[](size, wide, std::nothrow),
                           operator delete[](block, wide, std::nothrow)),
};

#undef FORM

// Whether `form` reports failure in its own way: by null if it is a nothrow form, else by throwing.
inline bool fails_properly(const pair &form, size_t size)
{
    try {
        void *block = form.allocate(size);
        form.release(block, size);
        return !block && form.nothrow;
    } catch (const std::bad_alloc &) {
        return !form.nothrow;
    }
}

} // namespace forms

#endif
