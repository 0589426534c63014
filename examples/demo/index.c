/* The heap's job: an index from each word of a generated text to the places where it occurs. */
#include "jobs.h"

#include <stdio.h>
#include <string.h>

enum { WORD_COUNT = 2000000, BUCKET_COUNT = 1 << 19, WORD_BYTES = 16 };

typedef struct entry {
    struct entry *next;
    char *word;
    uint32_t *places;
    uint32_t place_count;
} entry;

/* As in prose, a few short words are common and most are rare. */
static void next_word(uint32_t *random, char word[WORD_BYTES])
{
    unsigned bits = 4 + next_random(random) % 21;
    for (uint32_t rank = next_random(random) % (1U << bits) + 1; rank; rank /= 26)
        *word++ = (char)('a' + rank % 26);
    *word = '\0';
}

static uint64_t hash_of(const char *word)
{
    uint64_t hash = 0;
    for (; *word; word++)
        hash = (hash + (unsigned char)*word) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

static void add(entry **buckets, const char *word, uint32_t place)
{
    entry **link = &buckets[hash_of(word) % BUCKET_COUNT];
    while (*link && strcmp((*link)->word, word) != 0)
        link = &(*link)->next;
    if (!*link) {
        size_t size = strlen(word) + 1;
        *link = TN_MUST(tn_calloc(1, sizeof(entry)));
        (*link)->word = memcpy(TN_MUST(tn_malloc(size)), word, size);
    }

    entry *found = *link;
    size_t used_bytes = found->place_count * sizeof place;
    if (used_bytes + sizeof place > tn_usable_size(found->places))
        found->places = TN_MUST(tn_realloc(found->places, 2 * used_bytes + sizeof place));
    found->places[found->place_count++] = place;
}

bool index_words(char summary[SUMMARY_BYTES])
{
    entry **buckets = TN_MUST(tn_calloc(BUCKET_COUNT, sizeof(entry *)));
    uint64_t text_checksum = 0, index_checksum = 0;
    for (uint32_t place = 1, random = 1; place <= WORD_COUNT; place++) {
        char word[WORD_BYTES];
        next_word(&random, word);
        text_checksum += hash_of(word) * place;
        add(buckets, word, place);
    }

    size_t entry_count = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (entry *found; (found = buckets[i]); entry_count++) {
            uint64_t hash = hash_of(found->word);
            for (uint32_t j = 0; j < found->place_count; j++)
                index_checksum += hash * found->places[j];
            buckets[i] = found->next;
            tn_free(found->places);
            tn_free(found->word);
            tn_free(found);
        }
    }
    tn_free(buckets);

    snprintf(summary, SUMMARY_BYTES, "indexed %d words, %zu of them distinct", WORD_COUNT,
             entry_count);
    return index_checksum == text_checksum;
}
