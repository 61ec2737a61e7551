// C's types. An object is a row of cells, one for each integer or pointer in it.
#pragma once

#include <search.h>

#include "proofs/intervals/bounds.h"
#include "proofs/memory.h"

typedef enum type_kind { TYPE_OTHER, TYPE_FLOAT, TYPE_INTEGER, TYPE_POINTER, TYPE_ARRAY, TYPE_RECORD } type_kind;

// What the annotations of kernels/maths/ranges.h say of a field.
enum { EACH_VALUE = -1 };
typedef struct stated {
    bounds range;
    tc_i128 terms; // Of a sum, or EACH_VALUE, or else zero.
    bool wraps;
} stated;

typedef struct type type;
typedef struct field {
    const char *name;
    const type *type;
    int cell, byte;
    stated stated;
} field;

struct type {
    type_kind kind;
    const char *name;
    int cells, bytes, alignment;
    bounds range;        // Of an integer, or of a pointer's index.
    const type *element; // Of an array or a pointer.
    int count;           // Of elements or fields.
    field *fields;
};

typedef struct type_table {
    arena *arena;
    struct hsearch_data by_name;
} type_table;

void open_types(type_table *table, arena *memory);
// As clang spells it.
const type *type_named(type_table *table, const char *name);
void name_type(type_table *table, const char *name, const type *meaning);
// Lays the fields out.
void define_record(type_table *table, const char *tag, field *fields, int count);
// Whether it is made of integers and pointers alone, with no union, bit-field or array of varying length.
bool is_understood(const type *object);
const field *field_named(const type *record, const char *name);

// One cell of an object, with all that is stated of the fields that it is in.
typedef struct cell_field {
    const type *type;
    int byte;
    stated stated;
    char path[96];
} cell_field;
cell_field field_of_cell(const type *object, int cell);
const type *type_of_cell(const type *object, int cell);
