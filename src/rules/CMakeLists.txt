find_package(nlohmann_json REQUIRED)
rulegen_module(rules USES data PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
