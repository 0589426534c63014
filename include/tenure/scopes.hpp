/* Guards that end something when their block does, by an exception too.
 *
 * A `name` is for the debug checks' messages, and lasts. The default is the calling function's.
 */
#ifndef TENURE_SCOPES_HPP
#define TENURE_SCOPES_HPP

#include <tenure/bases.hpp>

namespace tn
{

/* Frees what a zone has allocated since the mark was made. */
class mark : public stack_object
{
  public:
    [[nodiscard]] explicit mark(tn_zone *target) noexcept
        : marked(target), point(tn_zone_mark(target))
    {
    }

    ~mark()
    {
        rewind();
    }

    /* Does so now as well. */
    void rewind() noexcept
    {
        tn_zone_rewind(marked, point);
    }

  private:
    tn_zone *marked;
    tn_mark point;
};

struct apart_t {
    explicit apart_t() = default;
};
inline constexpr apart_t apart{};

/* A scope of the scratch area. It converts to the zone to allocate from. */
class scratch : public stack_object
{
  public:
    [[nodiscard]] explicit scratch(const char *name = __builtin_FUNCTION()) noexcept
        : scope(tn_scratch_open(name, nullptr))
    {
    }

    /* `tn::scratch work(tn::apart, result)` is on a zone other than `result`. */
    [[nodiscard]] scratch(apart_t, const tn_zone *result,
                          const char *name = __builtin_FUNCTION()) noexcept
        : scope(tn_scratch_open(name, result))
    {
    }

    ~scratch()
    {
        tn_scratch_close(scope);
    }

    tn_zone *get() const noexcept
    {
        return scope.zone;
    }

    operator tn_zone *() const &noexcept
    {
        return scope.zone;
    }
    operator tn_zone *() const && = delete; /* its scope would have closed */

  private:
    tn_scope scope;
};

/* While it lives, the debug checks stop any zone allocation by this thread. */
class zone_ban : public stack_object
{
  public:
    [[nodiscard]] explicit zone_ban(const char *name = __builtin_FUNCTION()) noexcept
    {
        tn_zone_forbid(name);
    }

    ~zone_ban()
    {
        tn_zone_permit();
    }
};

} // namespace tn

#endif
