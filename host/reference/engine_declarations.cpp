#include "reference/engine_curve.hpp"

namespace pairwarp::reference {

const std::vector<EngineDeclaration>& engine_declarations() {
    static const std::vector<EngineDeclaration> declarations{
        {.name = "bls12-381",
         .family = Family::bls12,
         .u = "-0xd201000000010000",
         .b = 4,
         .beta = -1,
         .xi = {1, 1},
         .twist = Twist::m,
         .g1 = {"0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aef"
                "fb3af00adb22c6bb",
                "0x8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40"
                "caa232946c5e7e1"},
         .g2 = {"0x24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd"
                "48056c8c121bdb8",
                "0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57"
                "e5ac7d055d042b7e",
                "0xce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e"
                "193548608b82801",
                "0x606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1a"
                "aa9075ff05f79be"}},
        {.name = "bn254",
         .family = Family::bn,
         .u = "0x44e992b44a6909f1",
         .b = 3,
         .beta = -1,
         .xi = {9, 1},
         .twist = Twist::d,
         .g1 = {"1", "2"},
         .g2 = {"0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
                "0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
                "0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
                "0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"}},
        {.name = "bls12-377",
         .family = Family::bls12,
         .u = "0x8508c00000000001",
         .b = 1,
         .beta = -5,
         .xi = {0, 1},
         .twist = Twist::d,
         .g1 = {"0x8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eea"
                "b9b16eb21be9ef",
                "0x1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591af"
                "d82de55559c8ea6"},
         .g2 = {"0x18480be71c785fec89630a2a3841d01c565f071203e50317ea501f557db6b9b71889f52bb5354027"
                "4e3e48f7c005196",
                "0xea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de5cf89984bff76fe6b2"
                "6bfefa6ea16afe",
                "0x690d665d446f7bd960736bcbb2efb4de03ed7274b49a58e458c282f832d204f2cf88886d8c7c2ef0"
                "94094409fd4ddf",
                "0xf8169fd28355189e549da3151a70aa61ef11ac3d591bf12463b01acee304c24279b83f5e52270bd9"
                "a1cdd185eb8f93"}},
        {.name = "bn254n",
         .family = Family::bn,
         .u = "-0x4080000000000001",
         .b = 2,
         .beta = -1,
         .xi = {1, 1},
         .twist = Twist::d,
         .g1 = {"-1", "1"},
         .g2 = {"0x61a10bb519eb62feb8d8c7e8c61edb6a4648bbb4898bf0d91ee4224c803fb2b",
                "0x516aaf9ba737833310aa78c5982aa5b1f4d746bae3784b70d8c34c1e7d54cf3",
                "0x21897a06baf93439a90e096698c822329bd0ae6bdbe09bd19f0e07891cd2b9a",
                "0xebb2b0e7c8b15268f6d4456f5f38d37b09006ffd739c9578a2d1aec6b3ace9b"}},
        {.name = "bn446",
         .family = Family::bn,
         .u = "0x4000000000000000001000000001",
         .b = 257,
         .beta = -1,
         .xi = {16, 1},
         .twist = Twist::d,
         .g1 = {"-1", "16"},
         .g2 = {"0x1dfcebae017ec74d18bfcf2cabb36b7b53b64ad3de65b2e1f7991a38adb90be52ff2ac01b15eddaa"
                "eb92de6338a40f24a5052a3bba1f755d",
                "0x4cc6e0e84fc2fe13ffcb9b6f716ae188d1532b57754ca4fbd9058e3b7c6419933e76d470ba8365e2"
                "1dab35662cd74c0a381020df944cdd2",
                "0x13043ee14f4be8fbf314d15d49acd7928dd6d12cf903d5485f8eda2b343a2f8e43a61d9ff1fc7478"
                "8dba03b064498b143171a0885ad9ec37",
                "0x91f93beb46071dedf410dc5a7662dd8b4bbc8be5d3a8662009a4c2c0577f82a2337d208379f21c65"
                "f90fe1d90482cc48dec83bfb8ad8e45"}},
        {.name = "bn462",
         .family = Family::bn,
         .u = "0x4001fffffffffffffffffffffbfff",
         .b = 5,
         .beta = -1,
         .xi = {2, 1},
         .twist = Twist::d,
         .g1 = {"0x21a6d67ef250191fadba34a0a30160b9ac9264b6f95f63b3edbec3cf4b2e689db1bbb4e69a416a0b"
                "1e79239c0372e5cd70113c98d91f36b6980d",
                "0x118ea0460f7f7abb82b33676a7432a490eeda842cccfa7d788c659650426e6af77df11b8ae40eb80"
                "f475432c66600622ecaa8a5734d36fb03de"},
         .g2 = {"0x257ccc85b58dda0dfb38e3a8cbdc5482e0337e7c1cd96ed61c913820408208f9ad2699bad92e0032"
                "ae1f0aa6a8b48807695468e3d934ae1e4df",
                "0x1d2e4343e8599102af8edca849566ba3c98e2a354730cbed9176884058b18134dd86bae555b78371"
                "8f50af8b59bf7e850e9b73108ba6aa8cd283",
                "0xa0650439da22c1979517427a20809eca035634706e23c3fa7a6bb42fe810f1399a1f41c9ddae32e0"
                "3695a140e7b11d7c3376e5b68df0db7154e",
                "0x73ef0cbd438cbe0172c8ae37306324d44d5e6b0c69ac57b393f1ab370fd725cc647692444a04ef87"
                "387aa68d53743493b9eba14cc552ca2a93a"}},
        {.name = "bn638",
         .family = Family::bn,
         .u = "0x3ffffffefffffffffffffff00000000000000001",
         .b = 257,
         .beta = -1,
         .xi = {16, 1},
         .twist = Twist::d,
         .g1 = {"-1", "16"},
         .g2 =
             {"0x2201fed9d8627e8fad306efb617288ab41672c53bbf777a43722f29a26b2509963ef4aedf86b6e85"
              "511a05c740770be27521e27afb70da2ddf4bebe704fda7cfde1e83ccf58056fe8c846115cf4ca1ac",
              "0xc1af6b74ee9107aa2095e446290088997ef7fb47521bd7f015006cedc1bfba192d00b0fdffb03e53"
              "76318850ab18c043ddb3a5068a3cba90f5da93a3e797b16a16bc658d89e75d1f1ff396c24b7d701",
              "0xe7332a1e4ba6d21ceb40068b08632a3aaa51bb8d1112237bca990ff255ce2c88da3bbce18d3906c5"
              "90524f8c8057b747b90409e1eb5033e403b880d79e5a0df7a8c425d6fc648ed7ad0c02368f2650f",
              "0x1b5351a603f7f1c2b7513b77b2bd756d666ad29567b73c75af083677751157bf2a188149e7c1e7a4"
              "43e9bb4b35902cc490f2e524e29e9561ce21ae17f47f5a9cf03b184750152534875ec9bccc1698e1"}},
        {.name = "bn446-beta2",
         .family = Family::bn,
         .u = "0x4000000000000000001000000001",
         .b = 257,
         .beta = -2,
         .xi = {1, 1},
         .twist = Twist::m,
         .g1 = {"-1", "16"},
         .g2 = {"0x15112aa0e61d8a270b80e93c738680a7fdf73f63bc0aba5d6286b09ac5eeff382eca1401abb9f588"
                "7fd12c1400d5ce9e01762108cd7304eb",
                "0x62e39e30e0c04a18e8e52697d0baa79b99a6e5f841bf37031ea91a38cd7440c11a70a3e482d959aa"
                "cf8521731a3f60666f6177ee0c315a",
                "0x1379bb312e5d60fc031ce6b003566268ddd8b076f57c521ea623b4135f2d4879d28213bc0fbbd675"
                "0451c82995167f008c9f9d44c178415f",
                "0x50970cbfd76ea64d4247ad597cd69b3840e035eed1dab0d64ba85f4cb200fe0bd031ba049ddcdad5"
                "ab8b6df0a7ec3025e55baf408728ea"}},
        {.name = "bn638-beta2",
         .family = Family::bn,
         .u = "0x3ffffffefffffffffffffff00000000000000001",
         .b = 257,
         .beta = -2,
         .xi = {1, 1},
         .twist = Twist::m,
         .g1 = {"-1", "16"},
         .g2 = {"0x5f5f692a15dbed2432daee88dbaca41b56067b6724fa4cceff212d3bf0a1cfc5e0dae15de7afadc9"
                "11c0a76c4db9fdd41011f862f9574e6267b1855d098182b660cf3b003fed2366ca90f9b0ddce666",
                "0x20bcb4064c546e74b52211733c05cd1d9cee5ac84b388ab5ce7ce354d6f185a78e7490a84170b132"
                "b881dd08619aab72fd278465b6f1bcada178fb79a782aeeb08a07994f43dd0f4a03285ea85354fe6",
                "0xe66f029f083245c2509b1b47dd67be1027a31ffb1b48a0de930d667200715c859a0a281054ddddb0"
                "3a779615782eb07aa6a2eac789a9544c5b2b40bad784df49d4c04e478b7567aff606d5a1f356f9a",
                "0x52ea085521bd8f9a54e0781b9147b111edb245ba94f093adaf34a1dba1567dabc34fec6f6530e127"
                "9a35a0d27c39ae4c85b8c21dee57e3f0e4bc20b4f987e0645d5f61b8d2b79297970a46cac75bb50"}},
    };
    return declarations;
}

} // namespace pairwarp::reference
