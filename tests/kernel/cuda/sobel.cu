// SPDX-License-Identifier: GPL-3.0-or-later

// Words: none. A shared tile within a helper, tables with values, and one helper for two address
// spaces.

#include "host.cuh"

namespace edges {

constexpr int TILE = 16;
constexpr int PADDED = TILE + 2;
__constant__ int ACROSS[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
__device__ const int DOWN[] = {-1, -2, -1, 0, 0, 0, 1, 2, 1};

__device__ int brightness(const uchar4 *pixel)
{
    return (pixel->x + 2 * pixel->y + pixel->z) >> 2;
}

__device__ int strength(const uchar4 *in, int width, int height)
{
    __shared__ uchar4 tile[PADDED][PADDED];
    for (unsigned i = threadIdx.y * TILE + threadIdx.x; i < PADDED * PADDED; i += TILE * TILE) {
        const int x = int(blockIdx.x * TILE + i % PADDED) - 1;
        const int y = int(blockIdx.y * TILE + i / PADDED) - 1;
        tile[i / PADDED][i % PADDED] = in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
    }
    __syncthreads();
    int across = 0, down = 0;
    for (int i = 0; i < sizeof DOWN / sizeof DOWN[0]; i++) {
        const int value = brightness(&tile[threadIdx.y + i / 3][threadIdx.x + i % 3]);
        across += ACROSS[i / 3][i % 3] * value;
        down += DOWN[i] * value;
    }
    // It may be negative, since abs() yields an int.
    return abs(across) + abs(down) - 40;
}

__global__ void sobel(const uchar4 *in, unsigned char *out, int width, int height)
{
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    const int edge = strength(in, width, height);
    if (x < width && y < height)
        out[y * width + x] = edge < 0 ? brightness(in + y * width + x) / 4 : min(edge, 255u);
}

} // namespace edges

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    auto out = host::allocate<unsigned char>(picture.count());
    const dim3 block = dim3(edges::TILE, edges::TILE, 1);
    edges::sobel<<<picture.grid(block), block>>>(picture.rgba(), out, picture.width, picture.height);
    return picture.save(argv[2], out, 1);
}
