// Declares `name` as the text of a file that the build has bundled into the folder TC_PAGE_BUNDLE.
#pragma once

#define TC_EMBED(name, file)                                                                                   \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" TC_PAGE_BUNDLE "/" file "\"\n.byte 0\n.popsection"); \
    __attribute__((visibility("hidden"))) extern const char name[]
