// A cell's time, exactly.
#pragma once

#include "formats/motion/text.h"

#define TC_SECOND INT64_C(1000000000)
#define TC_DAY (86400 * TC_SECOND)

// In nanoseconds from any origin. It is wide enough for a stamp that is read in the wrong unit.
__extension__ typedef __int128 tc_stamp;

// `unit` is in nanoseconds. False if it is too large to be a time.
bool tc_stamp_of(const tc_decimal *number, int64_t unit, tc_stamp *stamp);
// Reads 04:15:52.821 or 15:52.821, with any date such as 2021-02-02 in front and any zone such as Z or +01:00 behind.
bool tc_scan_clock(tc_slice text, tc_stamp *stamp);
