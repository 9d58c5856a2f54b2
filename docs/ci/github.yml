# Copy to .github/workflows/gpu-tidy.yml.
name: gpu-tidy
on: [push, pull_request]

permissions:
  actions: read # for the upload, in a private repository
  contents: read
  security-events: write

jobs:
  audit:
    runs-on: ubuntu-latest
    # An image with gpu-tidy and your project's dependencies.
    container: ${{ vars.AUDIT_IMAGE }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: .gpu-tidy-cache
          key: gpu-tidy-${{ github.sha }}
          restore-keys: gpu-tidy-
      - name: Configure
        run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - name: Audit
        run: |
          if [ -e gpu-tidy.baseline ]; then set -- --baseline gpu-tidy.baseline; fi
          gpu-tidy -p build --cache-dir .gpu-tidy-cache "$@" --output-format=sarif -o gpu-tidy.sarif
      # GitHub keeps only 10 warnings of a step as annotations, so the log has the text too.
      - name: Show the findings
        if: failure() && hashFiles('gpu-tidy.sarif') != ''
        run: |
          gpu-tidy --merge gpu-tidy.sarif --quiet || true
          gpu-tidy --merge gpu-tidy.sarif --output-format=github
      - name: Upload to code scanning
        if: always() && hashFiles('gpu-tidy.sarif') != ''
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: gpu-tidy.sarif
