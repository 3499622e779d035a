// SPDX-License-Identifier: GPL-3.0-or-later

// Words: none. A texture object that reaches a helper, with its mode in the host code.

#include "host.cuh"

__device__ unsigned pack(float4 colour)
{
    return __float2uint_rn(colour.x * 255) | __float2uint_rn(colour.y * 255) << 8
           | __float2uint_rn(colour.z * 255) << 16 | 0xffu << 24;
}

__device__ auto look(cudaTextureObject_t picture, float u, float v)
{
    return tex2D<float4>(picture, 2 * u, 2 * v);
}

__global__ void zoom(unsigned *out, int width, int height, cudaTextureObject_t source)
{
    const unsigned x = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
    const unsigned y = __umul24(blockIdx.y, blockDim.y) + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = pack(look(source, (x + 0.5f) / width, (y + 0.5f) / height));
}

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    const size_t pitch = picture.width * sizeof(uchar4);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaMallocArray(&resource.res.array.array, &format, picture.width, picture.height);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, picture.rgba(), pitch, pitch, picture.height,
                        cudaMemcpyDefault);

    cudaTextureDesc mode = {};
    mode.addressMode[0] = mode.addressMode[1] = cudaAddressModeWrap;
    mode.filterMode = cudaFilterModeLinear;
    mode.readMode = cudaReadModeNormalizedFloat;
    mode.normalizedCoords = 1;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &mode, nullptr);

    auto out = host::allocate<unsigned>(picture.count());
    dim3 block(16, 16);
    zoom<<<picture.grid(block), block>>>(out, picture.width, picture.height, texture);
    return picture.save(argv[2], out, 4);
}
