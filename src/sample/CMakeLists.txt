find_package(Boost CONFIG REQUIRED)
rulegen_module(sample USES data model PUBLIC Boost::headers)
