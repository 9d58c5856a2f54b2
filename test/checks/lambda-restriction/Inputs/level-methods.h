// Part of a class's body.
void advance(const amrex::Box &box, const amrex::Array4<amrex::Real> &a);
#ifdef AMREX_USE_GPU
public:
#endif
void regrid(const amrex::Box &box, const amrex::Array4<amrex::Real> &a);
