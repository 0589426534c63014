// Leaks nothing itself, and uses what the C++ runtime allocates for.
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

int main()
{
    static std::vector<std::string> lines;
    std::thread([] { lines.emplace_back(100, 'x'); }).join();
    try {
        throw std::runtime_error(lines[0]);
    } catch (const std::runtime_error &error) {
        std::cout << std::string(error.what()).size() << '\n';
    }
}
