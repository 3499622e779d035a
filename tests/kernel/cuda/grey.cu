// SPDX-License-Identifier: GPL-3.0-or-later

// Words: none. Three-element vectors, standard names, C++ casts and a name that OpenCL reserves.

#include "host.cuh"

#include <cstdint>

constexpr float RED = 0.299f, GREEN = 0.587f;
static const float BLUE = 1.0f - RED - GREEN;
using Byte = std::uint8_t;

extern "C" __global__ void __launch_bounds__(256)
grey(const uchar3 *__restrict__ in, Byte *__restrict__ out, std::size_t width, std::size_t height)
{
    const auto global = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (global >= width * height)
        return;
    const auto &pixel = in[global];
    const float half{0.5f};
    out[global] = Byte(RED * pixel.x + GREEN * float(pixel.y) + BLUE * pixel.z + half);
}

int main(int, char **argv)
{
    host::Picture picture(argv[1]);
    Byte *out = host::allocate<Byte>(picture.count());
    const int threads = 128;
    grey<<<(picture.count() + threads - 1) / threads, threads>>>(
        reinterpret_cast<uchar3 *>(picture.rgb), out, picture.width, picture.height);
    return picture.save(argv[2], out, 1);
}
