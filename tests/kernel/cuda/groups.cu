// SPDX-License-Identifier: GPL-3.0-or-later

// Kernels that depend on how they are launched. The host code is only there to be read.

#define OUTPUT 6
#define BLOCK_WIDTH (OUTPUT + 2)

typedef unsigned char Byte;

// Each pixel takes the value of the first in its row of the block.
__global__ void early(const Byte *in, Byte *out, int width, int height)
{
    __shared__ Byte row[BLOCK_WIDTH][BLOCK_WIDTH];
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width)
        return;
    else if (y >= height)
        return;
    const Byte own = in[y * width + x];
    row[threadIdx.y][threadIdx.x] = own;
    __syncthreads();
    __syncthreads();
    if (threadIdx.x == 0) {
        out[y * width + x] = 255 - own;
        return;
    }
    const Byte first = row[threadIdx.y][0];
    __syncthreads();
    out[y * width + x] = first;
}

// The threads at a block's edge only load.
__global__ void overlap(const Byte *in, Byte *out, int width, int height)
{
    __shared__ Byte tile[BLOCK_WIDTH][BLOCK_WIDTH];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int x = blockIdx.x * OUTPUT + tx, y = blockIdx.y * OUTPUT + ty;
    tile[ty][tx] = in[min(y, height - 1) * width + min(x, width - 1)];
    __syncthreads();
    if (tx < OUTPUT && ty < OUTPUT && x < width && y < height)
        out[y * width + x] = tile[ty + 2][tx + 2];
}

__global__ void fixed(const Byte *in, Byte *out, int width, int height)
{
    const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = 255 - in[y * width + x];
}

__global__ void blocks(const Byte *in, Byte *out)
{
    const int i = blockIdx.y * gridDim.x + blockIdx.x;
    out[i] = 255 - in[i];
}

__global__ void lines(const Byte *in, Byte *out, int width)
{
    for (int x = threadIdx.x; x < width; x += blockDim.x)
        out[blockIdx.x * width + x] = 255 - in[blockIdx.x * width + x];
}

__global__ void whole(Byte *out, int width, int height, cudaTextureObject_t picture)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = 255 - tex2D<Byte>(picture, x, y);
}

void launch(const Byte *in, Byte *out, int width, int height, dim3 grid, cudaResourceDesc resource)
{
    cudaTextureDesc mode = {};
    mode.normalizedCoords = true;
    cudaTextureObject_t picture;
    cudaCreateTextureObject(&picture, &resource, &mode, nullptr);
    early<<<1, 1>>>(in, out, width, height);
    fixed<<<grid, dim3(32, 4)>>>(in, out, width, height);
}
