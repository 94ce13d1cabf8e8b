// One step of Gaussian elimination, and sums of columns, in double precision.
// case eliminate_step [tolerance=1e-9]: --kernel eliminate --grid 63,63 --block 16,16 --arg a=f64:1000000:uniform=1,2 --arg n=1000 --arg pivot=3
// case column_sums: --kernel column_sums --grid 24 --block 128 --arg a=f64:1200000:randint=0,100 --arg sums=f64:3000 --arg rows=400 --arg columns=3000

__global__ void eliminate(double* a, int n, int pivot)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row > pivot && row < n && column > pivot && column < n)
        a[row * n + column] -= a[row * n + pivot] / a[pivot * n + pivot] * a[pivot * n + column];
}

__global__ void column_sums(const double* a, double* sums, int rows, int columns)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= columns)
        return;
    double sum = 0;
    for (int row = 0; row < rows; row++)
        sum += a[row * columns + column];
    sums[column] = sum;
}
