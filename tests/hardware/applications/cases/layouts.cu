// Moving data about: a gather, a scatter, a change of axes, a reversal, records updated in place, and a step of a sort.
// case gather_random: --kernel gather --grid 2344 --block 256 --arg table=f32:2000000:iota --arg index=i32:600000:randint=0,2000000 --arg out=f32:600000 --arg n=600000
// case scatter_by_stride: --kernel scatter --grid 2048 --block 256 --arg in=f32:524288:iota --arg out=f32:524288 --arg n=524288 --arg stride=7919
// case channels_last: --kernel channels_last --grid 2352 --block 256 --arg in=f32:602112:iota --arg out=f32:602112 --arg channels=48 --arg height=56 --arg width=56 --arg n=602112
// case reverse_in_place: --kernel reverse --grid 2930 --block 512 --arg x=i32:3000000:iota --arg n=3000000
// case bounce_records: --kernel bounce --grid 1172 --block 256 --arg balls=f32:1500000:randint=-60,60 --arg n=300000
// case complex_products: --kernel complex_product --grid 1954 --block 256 --arg a=f64:1000000:randint=-9,9 --arg b=f64:1000000:randint=-9,9 --arg n=500000
// case bitonic_global_step: --kernel bitonic_step --grid 4096 --block 256 --arg keys=i32:1048576:randint=0,1000000 --arg j=8 --arg k=64
// case triad_doubles: --kernel triad --grid 1465 --block 1024 --arg a=f64:1500000 --arg b=f64:1500000:randint=0,99 --arg c=f64:1500000:randint=0,99 --arg n=1500000

#define ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void gather(const float* table, const int* index, float* out, int n)
{
    if (ID < n)
        out[ID] = table[index[ID]];
}

__global__ void scatter(const float* in, float* out, unsigned n, unsigned stride)
{
    if (ID < n)
        out[(size_t)ID * stride % n] = in[ID];
}

__global__ void channels_last(const float* in, float* out, int channels, int height, int width, int n)
{
    int i = ID;
    if (i >= n)
        return;
    int c = i % channels, x = i / channels % width, y = i / channels / width % height;
    int image = i / (channels * width * height);
    out[i] = in[((image * channels + c) * height + y) * width + x];
}

__global__ void reverse(int* x, int n)
{
    int i = ID;
    if (i < n / 2) {
        int kept = x[i];
        x[i] = x[n - 1 - i];
        x[n - 1 - i] = kept;
    }
}

struct Ball {
    float x, y, vx, vy, age;
};

__global__ void bounce(Ball* balls, int n)
{
    if (ID >= n)
        return;
    Ball b = balls[ID];
    b.x += b.vx, b.y += b.vy, b.age += 1;
    if (fabsf(b.x) > 80)
        b.vx = -b.vx;
    if (fabsf(b.y) > 80)
        b.vy = -b.vy;
    balls[ID] = b;
}

__global__ void complex_product(double2* a, const double2* b, int n)
{
    if (ID < n) {
        double2 p = a[ID], q = b[ID];
        a[ID] = make_double2(p.x * q.x - p.y * q.y, p.x * q.y + p.y * q.x);
    }
}

__global__ void bitonic_step(int* keys, int j, int k)
{
    unsigned i = ID, partner = i ^ j;
    if (partner > i && (keys[i] > keys[partner]) == ((i & k) == 0)) {
        int kept = keys[i];
        keys[i] = keys[partner];
        keys[partner] = kept;
    }
}

__global__ void triad(double* a, const double* b, const double* c, int n)
{
    if (ID < n)
        a[ID] = b[ID] + 3 * c[ID];
}
