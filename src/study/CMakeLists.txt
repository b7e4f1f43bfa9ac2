include(${PROJECT_SOURCE_DIR}/src/cmake/Embed.cmake)

rulegen_module(study USES run)
target_include_directories(rulegen_study PRIVATE .)

file(GLOB templates CONFIGURE_DEPENDS templates/*)
rulegen_embed(rulegen_study ${templates})
