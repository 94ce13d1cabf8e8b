// Vision: corner strength, a rotated image, a pyramid level, votes for lines, stereo disparity, and a colour mosaic.
// case corner_strength: --kernel corners --grid 50,38 --block 16,16 --arg image=u8:480000:randint=0,16 --arg strength=i32:480000 --arg width=800 --arg height=600
// case rotate_nearest: --kernel rotate_image --grid 64,64 --block 16,16 --arg in=u32:1048576:iota --arg out=u32:1048576 --arg size=1024 --arg cosine=887 --arg sine=512
// case pyramid_level: --kernel halve --grid 30,68 --block 32,8 --arg in=f32:2073600:randint=0,256 --arg out=f32:518400 --arg width=960 --arg height=540
// case hough_votes: --kernel hough --grid 300 --block 256 --arg edges=u8:76800:randint=0,100 --arg votes=u32:51200 --arg width=320 --symbol directions=i32:128:randint=-180,181
// case stereo_disparity: --kernel disparity --grid 5,100 --block 64 --arg left=u8:36000:randint=0,256 --arg right=u8:36000:randint=0,256 --arg best=u8:36000 --arg pitch=360 --arg range=24
// case demosaic: --kernel demosaic --grid 40,90 --block 32,8 --arg raw=u16:921600:randint=0,1024 --arg rgba=u8:3686400 --arg width=1280 --arg height=720

__global__ void corners(const unsigned char* image, int* strength, int width, int height)
{
    __shared__ int tile[20][20];
    for (int i = threadIdx.y * 16 + threadIdx.x; i < 400; i += 256) {
        int x = min(max((int)blockIdx.x * 16 + i % 20 - 2, 0), width - 1);
        int y = min(max((int)blockIdx.y * 16 + i / 20 - 2, 0), height - 1);
        tile[i / 20][i % 20] = image[y * width + x];
    }
    __syncthreads();
    int xx = 0, yy = 0, xy = 0;
    for (int j = threadIdx.y + 1; j < threadIdx.y + 4; j++)
        for (int i = threadIdx.x + 1; i < threadIdx.x + 4; i++) {
            int gx = tile[j][i + 1] - tile[j][i - 1], gy = tile[j + 1][i] - tile[j - 1][i];
            xx += gx * gx, yy += gy * gy, xy += gx * gy;
        }
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < width && y < height)
        strength[y * width + x] = xx * yy - xy * xy - (xx + yy) * (xx + yy) / 25;
}

__global__ void rotate_image(const unsigned* in, unsigned* out, int size, int cosine, int sine)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x - size / 2, y = blockIdx.y * blockDim.y + threadIdx.y - size / 2;
    int u = ((x * cosine - y * sine) >> 10) + size / 2, v = ((x * sine + y * cosine) >> 10) + size / 2;
    out[(y + size / 2) * size + x + size / 2] = u >= 0 && u < size && v >= 0 && v < size ? in[v * size + u] : 0;
}

__global__ void halve(const float* in, float* out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += (2 - abs(dx)) * (2 - abs(dy)) * in[max(2 * y + dy, 0) * 2 * width + max(2 * x + dx, 0)];
    out[y * width + x] = sum / 16;
}

__constant__ int2 directions[64];

__global__ void hough(const unsigned char* edges, unsigned* votes, int width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i % width, y = i / width;
    if (edges[i] < 92)
        return;
    for (int angle = 0; angle < 64; angle++)
        atomicAdd(&votes[angle * 800 + 400 + ((x * directions[angle].x + y * directions[angle].y) >> 8)], 1);
}

__global__ void disparity(const unsigned char* left, const unsigned char* right, unsigned char* best, int pitch, int range)
{
    int at = blockIdx.y * pitch + blockIdx.x * blockDim.x + threadIdx.x, least = 1 << 30, choice = 0;
    for (int d = 0; d < range; d++) {
        int cost = 0;
        for (int k = 0; k < 9; k++) {
            int difference = left[at + k] - right[at + k + d];
            cost += difference * difference;
        }
        if (cost < least)
            least = cost, choice = d;
    }
    best[at] = choice;
}

__global__ void demosaic(const unsigned short* raw, uchar4* rgba, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, at = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
        return;
    int own = raw[at] / 4, across = (raw[at - 1] + raw[at + 1]) / 8, along = (raw[at - width] + raw[at + width]) / 8;
    if ((x ^ y) & 1) {
        rgba[at] = y & 1 ? make_uchar4(along, own, across, 255) : make_uchar4(across, own, along, 255);
    } else {
        int diagonal = (raw[at - width - 1] + raw[at - width + 1] + raw[at + width - 1] + raw[at + width + 1]) / 16;
        int green = (across + along) / 2;
        rgba[at] = y & 1 ? make_uchar4(diagonal, green, own, 255) : make_uchar4(own, green, diagonal, 255);
    }
}
