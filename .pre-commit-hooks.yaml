- id: gpu-tidy
  name: gpu-tidy
  description: Finds the bugs of GPU kernels. Needs gpu-tidy on the PATH, and a configured build.
  entry: gpu-tidy --quiet
  language: system
  files: '\.(cc|cpp|cxx|c\+\+|C|cu|hip|h|hh|hpp|hxx|H|cuh)$'
  # One call parses the headers that the files share once, on every core.
  require_serial: true
