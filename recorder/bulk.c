#include "recorder/bulk.h"

#include <string.h>

#include "engine/hash.h"
#include "recorder/rows.h"

tc_status tc_bulk_open(tc_bulk *bulk, const char *path, tc_error *error) {
    memset(bulk, 0, sizeof *bulk);
    return tc_loader_open(&bulk->loader, path, error);
}

void tc_bulk_close(tc_bulk *bulk) {
    sqlite3_finalize(bulk->poses.insert);
    sqlite3_finalize(bulk->clock.insert);
    sqlite3_finalize(bulk->links.insert);
    tc_loader_close(&bulk->loader);
}

static tc_status insert_once(const tc_bulk *bulk, tc_table table, const tc_cell *cells, int rows, tc_error *error) {
    if (rows == 0) return TC_OK;
    sqlite3_stmt *insert = NULL;
    int result = tc_prepare_insert(bulk->loader.database, table, rows, &insert);
    if (result == SQLITE_OK) result = tc_run_with_cells(insert, cells);
    const tc_status status = tc_loader_check(&bulk->loader, result, error);
    sqlite3_finalize(insert);
    return status;
}

static tc_status add_to_batch(const tc_bulk *bulk, tc_batch *batch, tc_table table, const tc_row *row,
                              tc_error *error) {
    const int columns = tc_tables[table].column_count;
    memcpy(batch->cells + batch->rows * columns, row->cells, (size_t)columns * sizeof *row->cells);
    if (++batch->rows < TC_BULK_ROWS) return TC_OK;
    batch->rows = 0;
    int result =
        batch->insert ? SQLITE_OK : tc_prepare_insert(bulk->loader.database, table, TC_BULK_ROWS, &batch->insert);
    if (result == SQLITE_OK) result = tc_run_with_cells(batch->insert, batch->cells);
    return tc_loader_check(&bulk->loader, result, error);
}

tc_status tc_bulk_append(tc_bulk *bulk, tc_table table, const tc_row *row, tc_error *error) {
    if (table < TC_DIGESTED_TABLES) bulk->chain.digests[table] = tc_digest_row(bulk->chain.digests[table], table, row);
    if (table == TC_TABLE_POSES) return add_to_batch(bulk, &bulk->poses, table, row, error);
    if (table == TC_TABLE_CLOCK) return add_to_batch(bulk, &bulk->clock, table, row, error);
    return insert_once(bulk, table, row->cells, 1, error);
}

tc_status tc_bulk_step(tc_bulk *bulk, uint64_t position_hash, uint64_t state_hash, tc_error *error) {
    char(*texts)[TC_HASH_TEXT_SIZE] = bulk->hashes[bulk->links.rows];
    tc_format_hash(position_hash, texts[0]);
    tc_format_hash(state_hash, texts[1]);
    tc_row row = {{tc_integer_cell(++bulk->steps), tc_text_cell(texts[0]), tc_text_cell(texts[1]), tc_integer_cell(0)}};
    tc_chain_advance(&bulk->chain, TC_TABLE_STEPS, &row, texts[2]);
    row.cells[4] = tc_text_cell(texts[2]);
    bulk->hash = tc_hash_bytes(bulk->hash, &state_hash, sizeof state_hash);
    return add_to_batch(bulk, &bulk->links, TC_TABLE_STEPS, &row, error);
}

tc_status tc_bulk_finish(tc_bulk *bulk, tc_error *error) {
    TC_TRY(insert_once(bulk, TC_TABLE_POSES, bulk->poses.cells, bulk->poses.rows, error));
    TC_TRY(insert_once(bulk, TC_TABLE_CLOCK, bulk->clock.cells, bulk->clock.rows, error));
    TC_TRY(insert_once(bulk, TC_TABLE_STEPS, bulk->links.cells, bulk->links.rows, error));
    char hash[TC_HASH_TEXT_SIZE], link[TC_HASH_TEXT_SIZE];
    tc_format_hash(bulk->hash, hash);
    tc_row row = {{tc_integer_cell(bulk->steps), tc_text_cell("completed"), tc_text_cell(hash)}};
    tc_chain_advance(&bulk->chain, TC_TABLE_ENDING, &row, link);
    row.cells[3] = tc_text_cell(link);
    TC_TRY(insert_once(bulk, TC_TABLE_ENDING, row.cells, 1, error));
    return tc_loader_finish(&bulk->loader, TC_FORMAT_VERSION, error);
}
