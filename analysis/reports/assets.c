#include "analysis/reports/assets.h"

#ifdef TC_PAGE_BUNDLE

#include "analysis/reports/embed.h"

TC_EMBED(tc_page_script, "script.js");
TC_EMBED(tc_page_style, "style.css");
TC_EMBED(tc_page_script_hash, "script.hash");

tc_status tc_get_page_assets(tc_page_assets *assets, tc_error *error) {
    (void)error;
    *assets = (tc_page_assets){tc_page_script, tc_page_style, tc_page_script_hash};
    return TC_OK;
}

#else

tc_status tc_get_page_assets(tc_page_assets *assets, tc_error *error) {
    *assets = (tc_page_assets){0};
    return TC_REFUSE(error, "this trocar was built without uPlot, which draws the charts of a report. At the top of "
                            "its source, run ./setup; or install Node.js, run 'npm ci --omit=dev', and build again. "
                            "'trocar score' works without it");
}

#endif
