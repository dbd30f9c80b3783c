# Builds the students' edition of the course on every commit, and publishes the default branch's.
# The key is never built here. Build it on your own machine, with --key.
#
# To publish, set Settings > Pages > Source to "GitHub Actions". Anyone can read a Pages site, even
# that of a private repository. Without Pages, download the artifact `site` from a run, and hand it out.
name: Course

on: [push, pull_request, workflow_dispatch]

permissions: {}

# A branch's runs take turns, so that an older one cannot overtake a newer.
concurrency: ${{ github.workflow }}-${{ github.ref }}

env:
  # What pip installs as olcut. List the packages that your cells import in requirements.txt.
  OLCUT: "@OLCUT@"

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
      - name: Install Pango
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Install olcut
        run: |
          if [ -z "$OLCUT" ]; then
            echo "::error::Set OLCUT in this workflow to olcut's git+https URL and a commit."
            exit 1
          fi
          packages=("$OLCUT")
          if [ -f requirements.txt ]; then packages+=(-r requirements.txt); fi
          python -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install -q "${packages[@]}"
      - name: Build
        env:
          IS_PRIVATE: ${{ github.event.repository.private }}
        # Anyone can read the sources of a public repository, so nothing in them can be withheld.
        # The site is built outside the checkout, so that no other file is published with it.
        run: |
          options=(--out "$RUNNER_TEMP/site")
          if [ "$IS_PRIVATE" != true ]; then options+=(--fail-on-withheld); fi
          "$RUNNER_TEMP/venv/bin/olcut" build . "${options[@]}"
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: ${{ runner.temp }}/site
          retention-days: 7
      - name: Say that Pages is off
        if: ${{ !github.event.repository.has_pages }}
        run: echo "Pages is off, so nothing is published. The students' edition is the artifact 'site'." >>"$GITHUB_STEP_SUMMARY"
      - id: pages
        if: >-
          github.event.repository.has_pages &&
          github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
        uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
    outputs:
      is_for_pages: ${{ steps.pages.outcome == 'success' }}

  # Only this job can write, and it runs none of the repository's code.
  publish:
    needs: build
    if: needs.build.outputs.is_for_pages == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - name: Find the newest commit
        id: newest
        # GitHub promises no order among waiting runs, and an old one may be started again.
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha=$(gh api "repos/$GITHUB_REPOSITORY/git/ref/heads/$GITHUB_REF_NAME" --jq .object.sha)
          echo "sha=$sha" >>"$GITHUB_OUTPUT"
      - id: pages
        if: steps.newest.outputs.sha == github.sha
        uses: actions/deploy-pages@v5
