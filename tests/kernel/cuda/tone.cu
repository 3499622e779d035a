// SPDX-License-Identifier: GPL-3.0-or-later

// Words: gamma=0.8. Maths with mixed types, the user's own operators, and templates.

#include "host.cuh"

typedef unsigned char Byte;
enum class Curve { Plain, Soft };

__device__ float3 operator*(float3 colour, float factor)
{
    return make_float3(colour.x * factor, colour.y * factor, colour.z * factor);
}

__device__ void operator+=(float3 &colour, const float3 &more)
{
    colour = float3{colour.x + more.x, colour.y + more.y, colour.z + more.z};
}

template <typename T>
__host__ __device__ inline T mix(T from, T to, T share)
{
    return from + (to - from) * share;
}

template <Curve CURVE>
__device__ Byte bend(float value, float gamma)
{
    switch (CURVE) {
    case Curve::Plain:
        break;
    case Curve::Soft:
        const float soft = 3 * pow(value, 2) - 2 * powf(value, 3);
        value = mix(value, soft, 0.5f);
    }
    return __float2int_rn(255 * __saturatef(pow(abs(value), gamma)));
}

template <int CHANNELS>
__global__ void tone(Byte *pixels, int width, int height, float gamma)
{
    const int2 at = make_int2(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
    if (at.x >= width || at.y >= height)
        return;
    Byte *pixel;
    pixel = &pixels[CHANNELS * (at.y * width + at.x)];
    const float distance = hypotf(at.x - width / 2, at.y - height / 2) / sqrt(double(width * height));
    float3 colour = make_float3(pixel[0], pixel[1], pixel[2]) * (1 / 255.0);
    colour += colour * (distance ? 0.2f * __cosf(M_PI * distance) : 0.2f);
    pixel[0] = bend<Curve::Soft>(fmin(colour.x, 1.0f), gamma);
    pixel[1] = bend<Curve::Plain>(colour.y, gamma);
    pixel[2] -= 20.5f;
}

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    dim3 block{16, 4};
    tone<3><<<picture.grid(block), block>>>(picture.rgb, picture.width, picture.height, 0.8f);
    return picture.save(argv[2], picture.rgb, 3);
}
