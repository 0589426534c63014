/* Printing an object. It is no virtual member of the bases, so that they have one layout. */
#ifndef TENURE_PRINT_HPP
#define TENURE_PRINT_HPP

#include <tenure/inspect.h>

#include <cstdio>
#include <type_traits>
#include <utility>

namespace tn
{
namespace impl
{

template <class T, class = void> struct prints_itself : std::false_type {
};

template <class T>
struct prints_itself<T, std::void_t<decltype(std::declval<T &>().print(stderr))>> : std::true_type {
};

} // namespace impl

/* Writes one line: what the object's own `print(std::FILE *)` writes, if it has one, and where the
 * object lives. */
template <class T> void print(T &&object, std::FILE *file = stderr)
{
    using Class = std::remove_reference_t<T>;
    static_assert(std::is_class_v<Class> || std::is_union_v<Class>,
                  "tn::print takes an object, and tn_describe a pointer");
    const void *start = __builtin_addressof(object);
    if constexpr (std::is_polymorphic_v<Class>)
        start = dynamic_cast<const void *>(__builtin_addressof(object)); /* needs no RTTI */
    if constexpr (impl::prints_itself<Class>::value) {
        object.print(file);
        std::fputs(": ", file);
    }
    char place[320];
    std::fprintf(file, "%s\n", tn_describe_to(start, place, sizeof place));
}

} // namespace tn

#endif
