// A driver that reports a GPU which can read host memory, and runs nothing.
#include <string.h>

int cuInit(unsigned flags) { return 0; }

int cuDeviceGet(int *device, int ordinal) { return *device = 0; }

int cuDeviceGetName(char *name, int size, int device) {
  strcpy(name, "Mock GPU");
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  enum { CapabilityMajor = 75, PageableMemoryAccess = 88 };
  *value = attribute == CapabilityMajor ? 9 : attribute == PageableMemoryAccess;
  return 0;
}
