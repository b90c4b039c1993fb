/*
 * Which build of a kernel to run. The Makefile compiles each *_kernel.c once for every vector
 * width, with LANES set to it, and all of them give the same bits.
 */
#ifndef SCURRY_BASE_CPU_H
#define SCURRY_BASE_CPU_H

enum { MAX_LANES = 16 };

/* The widest vectors that this processor has and cpu_limit_lanes() allows: 4, 8 or 16. */
int cpu_lanes(void);
void cpu_limit_lanes(int lanes);

/* The cores that this process may use. */
int cpu_count(void);

#define KERNEL_JOIN(name, lanes) name##_##lanes
#define KERNEL_NAME(name, lanes) KERNEL_JOIN(name, lanes)

/* In a kernel's file: the name under which this build of it is exported. */
#define KERNEL(name) KERNEL_NAME(name, LANES)

#ifdef __x86_64__
#define DECLARE_KERNEL(type, name) type name##_4, name##_8, name##_16
#define BEST_KERNEL(name) (cpu_lanes() == 16 ? name##_16 : cpu_lanes() == 8 ? name##_8 : name##_4)
#else
#define DECLARE_KERNEL(type, name) type name##_4
#define BEST_KERNEL(name) name##_4
#endif

#endif
