find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(test_reader PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
