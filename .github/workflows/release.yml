# A tag such as v1.2.0 builds the downloads, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install the compilers
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates cmake g++ \
            g++-mingw-w64-x86-64-posix git gperf icoutils librsvg2-bin libz-mingw-w64-dev make \
            meson nsis pkg-config python3 xz-utils
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - uses: astral-sh/setup-uv@v6
      - run: python3 deploy/build.py windows
      - run: python3 deploy/build.py linux
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # The tag must be the version in pyproject.toml.
          ls "Tablee-${GITHUB_REF_NAME#v}-windows-setup.exe"
          sha256sum -- * > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Tablée ${GITHUB_REF_NAME#v}" -- *
