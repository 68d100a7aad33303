/* A program that links HIP and holds GPU code for gfx1030 alone, bundled as hipcc would. */
int hipInit(unsigned flags);

__asm__(".pushsection .hip_fatbin, \"a\"\n"
        ".balign 4096\n"
        "0: .ascii \"__CLANG_OFFLOAD_BUNDLE__\"\n"
        ".quad 1, 3f - 0b, 4f - 3f, 2f - 1f\n"
        "1: .ascii \"hipv4-amdgcn-amd-amdhsa--gfx1030\"\n"
        "2: .balign 4096\n"
        "3: .incbin \"gfx1030.co\"\n"
        "4: .popsection\n");

int main(void)
{
    return hipInit(0);
}
