find_package(Catch2 REQUIRED)

add_library(rulegen_test_support INTERFACE)
target_include_directories(rulegen_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rulegen_test_support INTERFACE Catch2::Catch2WithMain)
target_compile_definitions(rulegen_test_support INTERFACE RULEGEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the library, and Catch2's macros are slow to optimise.
target_compile_options(rulegen_test_support INTERFACE -O0)

# One program per module. tests/MODULE/extra.cmake adds what it needs beyond that module.
foreach(module IN LISTS RULEGEN_MODULES)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  if(sources)
    add_executable(test_${module} ${sources})
    target_link_libraries(test_${module} PRIVATE rulegen_${module} rulegen_test_support)
    string(APPEND programs " \"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/test_${module}\"")
    include(${module}/extra.cmake OPTIONAL)
  endif()
endforeach()

# The tests in e2e drive the program as its users do.
set(e2e_environment RULEGEN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rulegen)
if(RULEGEN_SANITIZE) # Open MPI leaks, in modules that it unloads before they can be named.
  list(APPEND e2e_environment ASAN_OPTIONS=detect_leaks=0)
endif()
add_library(grant_locks MODULE support/grant_locks.c)
set_target_properties(grant_locks PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} UNITY_BUILD OFF)
target_link_libraries(grant_locks PRIVATE ${CMAKE_DL_LIBS})

# support/ctest_cases.py lists the tests of both kinds.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(support/ctest_cases.cmake.in ctest_cases.cmake @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/ctest_cases.cmake)
