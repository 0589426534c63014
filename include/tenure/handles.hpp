/* Owners of a zone, a heap and a budget.
 *
 * Each moves, does not copy, and converts to its C pointer, so that every C call takes it. A
 * constructor throws std::invalid_argument for a bad option.
 */
#ifndef TENURE_HANDLES_HPP
#define TENURE_HANDLES_HPP

#include <tenure/impl.hpp>

#include <utility>

namespace tn
{
namespace impl
{

template <class T, void destroy(T *)> class owner
{
  public:
    owner(owner &&other) noexcept : owned(other.release())
    {
    }

    owner &operator=(owner &&other) noexcept
    {
        destroy(std::exchange(owned, other.release()));
        return *this;
    }

    ~owner()
    {
        destroy(owned);
    }

    /* Null after a move or a release. */
    T *get() const noexcept
    {
        return owned;
    }

    operator T *() const &noexcept
    {
        return owned;
    }
    operator T *() const && = delete; /* it would dangle */

    /* Leaves destroying it to the caller. */
    [[nodiscard]] T *release() noexcept
    {
        return std::exchange(owned, nullptr);
    }

  protected:
    explicit owner(T *created) noexcept : owned(created)
    {
    }

  private:
    T *owned;
};

template <class Options> Options options_of(const char *name, tn_budget *payer) noexcept
{
    Options options{};
    options.name = name;
    options.budget = payer;
    return options;
}

} // namespace impl

class zone : public impl::owner<tn_zone, tn_zone_destroy>
{
  public:
    zone() : zone(tn_zone_options{})
    {
    }

    explicit zone(const tn_zone_options &options) : owner(TN_IMPL_OR_FAIL(tn_zone_create(&options)))
    {
    }

    explicit zone(const char *name, tn_budget *payer = nullptr)
        : zone(impl::options_of<tn_zone_options>(name, payer))
    {
    }
};

class heap : public impl::owner<tn_heap, tn_heap_destroy>
{
  public:
    heap() : heap(tn_heap_options{})
    {
    }

    explicit heap(const tn_heap_options &options) : owner(TN_IMPL_OR_FAIL(tn_heap_create(&options)))
    {
    }

    explicit heap(const char *name, tn_budget *payer = nullptr)
        : heap(impl::options_of<tn_heap_options>(name, payer))
    {
    }
};

class budget : public impl::owner<tn_budget, tn_budget_destroy>
{
  public:
    explicit budget(const tn_budget_options &options)
        : owner(TN_IMPL_OR_FAIL(tn_budget_create(&options)))
    {
    }

    explicit budget(const char *name, size_t limit_bytes = 0, tn_budget *parent = nullptr)
        : budget(options_of(name, limit_bytes, parent))
    {
    }

  private:
    static tn_budget_options options_of(const char *name, size_t limit_bytes, tn_budget *parent)
    {
        tn_budget_options options = {};
        options.name = name;
        options.parent = parent;
        options.limit_bytes = limit_bytes;
        return options;
    }
};

} // namespace tn

#endif
