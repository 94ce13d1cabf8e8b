// Every thread takes a lock to add one to a counter. Try --gpu gtx480.
//
// simt-run --grid 2 --block 64 --arg lock=i32:1 --arg counter=i32:1 --print counter

// Finishes with independent thread scheduling (Volta and later); deadlocks on a reconvergence stack.
__global__ void spin_lock(int* lock, volatile int* counter)
{
    int old;
    do {
        old = atomicExch(lock, 1);
    } while (old == 1);
    *counter = *counter + 1;
    __threadfence();
    atomicExch(lock, 0);
}
