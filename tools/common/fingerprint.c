#include "tools/common/fingerprint.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

uint64_t fingerprint_bytes(uint64_t so_far, const void *bytes, size_t length)
{
    uint64_t hash = mix(so_far, length + 1), word;
    for (; length >= sizeof word; length -= sizeof word, bytes = (const char *)bytes + sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    memcpy(&word, bytes, length);
    return mix(mix(hash, word), 0);
}

uint64_t fingerprint_text(uint64_t so_far, const char *text)
{
    return fingerprint_bytes(so_far, text, strlen(text));
}

uint64_t fingerprint_words(uint64_t so_far, struct words words)
{
    for (size_t i = 0; i < words.count; i++)
        so_far = fingerprint_text(so_far, words.items[i]);
    return mix(so_far, words.count);
}
