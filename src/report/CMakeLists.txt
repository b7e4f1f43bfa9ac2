include(${PROJECT_SOURCE_DIR}/src/cmake/Embed.cmake)
find_package(nlohmann_json REQUIRED)

rulegen_module(report USES rules PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(rulegen_report PRIVATE .)

file(GLOB templates CONFIGURE_DEPENDS templates/*)
rulegen_embed(rulegen_report ${templates})
