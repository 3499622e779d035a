// SPDX-License-Identifier: GPL-3.0-or-later

// Three steps: entry-point=count bins=@bins:256; entry-point=scan bins=@bins global-size=256;
// entry-point=map bins=@bins. A __device__ variable, and shared memory in an inner scope.

#include "host.cuh"

#define LEVELS 256

__device__ unsigned int bins[LEVELS];

__global__ void count(const uchar4 *in, int width, int height)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[in[i].y], 1);
}

__global__ void scan()
{
    const int level = threadIdx.x;
    for (int step = 1; step < LEVELS; step <<= 1) {
        __shared__ unsigned before[LEVELS];
        before[level] = bins[level];
        __syncthreads();
        if (level >= step)
            bins[level] += before[level - step];
        __syncthreads();
    }
}

__global__ void map(const uchar4 *in, unsigned char *out, int width, int height)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height)
        out[i] = 255ULL * bins[in[i].y] / (unsigned long long)bins[LEVELS - 1];
}

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    const uchar4 *in = picture.rgba();
    auto out = host::allocate<unsigned char>(picture.count());
    count<<<64, 128>>>(in, picture.width, picture.height);
    scan<<<1, LEVELS>>>();
    map<<<(picture.count() + 255) / 256, 256>>>(in, out, picture.width, picture.height);
    return picture.save(argv[2], out, 1);
}
