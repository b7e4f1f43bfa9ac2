find_package(Boost CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
rulegen_module(rules USES data model PUBLIC Boost::headers PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# A fused multiply-add would round a score otherwise than Python and SQL do.
target_compile_options(rulegen_rules PRIVATE -ffp-contract=off)
