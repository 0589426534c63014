/* Each use that must not compile, beside its nearest legal one. See refused.sh. */
#include <tenure/tenure.hpp>

#include <memory>
#include <vector>

#define REFUSED(pattern, ...) static_assert(true)
#define RESTORED(pattern, ...) __VA_ARGS__

struct in_heap : tn::heap_object {
};
struct in_cage : tn::heap_object_of<TN_KIND_VALUE> {
};
struct in_zone : tn::zone_object {
};
struct in_scratch : tn::scratch_object {
};
struct in_two : in_heap, in_scratch {
};
struct value : tn::value_object<value> {
};
struct local : tn::stack_object {
};
struct alignas(64) aligned_local : tn::stack_object {
};

template <class Base> struct dynamic : Base {
    virtual ~dynamic() = default;
};

struct functions : tn::static_only {
    static void call();
};

void heap_objects([[maybe_unused]] tn::zone &zone, tn::heap &heap)
{
    delete new (heap) in_heap;
    delete new in_cage;
    REFUSED("no matching", new (zone) in_heap);
    REFUSED("no matching", new (zone) in_heap[2]);
    REFUSED("no matching", new (zone) in_cage);
    REFUSED("no matching", new (heap) in_cage);
    REFUSED("ambiguous|multiple base", new in_two);
}

void zone_objects(tn::zone &zone, tn::heap &heap)
{
    [[maybe_unused]] auto *one = new (zone) in_zone, *many = new (zone) in_zone[2];
    [[maybe_unused]] auto *derived = new (zone) dynamic<in_zone>;
    delete new (heap) in_scratch;
    REFUSED("no matching", new in_zone);
    REFUSED("no matching", new in_zone[2]);
    REFUSED("no matching", new (heap) in_zone);
    REFUSED("protected", delete one);
    REFUSED("deleted", delete[] many);
    REFUSED("protected", delete derived);
    REFUSED("protected", std::unique_ptr<in_zone> owner(one));
}

void values(tn::zone &zone, [[maybe_unused]] value *pointer)
{
    std::vector<value, tn::zone_allocator<value>> items(2, value(), zone);
    REFUSED("deleted", new value);
    REFUSED("deleted", new value[2]);
    REFUSED("no matching", new (zone) value);
    REFUSED("protected", delete pointer);
}

void locals([[maybe_unused]] tn::heap &heap)
{
    [[maybe_unused]] local plain;
    [[maybe_unused]] dynamic<local> derived;
    REFUSED("deleted", new local);
    REFUSED("deleted", new local[2]);
    REFUSED("deleted", new aligned_local);
    REFUSED("no matching", new (heap) local);
    REFUSED("protected", delete &plain);
    REFUSED("protected", delete &derived);
    REFUSED("deleted", local copy = plain);
    REFUSED("stack only", std::vector<local, tn::heap_allocator<local>> items(1));
}

void no_instances()
{
    functions::call();
    REFUSED("deleted", functions instance);
    REFUSED("deleted|explicit", new functions{});
}

void handles_and_scopes(tn::zone &zone, [[maybe_unused]] tn::heap &heap)
{
    tn::scratch scratch;
    tn::print(zone);
    REFUSED("deleted", new (zone) int);
    REFUSED("deleted", new (scratch) int[2]);
    REFUSED("deleted", new (heap) int);
    REFUSED("deleted", tn::zone copy = zone);
    REFUSED("deleted", tn_zone *dangling = tn::zone());
    REFUSED("deleted", tn_zone *dangling = tn::scratch());
    REFUSED("deleted", tn::scratch inner(scratch));
    REFUSED("deleted", new tn::mark(zone));
    REFUSED("deleted", new tn::zone_ban);
    REFUSED("takes an object", tn::print(&zone));
}
