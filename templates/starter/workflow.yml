# Checks each pull request, and publishes the main branch to GitHub Pages. Two things to set, once:
#
# 1. Settings > Pages > Source: choose "GitHub Actions".
# 2. Settings > Secrets and variables > Actions > Variables: set DONIMOES_PACKAGE to what you gave
#    `pip install` to get Donimoes Docs, such as git+https://github.com/OWNER/REPOSITORY@COMMIT.
name: Book

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install Donimoes Docs
        env:
          PACKAGE: ${{ vars.DONIMOES_PACKAGE }}
        run: pip install "${PACKAGE:?set the repository variable DONIMOES_PACKAGE}"
      - name: Remember which problems are proved
        uses: actions/cache@v6
        with:
          path: .donimoes-cache
          key: proofs-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: proofs-
      - run: donimoes check . --strict --solve --cache .donimoes-cache --format github
      - run: donimoes build . -o site
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: github.event_name != 'pull_request'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
