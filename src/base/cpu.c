#include "base/cpu.h"

#include "base/bounds.h"
#include "base/numbers.h"

#include <sched.h>
#include <unistd.h>

static int lane_limit = MAX_LANES;

void cpu_limit_lanes(int lanes)
{
    lane_limit = lanes;
}

int cpu_lanes(void)
{
#ifdef __x86_64__
    if (lane_limit >= 16 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return 16;
    if (lane_limit >= 8 && __builtin_cpu_supports("avx2"))
        return 8;
#endif
    return min_int(lane_limit, 4);
}

int cpu_count(void)
{
#ifdef CPU_COUNT
    /* A batch scheduler grants a few of a node's cores through the affinity mask. */
    cpu_set_t granted;
    if (sched_getaffinity(0, sizeof granted, &granted) == 0)
        return clamp_int(CPU_COUNT(&granted), 1, MAX_THREADS);
#endif
    return clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_THREADS);
}
