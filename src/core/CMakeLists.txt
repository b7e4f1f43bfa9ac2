find_package(fmt REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
rulegen_module(core PUBLIC fmt::fmt PRIVATE TBB::tbb ZLIB::ZLIB)
