/* Compiled with -fno-exceptions and -fno-rtti. */
#include <vector>

#include "cpp/fixture.hpp"

namespace
{

struct big : tn::scratch_object {
    char bytes[2 * MIB];
};

void running_out_ends_the_process(void **)
{
    tn::budget budget("tight", MIB);
    tn::zone zone("zone", budget);
    tn::heap heap("heap", budget);
    std::vector<long, tn::heap_allocator<long>> numbers(10, heap);
    assert_true(is_described(numbers.data(), "heap \"heap\""));
    assert_aborts("out of memory", [&] { numbers.resize(MIB); });
    assert_aborts("out of memory", [&] { opaque_pointer(new (zone) big); });
    assert_aborts("out of memory", [&] { delete new (heap) big; });
    assert_aborts("out of memory", [&] { opaque_pointer(tn::zone_resource(zone).allocate(GIB)); });
    assert_aborts("out of memory: refuse_oversized_array",
                  [&] { opaque_pointer(numbers.get_allocator().allocate(SIZE_MAX / 8 + 2)); });
}

void print_needs_no_rtti(void **)
{
    struct dynamic : tn::zone_object {
        virtual ~dynamic() = default;
    };
    child_result result = child_run(
        [](void *) {
            tn::zone zone("own");
            tn::print(*new (zone) dynamic);
        },
        nullptr);
    assert_int_equal(result.status, 0);
    assert_non_null(std::strstr(result.errors, "in zone \"own\""));
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(running_out_ends_the_process),
        cmocka_unit_test(print_needs_no_rtti),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
