/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The atomics of CUDA that OpenCL C lacks. It stands before every translated kernel. */

#define HL_CUDA_ATOMIC(name, space, type, result)                                                  \
  __attribute__ ((overloadable)) type name (volatile space type *target, type value)               \
  {                                                                                                \
    type old;                                                                                      \
    do                                                                                             \
      old = *target;                                                                               \
    while (atomic_cmpxchg ((volatile space uint *) target, as_uint (old), as_uint (result))        \
           != as_uint (old));                                                                      \
    return old;                                                                                    \
  }

#define HL_CUDA_ATOMICS(space)                                                                     \
  HL_CUDA_ATOMIC (atomic_add_float, space, float, old + value)                                     \
  HL_CUDA_ATOMIC (atomic_inc_wrapping, space, uint, (old >= value ? 0u : old + 1))                 \
  HL_CUDA_ATOMIC (atomic_dec_wrapping, space, uint, (old == 0 || old > value ? value : old - 1))

HL_CUDA_ATOMICS (global)
HL_CUDA_ATOMICS (local)
