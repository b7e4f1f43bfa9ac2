find_package(nlohmann_json REQUIRED)
rulegen_module(apply USES reader reasons extraction PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
