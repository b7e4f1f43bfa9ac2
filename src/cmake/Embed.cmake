# rulegen_embed(TARGET file...)
#
# Makes each text file a string in the program: for templates/page.html, TARGET can include "embedded/page_html.hpp"
# and use rulegen::embedded::page_html.
function(rulegen_embed target)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${path} text)
    file(CONFIGURE OUTPUT embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace rulegen::embedded {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
