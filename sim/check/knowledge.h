/* A vector clock: for each thread of the grid, a time before which its accesses are known to have happened.
 * It is a trie whose nodes never change and are shared, so that passing it on is free and a join costs only
 * the difference. NULL knows nothing. Whoever stores a pointer holds a reference. */
#pragma once

#include "sim/core/config.h"

struct knowledge;

/* How deep the trie of a grid is. */
unsigned knowledge_height(uint64_t block_count);

/* Adds what `other` knows. */
void knowledge_join(struct knowledge **knowledge, struct knowledge *other);
/* Adds a time for each lane of a warp. */
void knowledge_add_warp(struct knowledge **knowledge, unsigned height, uint32_t block, uint32_t warp,
                        const uint32_t times[WARP_SIZE]);
/* Adds one time for all threads of a block. */
void knowledge_add_block(struct knowledge **knowledge, unsigned height, uint32_t block, uint32_t time);
/* Leaves NULL. */
void knowledge_drop(struct knowledge **knowledge);

bool knowledge_covers(const struct knowledge *knowledge, uint32_t block, uint32_t thread, uint32_t time);
