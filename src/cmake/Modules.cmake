# rulegen_module(NAME [USES module...] [PUBLIC library...] [PRIVATE library...])
#
# One static library from every .cpp file below src/NAME. It sees only its own headers and those of the modules that
# it uses, so an include against the direction of the dependencies does not compile.
function(rulegen_module name)
  cmake_parse_arguments(ARG "" "" "USES;PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(rulegen_${name} STATIC ${sources})
  # The program and the Python extension link the same objects. Calls stay direct, as nothing can replace a symbol.
  set_target_properties(rulegen_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_options(rulegen_${name} PRIVATE -fno-semantic-interposition)

  set(view ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${view}/rulegen)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/rulegen/${name} ${view}/rulegen/${name} SYMBOLIC)
  target_include_directories(rulegen_${name} PUBLIC $<BUILD_INTERFACE:${view}> $<INSTALL_INTERFACE:include>)

  list(TRANSFORM ARG_USES PREPEND rulegen_)
  target_link_libraries(rulegen_${name} PUBLIC ${ARG_USES} ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  target_compile_features(rulegen_${name} PUBLIC cxx_std_20)
endfunction()

# rulegen_NAME_checked: a second build of a module, with its assertions on, for its tests.
function(rulegen_checked_module name)
  get_target_property(sources rulegen_${name} SOURCES)
  add_library(rulegen_${name}_checked STATIC ${sources})
  foreach(property INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_target_property(value rulegen_${name} ${property})
    set_target_properties(rulegen_${name}_checked PROPERTIES ${property} "${value}")
  endforeach()
  target_compile_options(rulegen_${name}_checked PRIVATE -UNDEBUG)
endfunction()
