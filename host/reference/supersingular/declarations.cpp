#include "reference/supersingular/declarations.hpp"

namespace pairwarp::reference::supersingular {

// The paper fixes the two polynomials only for ss3-5x97; the others are choices of low weight.
const std::vector<Declaration>& declarations() {
    // clang-format off
    static const std::vector<Declaration> all = {
        // Table 1, and the curve of the conclusion.
        {"ss2-1117", 2, 1, {1117, {{12, 1}, {10, 1}, {4, 1}, {0, 1}}}, {1, {}},
         "0x29d9487462d"},
        {"ss2-3x367", 2, 1, {367, {{21, 1}, {0, 1}}}, {3, {{1, 1}, {0, 1}}},
         "0xad9f9767e7fffffffffffffffffffffffffffffffffffea4c0d130300000000000000000000000000000"
         "000000015b3f2ecfd"},
        {"ss2-5x227", 2, 1, {227, {{10, 1}, {9, 1}, {4, 1}, {0, 1}}}, {5, {{2, 1}, {0, 1}}},
         "0x4a9152331ebe85de61811cdaec7114026bfc2ec72915b0c08e6d763880af0bb7b38bc3cf0c30239b5d8e"
         "1dd7385c53ecfcc4d"},
        {"ss2-7x163", 2, 1, {163, {{7, 1}, {6, 1}, {3, 1}, {0, 1}}}, {7, {{1, 1}, {0, 1}}},
         "0xe601d6d4801a8cec30963dd3ab0f3c3320485e3c6d2b8c85d69d7a8d290b6edb50e103c8593d88be2d60"
         "3e3b1910e780d"},
        {"ss2-9x127", 2, 1, {127, {{1, 1}, {0, 1}}}, {9, {{1, 1}, {0, 1}}},
         "0x128227e3623536a1b7da535b18787ba26358232053d916f8053a8138a3ef22944370876c61e1ee898d60"
         "8c814f645bdf80d8c5c77e12d5434eef82d8c3c3dd131ac119029ec8b7bdd98f0d58d8d2406b2039d"},
        {"ss2-11x103", 2, 1, {103, {{9, 1}, {0, 1}}}, {11, {{2, 1}, {0, 1}}},
         "0x63b75733815438de8a3dfda2c224c009d948ff49aaea48db9a941"},
        {"ss2-13x89", 2, 0, {89, {{38, 1}, {0, 1}}}, {13, {{4, 1}, {3, 1}, {1, 1}, {0, 1}}},
         "0x1c7acaa00001c7acaa00000e3d655"},
        {"ss2-15x73", 2, 0, {73, {{25, 1}, {0, 1}}}, {15, {{1, 1}, {0, 1}}},
         "0xa6fff69d7765030ab3168fbc060dac8305598b47de0306d64182acda83edd533a5c10fe7c94df3ea99d2"
         "e087f3df6efa4060dac8305598b47de0306d64182acc5a3ef0184b920ae915c0bfd"},
        {"ss3-503", 3, 1, {503, {{35, 2}, {0, 1}}}, {1, {}},
         "0x16b6d78b2f3c4dc433252d7285"},
        {"ss3-5x97", 3, -1, {97, {{16, 1}, {0, 2}}}, {5, {{1, 2}, {0, 1}}},
         "0x6359dd82ca8f3d4b108b27e35b78cba801b310d9deac880d9ff8e961d5056c72ae7023b9c9d9ae2ffbb8"
         "7b18c2567769ac03a5c82e03"},
        {"ss3-7x67", 3, -1, {67, {{2, 1}, {0, 2}}}, {7, {{2, 1}, {0, 2}}},
         "0x8b2d084b73dee96475cc06a278aeb7807"},
        {"ss3-11x53", 3, -1, {53, {{13, 2}, {0, 1}}}, {11, {{2, 1}, {0, 2}}},
         "0xf2b7749dfdbe97cadeaf45c4b78cc9b2a9f5e173ecc3ca26397d7f640227b3f"},
        {"ss3-13x43", 3, 1, {43, {{17, 2}, {0, 1}}}, {13, {{1, 2}, {0, 1}}},
         "0x4f34ca2caaf788675eacaeec0ca214f"},
        {"ss3-17x67", 3, 1, {67, {{2, 1}, {0, 2}}}, {17, {{1, 2}, {0, 1}}},
         "0x853daf3d7fbd48e70f9839d52c81513bbef009d"},
        // Not in the paper: two curves of the earlier literature, and a toy.
        {"ss2-239", 2, 1, {239, {{36, 1}, {0, 1}}}, {1, {}},
         "0x1"},
        {"ss3-97", 3, 1, {97, {{16, 1}, {0, 2}}}, {1, {}},
         "0x7"},
        {"ss3-5x7", 3, -1, {7, {{2, 1}, {0, 2}}}, {5, {{1, 2}, {0, 1}}},
         "0x375278395"},
    };
    // clang-format on
    return all;
}

} // namespace pairwarp::reference::supersingular
