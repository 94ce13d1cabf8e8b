// The nearest of k centres for each point, with points stored by feature and by point.
// case kmeans_by_feature: --kernel nearest --grid 391 --block 256 --arg points=f32:1600000:randint=0,32 --arg centres=f32:128:randint=0,32 --arg labels=i32:100000 --arg n=100000 --arg features=16 --arg k=8 --arg point_step=1 --arg feature_step=100000
// case kmeans_by_point: --kernel nearest --grid 157 --block 256 --arg points=f32:640000:randint=0,32 --arg centres=f32:128:randint=0,32 --arg labels=i32:40000 --arg n=40000 --arg features=16 --arg k=8 --arg point_step=16 --arg feature_step=1

__global__ void nearest(const float* points, const float* centres, int* labels, int n, int features, int k,
                        int point_step, int feature_step)
{
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= n)
        return;
    float best = 1e30f;
    int label = 0;
    for (int c = 0; c < k; c++) {
        float distance = 0;
        for (int f = 0; f < features; f++) {
            float d = points[p * point_step + f * feature_step] - centres[c * features + f];
            distance += d * d;
        }
        if (distance < best) {
            best = distance;
            label = c;
        }
    }
    labels[p] = label;
}
