// A spin lock that also works on a reconvergence stack: the winner releases it before it leaves the loop.
//
// simt-run --grid 2 --block 64 --arg lock=i32:1 --arg counter=i32:1 --print counter

__global__ void spin_lock_portable(int* lock, volatile int* counter)
{
    // Volatile, or a compiler could see that the branch ends the loop, and move its body behind the loop.
    volatile bool is_done = false;
    while (!is_done) {
        if (atomicExch(lock, 1) == 0) {
            *counter = *counter + 1;
            __threadfence();
            atomicExch(lock, 0);
            is_done = true;
        }
    }
}
