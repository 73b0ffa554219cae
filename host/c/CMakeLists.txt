target_sources(pairwarp PRIVATE devices.cpp engine.cpp verifier.cpp)
