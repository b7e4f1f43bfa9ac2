# One test for each file. They import the package from the build folder, and compare it with the program.
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/tests/e2e
                RULEGEN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rulegen OPENBLAS_NUM_THREADS=1)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE test_ python_ test ${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
endforeach()
set_tests_properties(python_install PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
