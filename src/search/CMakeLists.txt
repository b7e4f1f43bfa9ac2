find_package(Boost CONFIG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)
rulegen_module(search USES rules sample PUBLIC Boost::headers PRIVATE hwy::hwy Eigen3::Eigen)

# Highway includes the kernels' file again for each instruction set.
target_include_directories(rulegen_search PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(kernels.cpp scores/regression.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(RULEGEN_TESTS)
  rulegen_checked_module(search)
endif()
