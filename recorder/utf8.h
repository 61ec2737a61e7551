// Names and messages may be in any encoding, but JSON, pages and glTF must be in UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool tc_is_utf8(const char *text, size_t size);
// The bytes of the character that starts a text of that size, or 0 if they are not UTF-8.
size_t tc_utf8_size(const char *text, size_t size);
// If it is not UTF-8, every byte that is not ASCII becomes a question mark.
void tc_force_utf8(char *text);
