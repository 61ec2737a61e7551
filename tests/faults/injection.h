// Makes one allocation or one write fail. It counts those of Trocar, cJSON and SQLite.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum fault_kind { FAULT_ALLOCATION, FAULT_WRITE, FAULT_FULL_DISK } fault_kind;

// Before anything uses SQLite.
void install_faults(void);
// That one from now fails, counting from 0. A disk that is full stays so.
void arm_fault(fault_kind kind, int64_t index);
// Returns whether the fault was reached.
bool disarm_fault(void);
