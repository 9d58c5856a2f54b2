# Pushing the tag vVERSION publishes the packages. A run by hand only builds and tries them.
name: release
on:
  push:
    tags: ['v[0-9]*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - name: Check the tag
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(scripts/release/version.sh)"
      - name: Package
        run: GPU_TIDY_LLVM=22 ./dev package
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          if-no-files-found: error
          path: |
            build/gpu-tidy-*.tar.gz
            build/gpu_tidy-*.whl
            build/gpu-tidy_*.deb
            build/SOURCES
            build/SHA256SUMS

  try:
    needs: package
    runs-on: ubuntu-latest
    strategy:
      matrix:
        include:
          - {image: 'rockylinux:8', compiler: dnf install -y gcc-c++ tar}
          - {image: 'opensuse/leap:15', compiler: zypper -n install gcc-c++ tar gzip}
          - {image: 'ubuntu:24.04', compiler: apt-get update && apt-get install -y g++}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: packages
      - name: Try the archive where there is no LLVM
        env:
          IMAGE: ${{ matrix.image }}
          COMPILER: ${{ matrix.compiler }}
        run: docker run --rm -v "$PWD:/clone:ro" "$IMAGE" sh -c "$COMPILER && /clone/scripts/release/try.sh /clone/packages/*.tar.gz"

  publish:
    if: github.event_name == 'push'
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "gpu-tidy ${GITHUB_REF_NAME#v}" \
            --notes "See [the changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)." ./*
