name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  verify:
    runs-on: ubuntu-latest
    # The script installs Debian's packages, and Ubuntu has its browser only as a snap.
    container:
      image: debian:12
      # The fault tests kill processes, and something must reap the orphans.
      options: --init
    env:
      # The image has no locale, and Java 17 would take file names and output for ASCII.
      LANG: C.UTF-8
      # For verification/adoption/run: the runner moves HOME, but Maven keeps to the user's own folder.
      MAVEN_REPOSITORY: /root/.m2/repository
    timeout-minutes: 60
    steps:
      - name: Install Git, without which the checkout has no history to clone from
        run: apt-get update -q && apt-get install -q -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /root/.m2/repository
          key: maven-${{ hashFiles('**/pom.xml') }}
          restore-keys: maven-
      - run: git config --global --add safe.directory '*' && .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-reports
          path: |
            **/target/*-reports
            **/target/node-logs
            **/target/runs
