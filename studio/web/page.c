#include "studio/web/page.h"

#ifdef TC_PAGE_BUNDLE

#include "analysis/reports/embed.h"

TC_EMBED(studio_page_html, "page.html");
TC_EMBED(studio_page_script_hash, "script.hash");

tc_status studio_get_page(studio_page *page, tc_error *error) {
    (void)error;
    *page = (studio_page){studio_page_html, studio_page_script_hash};
    return TC_OK;
}

#else

tc_status studio_get_page(studio_page *page, tc_error *error) {
    *page = (studio_page){0};
    return TC_REFUSE(error, "this trocar was built without three.js, which draws the studio. At the top of its source, "
                            "run ./setup; or install Node.js, run 'npm ci --omit=dev', and build again");
}

#endif
