/* Puts the same load on several Redis servers in turn, and checks every answer.
 * Usage: redis-load SECONDS PORT...
 *
 * Turns are short, so that the machine's noise falls on all servers alike. The load runs whole
 * cycles of phases, each with its own range of value sizes, until the time is up. Each phase spares
 * a tenth of the keys, which then lie scattered among what it has freed.
 */
#include "support/workload.h"

#include <hiredis/hiredis.h>
#include <stdbool.h>
#include <string.h>

enum {
    KEY_COUNT = 400000,
    BATCH_COMMANDS = 16,
    TURN_BATCHES = 256,
    PHASE_TURNS = 400,
    MOST_SERVERS = 4,
    MOST_APPENDED_BYTES = 64,
    TEXT_BYTES = 1 << 20,
    SLOWEST_US = 100000
};

/* Values have from 2^low_bits to 2^high_bits bytes. One key in `stride` gets one, and the others
 * are deleted. */
static const struct phase {
    unsigned low_bits, high_bits, stride;
} phases[] = {{4, 7, 1}, {7, 10, 1}, {10, 13, 4}, {5, 8, 1}, {13, 17, 64}, {8, 11, 2}, {3, 6, 1}};

/* Every value is a piece of `text`. A size of 0 means that there is none. */
static char text[2 * TEXT_BYTES];
static struct value {
    uint32_t start, size;
} values[KEY_COUNT];

typedef struct command {
    enum { GET, SET, APPEND, DEL } verb;
    unsigned key;
    struct value bytes; /* to send, or for GET to expect */
    long long number;   /* to expect from APPEND and DEL */
} command;

typedef struct server {
    redisContext *link;
    uint64_t busy_ns, batch_count;
    uint64_t batches_by_us[SLOWEST_US + 1];
} server;

static command choose(uint64_t *seed, const struct phase *phase, unsigned spared)
{
    unsigned key = (unsigned)random_below(seed, KEY_COUNT), dice = (unsigned)random_below(seed, 10);
    struct value *value = &values[key];
    if (dice < 3 || key % 10 == spared)
        return (command){GET, key, *value, 0};
    if (dice == 3 && value->size && value->size < TEXT_BYTES / 2) {
        struct value more = {value->start + value->size,
                             (uint32_t)random_between(seed, 1, MOST_APPENDED_BYTES)};
        value->size += more.size;
        return (command){APPEND, key, more, value->size};
    }
    if (dice == 4 || key / 10 % phase->stride) {
        command deletion = {DEL, key, {0, 0}, value->size != 0};
        value->size = 0;
        return deletion;
    }
    value->start = (uint32_t)random_below(seed, TEXT_BYTES);
    value->size = (uint32_t)random_scaled(seed, phase->low_bits, phase->high_bits);
    return (command){SET, key, *value, 0};
}

static void queue(redisContext *link, const command *order)
{
    static const char *const formats[] = {"GET key:%u", "SET key:%u %b", "APPEND key:%u %b",
                                          "DEL key:%u"};
    if (redisAppendCommand(link, formats[order->verb], order->key, text + order->bytes.start,
                           (size_t)order->bytes.size) != REDIS_OK)
        errx(EXIT_FAILURE, "port %d: %s", link->tcp.port, link->errstr);
}

static bool is_right(const command *order, const redisReply *reply)
{
    if (order->verb == SET)
        return reply->type == REDIS_REPLY_STATUS;
    if (order->verb != GET)
        return reply->type == REDIS_REPLY_INTEGER && reply->integer == order->number;
    if (!order->bytes.size)
        return reply->type == REDIS_REPLY_NIL;
    return reply->type == REDIS_REPLY_STRING && reply->len == order->bytes.size &&
           !memcmp(reply->str, text + order->bytes.start, reply->len);
}

/* Only sending and waiting are timed. */
static void run_batch(server *to, const command *batch)
{
    void *replies[BATCH_COMMANDS];
    for (size_t i = 0; i < BATCH_COMMANDS; i++)
        queue(to->link, &batch[i]);
    uint64_t start = now_ns();
    for (size_t i = 0; i < BATCH_COMMANDS; i++)
        if (redisGetReply(to->link, &replies[i]) != REDIS_OK)
            errx(EXIT_FAILURE, "port %d: %s", to->link->tcp.port, to->link->errstr);
    uint64_t elapsed_ns = now_ns() - start;
    to->busy_ns += elapsed_ns;
    to->batch_count++;
    to->batches_by_us[elapsed_ns / 1000 < SLOWEST_US ? elapsed_ns / 1000 : SLOWEST_US]++;
    for (size_t i = 0; i < BATCH_COMMANDS; i++) {
        if (!is_right(&batch[i], replies[i]))
            errx(EXIT_FAILURE, "port %d: a wrong answer for key:%u", to->link->tcp.port,
                 batch[i].key);
        freeReplyObject(replies[i]);
    }
}

static void run_phase(server *servers, size_t count, uint64_t *seed, const struct phase *phase)
{
    static command turn[TURN_BATCHES * BATCH_COMMANDS];
    unsigned spared = (unsigned)random_below(seed, 10);
    for (size_t round = 0; round < PHASE_TURNS; round++) {
        for (size_t i = 0; i < sizeof turn / sizeof *turn; i++)
            turn[i] = choose(seed, phase, spared);
        for (size_t i = 0; i < count; i++)
            for (size_t batch = 0; batch < TURN_BATCHES; batch++)
                run_batch(&servers[(round + i) % count], &turn[batch * BATCH_COMMANDS]);
    }
}

static void print_figures(const server *of)
{
    char name[32];
    size_t us = 0;
    for (uint64_t seen = of->batches_by_us[0]; seen < of->batch_count * 99 / 100;)
        seen += of->batches_by_us[++us];
    snprintf(name, sizeof name, "p99_us_%d", of->link->tcp.port);
    print_figure(name, (double)us);
    snprintf(name, sizeof name, "command_ns_%d", of->link->tcp.port);
    print_figure(name, (double)of->busy_ns / (double)(of->batch_count * BATCH_COMMANDS));
}

int main(int argc, char **argv)
{
    static server servers[MOST_SERVERS];
    if (argc < 3 || argc > 2 + MOST_SERVERS)
        errx(EXIT_FAILURE, "usage: redis-load SECONDS PORT...");
    size_t count = (size_t)argc - 2;
    for (size_t i = 0; i < count; i++) {
        servers[i].link = must(redisConnect("127.0.0.1", (int)parse_count(argv[2 + i])));
        if (servers[i].link->err)
            errx(EXIT_FAILURE, "port %s: %s", argv[2 + i], servers[i].link->errstr);
    }
    uint64_t seed = 1, end_ns = now_ns() + parse_count(argv[1]) * 1000000000, value_bytes = 0;
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)random_between(&seed, 'a', 'z');
    do
        for (size_t i = 0; i < sizeof phases / sizeof *phases; i++)
            run_phase(servers, count, &seed, &phases[i]);
    while (now_ns() < end_ns);

    for (size_t i = 0; i < count; i++)
        print_figures(&servers[i]);
    for (size_t key = 0; key < KEY_COUNT; key++)
        value_bytes += values[key].size;
    print_figure("commands", (double)(servers[0].batch_count * BATCH_COMMANDS));
    print_figure("value_bytes", (double)value_bytes);
    return 0;
}
