set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Boost CONFIG REQUIRED COMPONENTS mpi)
rulegen_module(cluster USES config islands PRIVATE Boost::mpi MPI::MPI_CXX)
# Boost.MPI defines this too, and Clang warns of the second definition.
target_compile_options(rulegen_cluster PRIVATE -UOMPI_SKIP_MPICXX)
