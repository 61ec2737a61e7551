#include "tests/faults/injection.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

// The engine allocates on the threads of its pool too, and only one of them may meet the fault.
static struct {
    fault_kind kind;
    _Atomic int64_t countdown;
    bool is_armed;
} fault;
static sqlite3_mem_methods sqlite_memory;

void arm_fault(fault_kind kind, int64_t index) {
    fault.kind = kind;
    fault.countdown = index;
    fault.is_armed = true;
}

bool disarm_fault(void) {
    fault.is_armed = false;
    return fault.countdown < 0;
}

static bool allocation_fails(void) {
    if (!fault.is_armed || fault.kind != FAULT_ALLOCATION || fault.countdown-- != 0) return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names for stand-ins.
#define WRAP(type, name, parameters, arguments) \
    type __real_##name parameters;              \
    type __wrap_##name parameters;              \
    type __wrap_##name parameters { return allocation_fails() ? NULL : __real_##name arguments; }
// clang-format off
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *block, size_t size), (block, size))
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(char *, strdup, (const char *text), (text))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static void *allocate_for_sqlite(int size) { return allocation_fails() ? NULL : sqlite_memory.xMalloc(size); }
static void *resize_for_sqlite(void *block, int size) {
    return allocation_fails() ? NULL : sqlite_memory.xRealloc(block, size);
}

static ssize_t write_for_sqlite(int file, const void *bytes, size_t size, off_t offset) {
    if (!fault.is_armed || fault.kind == FAULT_ALLOCATION) return pwrite(file, bytes, size, offset);
    const int64_t left = fault.countdown--;
    if (left > 0 || (left < 0 && fault.kind == FAULT_WRITE)) return pwrite(file, bytes, size, offset);
    errno = fault.kind == FAULT_WRITE ? EIO : ENOSPC;
    return -1;
}

void install_faults(void) {
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free});
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_memory);
    sqlite3_mem_methods failing = sqlite_memory;
    failing.xMalloc = allocate_for_sqlite;
    failing.xRealloc = resize_for_sqlite;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)write_for_sqlite);
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_for_sqlite);
}
