#include <mfem.hpp>
#include <mfem/general/forall.hpp>
#include <mfem/general/reducers.hpp>
