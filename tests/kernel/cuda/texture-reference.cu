// SPDX-License-Identifier: GPL-3.0-or-later

// Words: none. CUDA 12 dropped texture references, which older courses use.

texture<unsigned char, 2, cudaReadModeElementType> picture;

__device__ int at(int x, int y)
{
    return tex2D(picture, x, y);
}

__global__ void emboss(unsigned char *out, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = 128 + (at(x + 1, y + 1) - at(x - 1, y - 1)) / 2;
}

void run(cudaArray *array, unsigned char *out, int width, int height)
{
    picture.addressMode[0] = cudaAddressModeBorder;
    picture.addressMode[1] = cudaAddressModeBorder;
    cudaBindTextureToArray(picture, array);
    emboss<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(out, width, height);
}
