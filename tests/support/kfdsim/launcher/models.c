#include "launcher/launcher.h"

const struct model models[] = {
    {"gfx900", 90000, 0x687f, 0xc1, 64, 8176, "Radeon RX Vega", false},
    {"gfx906", 90006, 0x66af, 0xc1, 60, 16368, "Radeon VII", false},
    {"gfx908", 90008, 0x738c, 0x01, 120, 32752, "Instinct MI100", false},
    {"gfx90a", 90010, 0x740f, 0x02, 104, 65520, "Instinct MI210", false},
    {"gfx90c", 90012, 0x1638, 0xc8, 8, 512, "Cezanne", true},
    {"gfx942", 90402, 0x74a1, 0x00, 38, 24576, "Instinct MI300X, one partition", false},
    {"gfx1010", 100100, 0x731f, 0xc1, 40, 8176, "Radeon RX 5700 XT", false},
    {"gfx1030", 100300, 0x73bf, 0xc1, 72, 16368, "Radeon RX 6800 XT", false},
    {"gfx1031", 100301, 0x73df, 0xc1, 40, 12272, "Radeon RX 6700 XT", false},
    {"gfx1032", 100302, 0x73ff, 0xc7, 28, 8176, "Radeon RX 6600", false},
    {"gfx1036", 100306, 0x164e, 0xc1, 2, 512, "Raphael", true},
    {"gfx1100", 110000, 0x744c, 0xc8, 96, 24560, "Radeon RX 7900 XTX", false},
    {"gfx1102", 110002, 0x7480, 0xcf, 32, 8176, "Radeon RX 7600", false},
    {"gfx1103", 110003, 0x15bf, 0xc4, 12, 2048, "Radeon 780M", true},
    {"gfx1151", 110501, 0x1586, 0xc1, 40, 16384, "Radeon 8060S", true},
    {"gfx1201", 120001, 0x7550, 0xc0, 64, 16304, "Radeon RX 9070 XT", false},
    {0},
};
