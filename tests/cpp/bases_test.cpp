#include <memory>
#include <string>

#include "cpp/fixture.hpp"

namespace
{

using value_kind_object = tn::heap_object_of<TN_KIND_VALUE>;

int alive;
int constructions_left = -1; /* then one throws */

struct refusal {
};

/* Its destructor makes an array of it carry a count. */
template <class Base, size_t Alignment = 8> struct alignas(Alignment) counted : Base {
    counted()
    {
        if (constructions_left-- == 0)
            throw refusal();
        alive++;
    }

    ~counted()
    {
        alive--;
    }

    char bytes[Alignment] = {};
};

template <class Base> struct word : Base {
    long content = 0;
};

struct point : tn::value_object<point> {
    long x, y;
};

struct line : tn::value_object<line> {
    point from, to;
};

struct figure : tn::zone_object {
    line side;
};

static_assert(sizeof(word<tn::heap_object>) == 8 && sizeof(word<value_kind_object>) == 8);
static_assert(sizeof(word<tn::zone_object>) == 8 && sizeof(word<tn::scratch_object>) == 8);
static_assert(sizeof(word<tn::stack_object>) == 8 && sizeof(figure) == 4 * sizeof(long));
static_assert(std::is_trivial_v<figure> && std::is_standard_layout_v<figure>);

template <class Base, class Visit> void for_each_alignment(Visit visit)
{
    visit(static_cast<counted<Base, 8> *>(nullptr));
    visit(static_cast<counted<Base, 16> *>(nullptr));
    visit(static_cast<counted<Base, 256> *>(nullptr));
}

/* `new (place...) T` and `new (place...) T[count]`, which the language does not allow empty. */
template <class T, class... Place> T *make_one(Place &...place)
{
    if constexpr (sizeof...(place) == 0)
        return new T;
    else
        return new (place...) T;
}

template <class T, class... Place> T *make_array(size_t count, Place &...place)
{
    if constexpr (sizeof...(place) == 0)
        return new T[count];
    else
        return new (place...) T[count];
}

template <class T, class... Place> void check_throwing_constructors(Place &...place)
{
    int alive_before = alive;
    constructions_left = 0;
    assert_true(throws<refusal>([&] { make_one<T>(place...); }));
    constructions_left = 2;
    assert_true(throws<refusal>([&] { make_array<T>(3, place...); }));
    assert_int_equal(alive, alive_before);
}

template <class Base, class... Place> void check_in_heap(tn_heap *heap, Place &...place)
{
    for_each_alignment<Base>([&](auto *type) {
        using T = std::remove_pointer_t<decltype(type)>;
        uint64_t blocks = live_blocks(heap);
        alive = 0;
        T *one = make_one<T>(place...), *many = make_array<T>(3, place...);
        assert_true(block_is_aligned(one, alignof(T)) && block_is_aligned(many, alignof(T)));
        assert_int_equal(live_blocks(heap), blocks + 2);
        assert_int_equal(alive, 4);
        delete one;
        delete[] many;
        check_throwing_constructors<T>(place...);
        assert_int_equal(live_blocks(heap), blocks);
        assert_int_equal(alive, 0);
    });
}

template <class Base, class... Place>
void check_in_zone(tn_zone *zone, const char *description, Place &...place)
{
    for_each_alignment<Base>([&](auto *type) {
        using T = std::remove_pointer_t<decltype(type)>;
        for (size_t skew = 0; skew <= 8; skew += 8) {
            assert_non_null(tn_zone_alloc_aligned(zone, 16, 16 + skew));
            T *one = make_one<T>(place...), *many = make_array<T>(3, place...);
            assert_true(block_is_aligned(one, alignof(T)) && block_is_aligned(many, alignof(T)));
            assert_true(is_described(one, description) && is_described(many + 2, description));
        }
        check_throwing_constructors<T>(place...);
    });
}

void heap_objects_go_where_they_are_sent(void **)
{
    tn::heap heap("own");
    check_in_heap<tn::heap_object>(tn_heap_of(TN_KIND_PRIMARY));
    check_in_heap<tn::heap_object>(tn_heap_of(TN_KIND_PRIMARY), std::nothrow);
    check_in_heap<tn::heap_object>(heap, heap);
    check_in_heap<value_kind_object>(tn_heap_of(TN_KIND_VALUE));
    check_in_heap<value_kind_object>(tn_heap_of(TN_KIND_VALUE), std::nothrow);
    check_in_heap<tn::scratch_object>(heap, heap);

    auto caged = std::make_unique<word<value_kind_object>>();
    assert_ptr_equal(tn_caged(tn_cage_of(TN_KIND_VALUE), caged.get()), caged.get());
}

void zone_and_scratch_objects_go_where_they_are_sent(void **)
{
    tn::zone zone("own");
    tn::scratch scratch;
    check_in_zone<tn::zone_object>(zone, "in zone \"own\"", zone);
    check_in_zone<tn::zone_object>(scratch, "in scratch zone", scratch);
    check_in_zone<tn::scratch_object>(zone, "in zone \"own\"", zone);
    check_in_zone<tn::scratch_object>(scratch, "in scratch zone");

    figure *first = make_array<figure>(0, zone), *second = make_array<figure>(0, zone);
    assert_ptr_not_equal(first, second);
}

void running_out_throws(void **)
{
    tn::budget budget("tight", MIB);
    tn::heap heap("heap", budget);
    tn::zone zone("zone", budget);
    using item = word<tn::scratch_object>;
    for (size_t count : {MIB, SIZE_MAX / 4}) {
        assert_true(throws<std::bad_alloc>([&] { opaque_pointer(make_array<item>(count, heap)); }));
        assert_true(throws<std::bad_alloc>([&] { opaque_pointer(make_array<item>(count, zone)); }));
    }
    assert_null(opaque_pointer(make_array<word<tn::heap_object>>(GIB * GIB / 4, std::nothrow)));
}

struct interface {
    virtual ~interface() = default;
    virtual void print(std::FILE *file) const = 0;
};

struct ballast {
    virtual ~ballast() = default;
    long weight = 0;
};

/* Its `interface` is not at its start. */
template <class Base, size_t Alignment = 8>
struct composite : ballast, interface, counted<Base, Alignment> {
    void print(std::FILE *file) const override
    {
        std::fputs("composite", file);
    }
};

struct twice : word<tn::heap_object>, counted<tn::heap_object> {
};

void deleting_through_any_base_frees_the_whole(void **)
{
    tn::heap heap;
    alive = 0;
    interface *objects[] = {new (heap) composite<tn::heap_object>,
                            new (heap) composite<tn::heap_object, 128>,
                            new (heap) composite<tn::scratch_object>};
    delete new (heap) twice;
    assert_int_equal(live_blocks(heap), 3);
    for (interface *object : objects)
        delete object;
    assert_int_equal(live_blocks(heap), 0);
    assert_int_equal(alive, 0);
}

void delete_outside_a_heap_stops_the_program(void **)
{
    using item = counted<tn::scratch_object>;
    tn::zone zone("own");
    tn::scratch scratch;
    assert_aborts("it is in a zone", [] { delete new item; });
    assert_aborts("it is in a zone", [] { delete[] new item[2]; });
    assert_aborts("it is in a zone", [&] { delete new (zone) composite<tn::scratch_object, 64>; });
    assert_aborts("interior pointer", [] {
        tn_zone_options options{};
        options.buffer_bytes = 4 * KIB;
        options.buffer = tn_malloc(options.buffer_bytes);
        tn::zone in_block(options);
        delete new (in_block) item;
    });
    assert_aborts("never handed it out", [] {
        item local;
        delete static_cast<item *>(opaque_pointer(&local));
    });
    assert_aborts("whose class forbids it",
                  [&] { delete static_cast<interface *>(new (zone) composite<tn::zone_object>); });
    assert_aborts("whose class forbids it", [] {
        composite<tn::stack_object> local;
        delete static_cast<ballast *>(opaque_pointer(&local));
    });
}

template <class T> std::string printed(const T &object)
{
    char text[512] = {};
    std::FILE *file = fmemopen(text, sizeof text, "w");
    assert_non_null(file);
    tn::print(object, file);
    assert_int_equal(std::fclose(file), 0);
    return text;
}

std::string description(const void *address)
{
    char text[320];
    return std::string(tn_describe_to(address, text, sizeof text)) + "\n";
}

void print_gives_the_content_and_the_place(void **)
{
    tn::zone zone("own");
    figure *plain = new (zone) figure();
    assert_true(printed(*plain) == description(plain));

    auto *whole = new (zone) composite<tn::zone_object>;
    assert_true(printed<interface>(*whole) == "composite: " + description(whole));
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(heap_objects_go_where_they_are_sent),
        cmocka_unit_test(zone_and_scratch_objects_go_where_they_are_sent),
        cmocka_unit_test(running_out_throws),
        cmocka_unit_test(deleting_through_any_base_frees_the_whole),
        cmocka_unit_test(delete_outside_a_heap_stops_the_program),
        cmocka_unit_test(print_gives_the_content_and_the_place),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
