cmake_minimum_required(VERSION 3.22)
project(rulegen VERSION 0.1.0 DESCRIPTION "If-then rules from a neural network trained on a table" LANGUAGES C CXX)

option(RULEGEN_PYTHON "Build the Python package into the folder python (needs pybind11)" OFF)
option(RULEGEN_PROGRAM "Build the program (needs MPI and CLI11); without it, only the library" ON)
option(RULEGEN_TESTS "Build the tests (needs Catch2)" OFF)
option(RULEGEN_BENCHMARKS "Build the benchmarks (needs pagmo2)" OFF)
option(RULEGEN_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(RULEGEN_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(RULEGEN_CHECKED "Assert invariants throughout, which makes the search several times slower" OFF)
option(RULEGEN_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile each module as one file, which is faster from scratch" ON)

include(src/cmake/Compiler.cmake)
include(src/cmake/Modules.cmake)

# In the order of their dependencies: a module can use only those before it.
set(RULEGEN_MODULES
    core config data reader model logic rules network training sample search islands cluster assembly reasons report
    extraction pipeline apply run study cli)
# These need MPI, and are no part of the installed library.
set(RULEGEN_PROGRAM_MODULES cluster run study cli)
if(NOT RULEGEN_PROGRAM)
  list(REMOVE_ITEM RULEGEN_MODULES ${RULEGEN_PROGRAM_MODULES})
endif()
foreach(module IN LISTS RULEGEN_MODULES)
  add_subdirectory(src/${module})
endforeach()

if(RULEGEN_PYTHON)
  add_subdirectory(src/python)
endif()
if(RULEGEN_PROGRAM)
  include(src/cmake/Package.cmake)
endif()

if(RULEGEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(RULEGEN_PYTHON)
    add_subdirectory(tests/python)
  endif()
endif()
if(RULEGEN_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
if(RULEGEN_FUZZ OR RULEGEN_TESTS)
  add_subdirectory(tests/fuzz)
endif()
