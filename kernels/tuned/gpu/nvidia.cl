/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Single instructions in PTX, for where NVIDIA's compiler makes many of a built-in function. */

/* write_imagef () first fetches the image's channel order and branches on it, for every pixel.
 * Halation's images are all RGBA. */
INLINE void
write_rgba (write_only image2d_t image, int2 at, float4 pixel)
{
  const int4 bits = as_int4 (pixel);

  asm volatile ("sust.p.2d.v4.b32.trap [%0, {%1, %2}], {%3, %4, %5, %6};"
                :
                : "l"(image), "r"(at.x), "r"(at.y), "r"(bits.x), "r"(bits.y), "r"(bits.z),
                  "r"(bits.w));
}

/* The native functions spend three instructions of four on numbers below 2⁻¹²⁶. */
INLINE float
quick_exp2 (float x)
{
  asm ("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

INLINE float
quick_log2 (float x)
{
  asm ("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

/* The compiler joins the two operations only if one of the constants is in a register. */
INLINE uint
and_or (uint word, uint mask, uint bits)
{
  asm ("lop3.b32 %0, %0, %1, %2, 0xea;" : "+r"(word) : "r"(mask), "r"(bits));
  return word;
}

#define write_imagef(image, at, pixel) write_rgba (image, at, pixel)
#define native_powr(x, y) quick_exp2 ((y) * quick_log2 (x))
#define native_exp(x) quick_exp2 (M_LOG2E_F * (x))
