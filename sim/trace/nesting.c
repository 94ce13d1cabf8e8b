#include "sim/trace/nesting.h"

uint32_t nesting_split(struct nesting *nesting, uint32_t branch, uint32_t mask)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < nesting->count; i++) {
        if (!split_holds(&nesting->splits[i], mask))
            continue;
        if (nesting->splits[i].branch == branch)
            return depth;
        depth++;
    }
    if (nesting->count < COUNT_OF(nesting->splits))
        nesting->splits[nesting->count++] = (struct open_split){branch, mask};
    return depth;
}

void nesting_run(struct nesting *nesting, uint32_t mask)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nesting->count; i++)
        if (nesting->splits[i].lanes & ~mask)
            nesting->splits[kept++] = nesting->splits[i];
    nesting->count = kept;
}

void nesting_exit(struct nesting *nesting, uint32_t mask)
{
    for (uint32_t i = 0; i < nesting->count; i++)
        nesting->splits[i].lanes &= ~mask;
    nesting_run(nesting, 0);
}

uint32_t nesting_depth(const struct nesting *nesting, uint32_t mask)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < nesting->count; i++)
        depth += split_holds(&nesting->splits[i], mask);
    return depth;
}
