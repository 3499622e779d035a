// SPDX-License-Identifier: GPL-3.0-or-later

// The host of the kernels in this folder. Built with nvcc, each runs as `PROGRAM IN.ppm OUT.ppm`
// and gives what the `kernel` step gives with the words at the top of its file.

#pragma once

#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace host {

template <typename T>
T *allocate(size_t count)
{
    T *memory = nullptr;
    if (cudaMallocManaged(&memory, count * sizeof(T)) != cudaSuccess)
        throw std::runtime_error(R"(no "device" memory)");
    cudaMemset(memory, 0, count * sizeof(T));
    cudaDeviceSynchronize();
    return memory;
}

class Picture {
public:
    int width, height;
    unsigned char *rgb;

    explicit Picture(const char *path)
    {
        std::ifstream file(path, std::ios::binary);
        std::string magic;
        int most;
        if (!(file >> magic >> width >> height >> most) || magic != "P6")
            throw std::runtime_error("not a plain P6 file");
        file.get();
        rgb = allocate<unsigned char>(3 * count());
        file.read(reinterpret_cast<char *>(rgb), 3 * count());
    }

    int count() const { return width * height; }

    dim3 grid(dim3 block) const
    {
        return dim3((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    }

    uchar4 *rgba() const
    {
        uchar4 *pixels = allocate<uchar4>(count());
        for (int i = 0; i < count(); i++)
            pixels[i] = make_uchar4(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 255);
        return pixels;
    }

    // A pixel has `channels` bytes: grey, RGB or RGBA.
    int save(const char *path, const void *pixels, int channels) const
    {
        if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess)
            throw std::runtime_error("the kernel failed");
        std::ofstream file(path, std::ios::binary);
        file << "P6\n" << width << ' ' << height << "\n255\n";
        for (int i = 0; i < 3 * count(); i++)
            file.put(static_cast<const char *>(pixels)[i / 3 * channels + i % 3 % channels]);
        return !file;
    }
};

} // namespace host
