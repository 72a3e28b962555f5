# Makes the archives for a version's tag, and attaches them to a draft release.
# This workflow has not been run yet, and nothing has been built or run on macOS.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older system's programs run on newer ones, and not the other way round.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: ubuntu-22.04 }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - if: matrix.system == 'windows'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      # The scripts need a later Bash than macOS has.
      - if: matrix.system == 'macos'
        run: brew install bash
      - run: scripts/release ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/archives/

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: archives, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
