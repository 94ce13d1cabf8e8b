/* Asynchronous copies from global to shared memory. */
#define __SIMT_COPY_ASYNC(cache, bytes) \
    asm volatile("cp.async." cache ".shared.global [%0], [%1], " #bytes ", %2;" \
                 : : "r"((unsigned)__cvta_generic_to_shared(to)), "l"(from), "r"((unsigned)(size - zeros)))

void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0)
{
    if (size == 4)
        __SIMT_COPY_ASYNC("ca", 4);
    else if (size == 8)
        __SIMT_COPY_ASYNC("ca", 8);
    else
        __SIMT_COPY_ASYNC("cg", 16);
}

void __pipeline_commit() { asm volatile("cp.async.commit_group;"); }

/* The instruction takes a constant. Waiting for more than was asked is always safe. */
void __pipeline_wait_prior(size_t pending)
{
    if (pending == 0)
        asm volatile("cp.async.wait_group 0;");
    else if (pending == 1)
        asm volatile("cp.async.wait_group 1;");
    else if (pending == 2)
        asm volatile("cp.async.wait_group 2;");
    else if (pending == 3)
        asm volatile("cp.async.wait_group 3;");
    else
        asm volatile("cp.async.wait_group 4;");
}
