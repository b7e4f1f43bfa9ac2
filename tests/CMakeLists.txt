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
    add_test(NAME ${module} COMMAND test_${module})
    include(${module}/extra.cmake OPTIONAL)
  endif()
endforeach()

# These drive the program as its users do.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM stem)
  string(REPLACE test_ e2e_ name ${stem})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${stem} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RULEGEN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rulegen TIMEOUT 900)
  if(RULEGEN_SANITIZE) # Open MPI leaks, in modules that it unloads before they can be named.
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endif()
endforeach()
