find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rulegen ${sources})
target_link_libraries(rulegen PRIVATE rulegen_study rulegen_apply rulegen_logic CLI11::CLI11)
# Nothing here runs for long, and CLI11 is slow to optimise.
target_compile_options(rulegen PRIVATE -O1)
