// Reads of memory that nothing wrote, beside copies of padding.
// case plain_copy [finds=uninitialized]: --kernel copy --grid 1 --block 32 --arg from=i32:32:none --arg to=i32:32
// case copy_of_half_written_row [finds=uninitialized]: --kernel rows --grid 1 --block 32 --arg rows=i32:256:none --arg out=i32:256 --arg filled=7
// case copy_of_written_row [clean]: --kernel rows --grid 1 --block 32 --arg rows=i32:256:none --arg out=i32:256 --arg filled=8
// case copy_with_padding [clean]: --kernel records --grid 1 --block 32 --arg scratch=u8:768:none --arg out=u8:768 --arg filled=32
// case copy_of_unwritten_record [finds=uninitialized]: --kernel records --grid 1 --block 32 --arg scratch=u8:768:none --arg out=u8:768 --arg filled=31
// case copy_of_aligned_record [clean]: --kernel aligned_records --grid 1 --block 32 --arg out=f32:128
// case three_of_four_members [clean]: --kernel colours --grid 1 --block 32 --arg out=f32:32
// case word_with_unwritten_byte [finds=uninitialized]: --kernel bytes_as_word --grid 1 --block 32 --arg out=i32:32 --arg filled=3
// case word_of_written_bytes [clean]: --kernel bytes_as_word --grid 1 --block 32 --arg out=i32:32 --arg filled=4
// case bit_fields [clean]: --kernel nibbles --grid 1 --block 32 --arg out=i32:32
// case atomic_on_fresh_buffer [finds=uninitialized]: --kernel count --grid 2 --block 32 --arg total=i32:1:none
// case local_array [finds=uninitialized]: --kernel table --grid 1 --block 64 --arg out=i32:64 --arg filled=9
// case filled_local_array [clean]: --kernel table --grid 400 --block 64 --arg out=i32:25600 --arg filled=10
// case left_by_an_earlier_block [finds=uninitialized]: --gpu g80 --kernel leftovers --grid 200 --block 32 --arg out=i32:6400
// case guarded_reads_of_short_table [clean]: --kernel guarded_sum --grid 1 --block 32 --arg out=i32:32 --arg n=5
// case fresh_from_malloc [finds=uninitialized]: --kernel heap --grid 1 --block 4 --arg out=i32:4 --arg index=1
// case written_after_malloc [clean]: --kernel heap --grid 2 --block 4 --arg out=i32:8 --arg index=0
// case arrays_in_recursion [clean]: --kernel recursive --grid 1 --block 32 --arg out=i32:32

__global__ void copy(const int *from, int *to)
{
    to[threadIdx.x] = from[threadIdx.x]; // <- plain_copy
}

__global__ void rows(int *rows, int *out, int filled)
{
    for (int i = 0; i < filled; i++)
        rows[threadIdx.x * 8 + i] = i;
    __syncthreads();
    for (int i = 0; i < 8; i++)
        out[threadIdx.x * 8 + i] = rows[threadIdx.x * 8 + i]; // <- copy_of_half_written_row
}

struct Record {
    char tag;
    int count;
    short id;
    double weight;
};

__global__ void records(Record *scratch, Record *out, int filled)
{
    __shared__ Record staged[32];
    if (threadIdx.x < filled) {
        Record &mine = scratch[threadIdx.x];
        mine.tag = 'a';
        mine.count = threadIdx.x;
        mine.id = 3;
        mine.weight = 0.5;
    }
    __syncthreads();
    staged[threadIdx.x] = scratch[31 - threadIdx.x]; // <- copy_of_unwritten_record
    __syncthreads();
    out[threadIdx.x] = staged[threadIdx.x ^ 1];
}

struct __align__(16) Point {
    float x, y;
};

__global__ void aligned_records(Point *out)
{
    __shared__ Point points[32];
    points[threadIdx.x].x = 1;
    points[threadIdx.x].y = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = points[31 - threadIdx.x];
}

__global__ void colours(float *out)
{
    __shared__ float4 pixels[32];
    pixels[threadIdx.x].x = pixels[threadIdx.x].y = pixels[threadIdx.x].z = threadIdx.x;
    __syncthreads();
    float4 pixel = pixels[31 - threadIdx.x];
    out[threadIdx.x] = pixel.x + pixel.y * pixel.z;
}

__global__ void bytes_as_word(int *out, int filled)
{
    __shared__ int words[32];
    for (int i = 0; i < filled; i++)
        ((char *)words)[threadIdx.x * 4 + i] = i;
    __syncthreads();
    out[threadIdx.x] = words[threadIdx.x] + 1; // <- word_with_unwritten_byte
}

struct Nibbles {
    unsigned low : 4, high : 4;
};

__global__ void nibbles(int *out)
{
    __shared__ Nibbles s[32];
    s[threadIdx.x].low = threadIdx.x;
    __syncthreads();
    s[threadIdx.x ^ 1].high = 2;
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x].low + s[threadIdx.x].high;
}

__global__ void count(int *total)
{
    atomicAdd(total, 1); // <- atomic_on_fresh_buffer
}

__global__ void table(int *out, int filled)
{
    int squares[10];
    for (int i = 0; i < filled; i++)
        squares[i] = i * i;
    out[blockIdx.x * 64 + threadIdx.x] = squares[threadIdx.x % 10]; // <- local_array
}

__global__ void leftovers(int *out)
{
    __shared__ int s[32];
    if (blockIdx.x < 199)
        s[threadIdx.x] = 1;
    __syncthreads();
    out[blockIdx.x * 32 + threadIdx.x] = s[31 - threadIdx.x]; // <- left_by_an_earlier_block
}

__global__ void guarded_sum(int *out, int n)
{
    __shared__ int s[8];
    if (threadIdx.x < n)
        s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    int sum = 0;
    for (int i = 0; i < 8; i++)
        if (i < n)
            sum += s[i];
    out[threadIdx.x] = sum;
}

__global__ void heap(int *out, int index)
{
    int *pair = (int *)malloc(2 * sizeof(int));
    pair[0] = 5;
    out[blockIdx.x * 4 + threadIdx.x] = pair[index]; // <- fresh_from_malloc
    free(pair);
}

__device__ int descend(const int *above, int depth)
{
    int mine[3];
    for (int i = 0; i < 3; i++)
        mine[i] = above[(i + depth) % 3] + 1;
    return depth ? descend(mine, depth - 1) * mine[depth % 3] : mine[1];
}

__global__ void recursive(int *out)
{
    int top[3] = {1, 2, 3};
    out[threadIdx.x] = descend(top, threadIdx.x % 5);
}
