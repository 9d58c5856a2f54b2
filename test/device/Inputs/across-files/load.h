// What the tests in across-files call in load.cu.
#pragma once

struct Material {
  __host__ __device__ virtual int stress(int strain) const = 0;
};

class Beam {
public:
  void setMaterial(const Material *material);
  void setStrains(const int *strains);
  int stressAtOne() const;
  int firstStrain() const;

private:
  const Material *m_material = nullptr;
  const int *m_strains = nullptr;
};
