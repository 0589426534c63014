// Allocation in the destructors of thread_local objects, also on the main thread at exit.
#include <atomic>
#include <malloc.h>
#include <string>
#include <thread>
#include <vector>

#include "churn.h"
#include "loaded.h"

namespace
{

std::atomic<int> destroyed;

template <int depth> struct journal {
    std::vector<std::string> lines{100, std::string(200, 'x')};

    ~journal()
    {
        churn();
        REQUIRE(lines.back() == std::string(200, 'x'));
        destroyed++;
        if constexpr (depth > 0)
            journal<depth - 1>::use(); // made while the thread is already ending
    }

    static void use()
    {
        thread_local journal own;
        REQUIRE(own.lines.size() == 100);
    }
};

} // namespace

int main()
{
    require_drop_in();
    constexpr int thread_count = 200;
    for (int i = 0; i < thread_count; i++)
        std::thread(journal<2>::use).join();
    REQUIRE(destroyed == 3 * thread_count);
    malloc_trim(0);
    REQUIRE(drop_in_held_bytes() < MIB);
    journal<2>::use();
}
