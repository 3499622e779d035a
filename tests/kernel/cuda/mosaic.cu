// SPDX-License-Identifier: GPL-3.0-or-later

// Words: none. Dynamic shared memory, a shared number, and atomics on floats and integers.

#include "host.cuh"

__global__ void mosaic(const uchar4 *in, uchar4 *out, unsigned width, unsigned height)
{
    extern __shared__ float sums[];
    __shared__ unsigned count;
    __shared__ int reddest;
    const uint3 thread = threadIdx;
    const unsigned x = blockIdx.x * blockDim.x + thread.x, y = blockIdx.y * blockDim.y + thread.y;
    const bool inside = x < width && y < height;

    if (thread.x == 0 && thread.y == 0)
        sums[0] = sums[1] = count = reddest = 0;
    __syncthreads();
    if (inside) {
        const uchar4 pixel = __ldg(&in[y * width + x]);
        atomicMax(&reddest, pixel.x);
        atomicAdd(sums, pixel.y);
        atomicAdd(&sums[1], pixel.z);
        atomicInc(&count, 1024);
    }
    __syncthreads();
    if (inside)
        out[y * width + x] = make_uchar4(reddest, __fdividef(sums[0], count), sums[1] / count, 255);
}

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    auto out = host::allocate<uchar4>(picture.count());
    mosaic<<<picture.grid(dim3(8, 8)), dim3(8, 8), 64 * sizeof(float)>>>(picture.rgba(), out, picture.width,
                                                                         picture.height);
    return picture.save(argv[2], out, 4);
}
