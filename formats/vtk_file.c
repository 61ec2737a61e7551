#include "formats/vtk_file.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>

#include "formats/base64.h"
#include "kernels/numbers.h"

#define XML_START(type) \
    "<?xml version=\"1.0\"?>\n<VTKFile type=\"" type "\" version=\"1.0\" byte_order=\"LittleEndian\""

static int corners_of(uint8_t type) { return type == TC_VTK_LINE ? 2 : type == TC_VTK_TRIANGLE ? 3 : 8; }

static tc_status add_values(tc_vtk_grid *grid, bool is_of_cells, const double *row, tc_error *error) {
    for (int i = 0; grid->fields[i].name; i++) {
        const tc_vtk_field *field = &grid->fields[i];
        TC_ASSERT(i < TC_VTK_MOST_FIELDS);
        for (int part = 0; field->is_of_cells == is_of_cells && part < field->components; part++, row++)
            TC_APPEND(grid->values[i], error,
                      field->is_integer ? (tc_vtk_word){.integer = (int32_t)*row} : (tc_vtk_word){.real = (float)*row});
    }
    return TC_OK;
}

tc_status tc_vtk_add_point(tc_vtk_grid *grid, const double *row, tc_error *error) {
    for (int axis = 0; axis < 3; axis++) TC_APPEND(grid->points, error, (tc_vtk_word){.real = (float)row[axis]});
    return add_values(grid, false, row + 3, error);
}

tc_status tc_vtk_add_cell(tc_vtk_grid *grid, uint8_t type, const int32_t *corners, const double *row, tc_error *error) {
    for (int i = 0; i < corners_of(type); i++) TC_APPEND(grid->corners, error, corners[i]);
    TC_APPEND(grid->ends, error, grid->corners.count);
    TC_APPEND(grid->types, error, type);
    return add_values(grid, true, row, error);
}

void tc_vtk_grid_free(tc_vtk_grid *grid) {
    for (int i = 0; i < TC_VTK_MOST_FIELDS; i++) free(grid->values[i].items);
    free(grid->points.items);
    free(grid->corners.items);
    free(grid->ends.items);
    free(grid->types.items);
}

// As one compressed block, after a header that counts the blocks and gives their sizes before and after.
static tc_status put_array(FILE *stream, const char *type, const char *name, int components, const void *bytes,
                           uint64_t size, tc_error *error) {
    uLongf packed_size = compressBound(size);
    Bytef *packed = malloc(packed_size);
    const bool is_packed = packed && compress2(packed, &packed_size, bytes, size, Z_BEST_SPEED) == Z_OK;
    if (is_packed) {
        fprintf(stream, "<DataArray type=\"%s\" Name=\"%s\" format=\"binary\"", type, name);
        fprintf(stream, components > 1 ? " NumberOfComponents=\"%d\">\n" : ">\n", components);
        const uint64_t header[] = {size > 0, size, size, packed_size};
        tc_base64 coder = {.stream = stream};
        tc_base64_write(&coder, header, (size > 0 ? 4 : 3) * sizeof *header);
        tc_base64_finish(&coder);
        if (size > 0) tc_base64_write(&coder, packed, packed_size);
        tc_base64_finish(&coder);
        fputs("\n</DataArray>\n", stream);
    }
    free(packed);
    return is_packed ? TC_OK : TC_NO_MEMORY(error);
}
#define BYTES_OF(list) (list).items, (uint64_t)(list).count * sizeof *(list).items

static tc_status put_fields(const tc_vtk_grid *grid, bool is_of_cells, FILE *stream, tc_error *error) {
    const char *section = is_of_cells ? "CellData" : "PointData";
    const tc_vtk_field *first = grid->fields;
    // Filters that need a vector start with this one.
    const bool has_vectors = first->components == 3 && first->is_of_cells == is_of_cells;
    fprintf(stream, has_vectors ? "<%s Vectors=\"%s\">\n" : "<%s>\n", section, first->name);
    for (const tc_vtk_field *field = first; field->name; field++)
        if (field->is_of_cells == is_of_cells)
            TC_TRY(put_array(stream, field->is_integer ? "Int32" : "Float32", field->name, field->components,
                             BYTES_OF(grid->values[field - first]), error));
    fprintf(stream, "</%s>\n", section);
    return TC_OK;
}

tc_status tc_write_vtu(const tc_vtk_grid *grid, FILE *stream, tc_error *error) {
    char time[TC_NUMBER_TEXT_SIZE];
    tc_format_number(grid->time, time);
    fputs(XML_START("UnstructuredGrid"), stream);
    fprintf(stream,
            " header_type=\"UInt64\" compressor=\"vtkZLibDataCompressor\">\n<UnstructuredGrid>\n<FieldData>\n"
            "<DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\" format=\"ascii\">%s</DataArray>\n"
            "</FieldData>\n<Piece NumberOfPoints=\"%d\" NumberOfCells=\"%d\">\n<Points>\n",
            time, tc_vtk_point_count(grid), grid->types.count);
    TC_TRY(put_array(stream, "Float32", "Points", 3, BYTES_OF(grid->points), error));
    fputs("</Points>\n<Cells>\n", stream);
    TC_TRY(put_array(stream, "Int32", "connectivity", 1, BYTES_OF(grid->corners), error));
    TC_TRY(put_array(stream, "Int32", "offsets", 1, BYTES_OF(grid->ends), error));
    TC_TRY(put_array(stream, "UInt8", "types", 1, BYTES_OF(grid->types), error));
    fputs("</Cells>\n", stream);
    TC_TRY(put_fields(grid, false, stream, error));
    TC_TRY(put_fields(grid, true, stream, error));
    fputs("</Piece>\n</UnstructuredGrid>\n</VTKFile>\n", stream);
    return TC_OK;
}

static void put_big_endian(FILE *stream, int32_t word) {
    const uint32_t swapped = htobe32((uint32_t)word);
    fwrite(&swapped, sizeof swapped, 1, stream);
}

static void put_legacy_fields(const tc_vtk_grid *grid, bool is_of_cells, FILE *stream) {
    const int32_t rows = is_of_cells ? grid->types.count : tc_vtk_point_count(grid);
    int count = 0;
    for (const tc_vtk_field *field = grid->fields; field->name; field++) count += field->is_of_cells == is_of_cells;
    if (count == 0 || rows == 0) return;
    fprintf(stream, "\n%s %d\nFIELD values %d", is_of_cells ? "CELL_DATA" : "POINT_DATA", rows, count);
    for (const tc_vtk_field *field = grid->fields; field->name; field++) {
        if (field->is_of_cells != is_of_cells) continue;
        fprintf(stream, "\n%s %d %d %s\n", field->name, field->components, rows, field->is_integer ? "int" : "float");
        TC_EACH(const tc_vtk_word, word, grid->values[field - grid->fields]) put_big_endian(stream, word->integer);
    }
}

void tc_write_legacy_vtk(const tc_vtk_grid *grid, FILE *stream) {
    fprintf(stream,
            "# vtk DataFile Version 3.0\nTrocar, at %.9g s\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS %d float\n",
            grid->time, tc_vtk_point_count(grid));
    TC_EACH(const tc_vtk_word, word, grid->points) put_big_endian(stream, word->integer);
    fprintf(stream, "\nCELLS %d %d\n", grid->types.count, grid->types.count + grid->corners.count);
    for (int32_t cell = 0, corner = 0; cell < grid->types.count; cell++) {
        put_big_endian(stream, grid->ends.items[cell] - corner);
        while (corner < grid->ends.items[cell]) put_big_endian(stream, grid->corners.items[corner++]);
    }
    fprintf(stream, "\nCELL_TYPES %d\n", grid->types.count);
    TC_EACH(const uint8_t, type, grid->types) put_big_endian(stream, *type);
    put_legacy_fields(grid, false, stream);
    put_legacy_fields(grid, true, stream);
    fputc('\n', stream);
}

void tc_begin_pvd(FILE *stream) { fputs(XML_START("Collection") ">\n<Collection>\n", stream); }

void tc_add_to_pvd(FILE *stream, double time, const char *file) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(time, text);
    fprintf(stream, "<DataSet timestep=\"%s\" part=\"0\" file=\"", text);
    for (const char *letter = file; *letter; letter++)
        fprintf(stream, strchr("&<>\"\t\r\n", *letter) ? "&#%d;" : "%c", *letter);
    fputs("\"/>\n", stream);
}

void tc_end_pvd(FILE *stream) { fputs("</Collection>\n</VTKFile>\n", stream); }
