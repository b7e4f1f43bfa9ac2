find_package(hwy REQUIRED)
target_link_libraries(test_search PRIVATE hwy::hwy)
