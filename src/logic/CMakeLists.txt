find_package(Boost REQUIRED CONFIG)
rulegen_module(logic USES core PUBLIC Boost::headers)
