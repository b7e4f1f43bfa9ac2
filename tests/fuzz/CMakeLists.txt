# MODULE_WHAT.cpp becomes the program fuzz_MODULE_WHAT, linked with that module.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX MATCH "^[a-z]+" module ${name})
  if(RULEGEN_FUZZ)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Compiled with the tests, so that the targets keep up with the readers.
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE rulegen_${module})
endforeach()
