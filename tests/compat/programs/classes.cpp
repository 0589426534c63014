// The C++ headers: owners, a scope and base classes.
#include <tenure/tenure.hpp>

#include <cstdio>

struct token : tn::zone_object {
    int length = 3;
};

struct table : tn::scratch_object {
    int count = 4;
};

int main()
try {
    tn::budget budget("compiler", 16 << 20);
    tn::zone zone("tokens", budget);
    tn::heap heap("tables", budget);
    tn::scratch scratch;

    token *word = new (zone) token;
    table *lasting = new (heap) table;
    std::printf("%s\n", tn_zone_printf(scratch, "%d and %d", word->length, lasting->count));
    delete lasting;
} catch (const std::exception &) {
    return 1;
}
