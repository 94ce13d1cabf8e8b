// Finance: loans paid off month by month, the worst fall of each price series, and a weighted portfolio.
// case loan_schedules [tolerance=1e-4]: --kernel amortise --grid 782 --block 256 --arg principal=f32:200000:uniform=1000,50000 --arg rate=f32:200000:uniform=0.001,0.008 --arg months=i32:200000:randint=12,61 --arg interest=f32:200000 --arg n=200000
// case worst_drawdown: --kernel drawdown --grid 32 --block 128 --arg prices=f32:1024000:randint=50,150 --arg worst=f32:4096 --arg series=4096 --arg days=250
// case portfolio_risk: --kernel risk --grid 600 --block 128 --arg covariance=f64:360000:randint=-5,6 --arg weight=f64:600:randint=0,9 --arg total=f64:1 --arg n=600

__global__ void amortise(const float* principal, const float* rate, const int* months, float* interest, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float owed = principal[i], r = rate[i], paid = 0;
    float instalment = owed * r / (1 - powf(1 + r, -months[i]));
    for (int m = 0; m < months[i]; m++) {
        paid += owed * r;
        owed += owed * r - instalment;
    }
    interest[i] = paid;
}

__global__ void drawdown(const float* prices, float* worst, int series, int days)
{
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    float peak = 0, fall = 0;
    for (int day = 0; day < days; day++) {
        float price = prices[day * series + s];
        if (price > peak)
            peak = price;
        else if (peak - price > fall)
            fall = peak - price;
    }
    worst[s] = fall;
}

__global__ void risk(const double* covariance, const double* weight, double* total, int n)
{
    __shared__ double partial[128];
    double sum = 0;
    for (int j = threadIdx.x; j < n; j += blockDim.x)
        sum += covariance[blockIdx.x * n + j] * weight[j];
    partial[threadIdx.x] = sum;
    for (int half = 64; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(total, partial[0] * weight[blockIdx.x]);
}
