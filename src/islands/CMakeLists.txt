find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
find_package(Threads REQUIRED)
rulegen_module(islands USES search PUBLIC Boost::serialization Threads::Threads)
