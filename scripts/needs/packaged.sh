# shellcheck shell=bash
# Real code that test/packaged audits.
debian+=(libtrilinos-{kokkos-kernels,tpetra,teuchos,ifpack2,intrepid2,sacado,shards}-dev libopenmpi-dev)
