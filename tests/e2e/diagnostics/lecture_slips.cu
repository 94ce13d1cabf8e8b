__device__ void add(int *a) { a[threadIdx.x]++; }

__global__ void reverse(int *a, int n)
{
    __shared__ int tile[blockDim.x];
    __shared__ int total = 0;
    __shared__ float rest[];
    tile[threadIdx.x] = a[threadIdx.x];
    __sync();
    __syncthreads;
    int i = blockIdx * blockDim + threadIdx;
    a[i][0] = get_global_id(0);
}

__global__ int sum(int *a) { return a[0]; }

int main() { add<<<1, 32>>>(0); }
