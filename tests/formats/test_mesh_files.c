// One box in every format, as people save it, and cut off at every length.
#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/file.h"
#include "formats/mesh_facts.h"
#include "tests/support/support.h"

#define VERTICES(END)                                                                                           \
    "v 0 0 0" END "v 40 0 0" END "v 40 20 0" END "v 0 20 0" END "v 0 0 10" END "v 40 0 10" END "v 40 20 10" END \
    "v 0 20 10" END
#define QUADS(END) "f 4 3 2 1" END "f 5 6 7 8" END "f 1 2 6 5" END "f 2 3 7 6" END "f 3 4 8 7" END "f 4 1 5 8" END

// Assimp 5.2 cannot read the binary FBX that it writes, so only the text form is here.
static const char *const exports[][2] = {{"stl", "text.stl"},    {"stlb", "binary.STL"}, {"ply", "text.ply"},
                                         {"plyb", "binary.ply"}, {"fbxa", "text.fbx"},   {"gltf2", "box.gltf"},
                                         {"glb2", "box.glb"}};

static void write_text(const char *path, const char *text) { write_file(path, text, strlen(text)); }

static void expect_box(const char *path) {
    tc_mesh_facts facts;
    tc_error error;
    assert_ok(tc_inspect_mesh_file(path, &facts, &error));
    assert_true(facts.health.is_closed && facts.triangles == 12 && facts.vertices == 8);
    assert_near(facts.volume, 8000, 1e-6);
    assert_near(facts.size[1], 20, 1e-6);
}

static int export_boxes(void **state) {
    (void)state;
    write_text("box.obj", VERTICES("\n") QUADS("\n"));
    const struct aiScene *scene = aiImportFile("box.obj", aiProcess_Triangulate);
    int failures = 0;
    for (size_t i = 0; i < TC_COUNT_OF(exports); i++)
        failures += aiExportScene(scene, exports[i][0], exports[i][1], 0) != aiReturn_SUCCESS;
    aiReleaseImport(scene);
    return failures;
}

static void every_format_gives_the_box(void **state) {
    (void)state;
    expect_box("box.obj");
    for (size_t i = 0; i < TC_COUNT_OF(exports); i++) expect_box(exports[i][1]);
}

static void untidy_files_give_the_box(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\xEF\xBB\xBF" VERTICES("\r\n") QUADS("\r\n"),
        "# a title\n\nmtllib missing.mtl\no one\n" VERTICES("  \n") "usemtl gone\n" QUADS("\n\n") "l 1 7",
        VERTICES("\r") QUADS("\r"),
    };
    for (size_t i = 0; i < TC_COUNT_OF(texts); i++) {
        write_text("untidy.obj", texts[i]);
        expect_box("untidy.obj");
    }
}

static void an_stl_in_capitals_or_with_padding_gives_the_box(void **state) {
    (void)state;
    tc_file text, binary;
    tc_error error;
    assert_ok(tc_read_file("text.stl", 1 << 20, &text, &error));
    assert_ok(tc_read_file("binary.STL", 1 << 20, &binary, &error));
    for (size_t i = 0; i < text.size; i++) text.bytes[i] = (char)toupper(text.bytes[i]);
    write_file("capitals.stl", text.bytes, text.size);
    write_file("padded.stl", binary.bytes, binary.size + 1);
    free(text.block);
    free(binary.block);
    expect_box("capitals.stl");
    expect_box("padded.stl");
}

// Only what holds no geometry, such as a last newline or FBX's footer, may go unmissed.
static void a_cut_off_file_is_refused_or_whole(void **state) {
    (void)state;
    for (size_t i = 0; i < TC_COUNT_OF(exports); i++) {
        tc_file file;
        tc_error error;
        assert_ok(tc_read_file(exports[i][1], 1 << 20, &file, &error));
        char path[32];
        snprintf(path, sizeof path, "cut%s", strrchr(exports[i][1], '.'));
        for (size_t size = 0; size < file.size; size += file.size / 150 + 1) {
            write_file(path, file.bytes, size);
            tc_mesh_facts facts;
            const tc_status status = tc_inspect_mesh_file(path, &facts, &error);
            if (status == TC_OK)
                expect_box(path);
            else
                assert_refused(status, TC_BAD_INPUT, path);
        }
        free(file.block);
    }
}

static void what_is_no_mesh_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"pointer.stl", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS"},
        {"empty.ply", "", "empty"},
        {"cloud.obj", VERTICES("\n"), "no faces"},
        {"short.obj", VERTICES("\n") "f 4 3 2 1\nf 5 6", "cut off"},
        {"nan.obj", "v 0 0 0\nv nan 1 0\nv 0 0 1\nf 1 2 3\n", "NaN"},
        {"wide.obj", "\xFF\xFEv", "UTF-16"},
        {"box.dae", "", ".stl, .obj"},
    };
    for (size_t i = 0; i < TC_COUNT_OF(cases); i++) {
        write_text(cases[i][0], cases[i][1]);
        tc_mesh_facts facts;
        tc_error error;
        assert_refused(tc_inspect_mesh_file(cases[i][0], &facts, &error), TC_BAD_INPUT, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_box), cmocka_unit_test(untidy_files_give_the_box),
        cmocka_unit_test(an_stl_in_capitals_or_with_padding_gives_the_box),
        cmocka_unit_test(a_cut_off_file_is_refused_or_whole), cmocka_unit_test(what_is_no_mesh_is_named)};
    return cmocka_run_group_tests(tests, export_boxes, NULL);
}
