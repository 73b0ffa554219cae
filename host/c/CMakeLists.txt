target_sources(pairwarp PRIVATE engine.cpp verifier.cpp)
