// SPDX-License-Identifier: GPL-3.0-or-later

// Words: kernel='0 -1 0 -1 5 -1 0 -1 0' gain=1. Constant memory that reaches a helper, a structure
// for a pixel, references, overloads and a default argument.

#include "host.cuh"

enum { SIDE = 3, REACH = SIDE / 2 };

__constant__ float kernel[SIDE][SIDE];
__constant__ float gain;

struct Pixel {
    unsigned char red, green, blue;
};

__device__ __forceinline__ int clamp(int value, int most, int least = 0)
{
    return max(least, min(value, most));
}

__device__ __forceinline__ unsigned char clamp(float value)
{
    // A negative value becomes 0 by the conversion alone.
    return fminf(value, 255);
}

__device__ void add(float3 &sum, const Pixel &pixel, int row, int column)
{
    const float weight = kernel[row][column] * gain;
    sum.x += weight * pixel.red;
    sum.y += weight * pixel.green;
    sum.z += weight * pixel.blue;
}

__global__ void sharpen(Pixel *out, const Pixel *in, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float3 sum = {};
#pragma unroll
    for (int row = 0; row < SIDE; ++row) {
        const Pixel *line = in + clamp(y + row - REACH, height - 1) * width;
        for (int column = 0; column < SIDE; ++column)
            add(sum, line[clamp(x + column - REACH, width - 1)], row, column);
    }
    out[y * width + x] = {clamp(sum.x), clamp(sum.y), clamp(sum.z)};
}

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    const float weights[] = {0, -1, 0, -1, 5, -1, 0, -1, 0}, one = 1;
    cudaMemcpyToSymbol(kernel, weights, sizeof weights);
    cudaMemcpyToSymbol(gain, &one, sizeof one);
    Pixel *out = host::allocate<Pixel>(picture.count());
    dim3 block(32, 8);
    sharpen<<<picture.grid(block), block>>>(out, (Pixel *)picture.rgb, picture.width, picture.height);
    return picture.save(argv[2], out, 3);
}
