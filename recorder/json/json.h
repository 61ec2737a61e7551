// A recording as JSON: an object with a list of rows for each table. Both ways stream, a row at a time.
//
// Most programs read every JSON number as a double, and may write 1.0 as 1. So a larger integer than a double holds is
// a string, a parameter's number is always a real, and its 0 or 1 is a boolean.
#pragma once

#include <stdio.h>

#include "recorder/tables.h"

#define TC_JSON_MARK "trocar recording"
// An object with one of these keys stands for a blob, or for text that is not UTF-8.
#define TC_JSON_BLOB "base64"
#define TC_JSON_FOREIGN_TEXT "text_base64"
#define TC_JSON_EXACT TC_ONE(53)

// A failed write shows in the stream's error flag, and ends the job early.
tc_status tc_write_json(const tc_checked_recording *recording, const tc_watcher *watcher, FILE *stream,
                        tc_error *error);
// Fills the empty file at `path`, and checks it. Messages name neither file. The status is TC_IO_FAILED only when
// `path` cannot be written.
tc_status tc_read_json(FILE *stream, const char *path, const tc_watcher *watcher, tc_checked_recording *recording,
                       tc_error *error);
