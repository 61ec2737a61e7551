#pragma once

// How many cores this process may run on.
int tc_count_cores(void);
