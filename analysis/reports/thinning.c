#include "analysis/reports/thinning.h"

#include <math.h>

int32_t tc_thin_curve(tc_curve_point *points, int32_t count, int32_t runs) {
    int32_t kept = 0;
    for (int64_t run = 0; run < runs; run++) {
        const int64_t first = run * count / runs, end = (run + 1) * count / runs;
        int64_t lowest = -1, highest = -1, gap = -1;
        for (int64_t i = first; i < end; i++) {
            if (isnan(points[i].y)) {
                if (gap < 0) gap = i;
                continue;
            }
            if (lowest < 0 || points[i].y < points[lowest].y) lowest = i;
            if (highest < 0 || points[i].y > points[highest].y) highest = i;
        }
        for (int64_t i = first; i < end; i++)
            if (i == lowest || i == highest || i == gap || i == 0 || i == count - 1) points[kept++] = points[i];
    }
    return kept;
}
