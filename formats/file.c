#include "formats/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

tc_status tc_read_file(const char *path, size_t limit, tc_file *file, tc_error *error) {
    *file = (tc_file){0};
    struct stat facts;
    if (stat(path, &facts) != 0) return TC_REFUSE(error, "%s: %s", path, strerror(errno));
    if (!S_ISREG(facts.st_mode)) return TC_REFUSE(error, "%s: it is a folder or a device, not a file", path);
    const size_t size = (size_t)facts.st_size;
    if (size > limit) return TC_REFUSE(error, "%s: it is larger than the limit of %zu MiB", path, limit >> 20);
    file->block = calloc(size + 1, 1);
    if (!file->block) return TC_NO_MEMORY(error);
    FILE *stream = fopen(path, "rbe");
    if (!stream) return TC_REFUSE(error, "%s: %s", path, strerror(errno));
    const size_t got = fread(file->block, 1, size, stream);
    fclose(stream);
    if (got != size) return TC_FAIL(error, TC_IO_FAILED, "%s: it could not be read to its end", path);
    const size_t mark = strncmp(file->block, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    file->bytes = file->block + mark;
    file->size = size - mark;
    return TC_OK;
}
