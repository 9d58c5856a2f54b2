// The other file of the tests in across-files.
#include "across-files/load.h"
#include "device_test.h"

void Beam::setMaterial(const Material *material) { m_material = material; }
void Beam::setStrains(const int *strains) { m_strains = strains; }

int Beam::stressAtOne() const {
  const Material *material = m_material;
  int *result = managed<int>();
  each<<<1, 1>>>([=] __device__(int) { *result = material->stress(1); });
  finish();
  return *result;
}

int Beam::firstStrain() const {
  const int *strains = m_strains;
  int *result = managed<int>();
  each<<<1, 1>>>([=] __device__(int) { *result = strains[0]; });
  finish();
  return *result;
}
