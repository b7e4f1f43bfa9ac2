find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(ZLIB REQUIRED)
rulegen_module(core PUBLIC fmt::fmt PRIVATE OpenMP::OpenMP_CXX ZLIB::ZLIB)
