// Counts primes by trial division, and raises numbers to a power modulo a prime.
// case primes_trial: --kernel count_primes --grid 200 --block 256 --arg count=u32:1 --arg first=100001
// case power_modulo: --kernel power --grid 256 --block 128 --arg x=u64:32768:randint=2,1000000000 --arg exponent=123456789 --arg modulus=4294967291

__global__ void count_primes(unsigned* count, unsigned first)
{
    unsigned n = first + 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    for (unsigned d = 3; d * d <= n; d += 2)
        if (n % d == 0)
            return;
    atomicAdd(count, 1);
}

__global__ void power(unsigned long long* x, unsigned exponent, unsigned long long modulus)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long base = x[i], result = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1)
            result = result * base % modulus;
        base = base * base % modulus;
    }
    x[i] = result;
}
