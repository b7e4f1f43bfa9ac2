find_package(hwy REQUIRED)
# With assertions on, every score that an edit updates is compared with a full one.
set_target_properties(test_search PROPERTIES LINK_LIBRARIES "rulegen_search_checked;rulegen_test_support;hwy::hwy")
