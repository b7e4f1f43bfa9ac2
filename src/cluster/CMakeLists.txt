set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Boost CONFIG REQUIRED COMPONENTS mpi)
rulegen_module(cluster USES islands PRIVATE Boost::mpi MPI::MPI_CXX)
